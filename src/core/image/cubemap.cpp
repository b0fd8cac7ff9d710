#include "skylume/cubemap.hpp"

#include <algorithm>
#include <utility>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/text.hpp"
#include "core/image/face_size.hpp"
#include "skylume/limits.hpp"

namespace skylume {

std::string_view faceName(Face face) {
    static constexpr std::array<std::string_view, 6> names{"+X", "-X", "+Y", "-Y", "+Z", "-Z"};
    return names.at(std::to_underlying(face));
}

void checkFaceSize(std::uint32_t size) {
    if (size == 0 || size > limits::faceSize) {
        fail("face size {} is outside the limit of 1 to {}", size, limits::faceSize);
    }
}

Cubemap::Cubemap(std::uint32_t size, PixelFormat format, std::uint32_t levels) try {
    checkFaceSize(size);
    if (const std::size_t byteCount = allFaces.size() * size * size * bytesPerPixel(format);
        size >= 1024 && !canAllocate(byteCount)) {
        failOutOfMemory(formatText("for a cube with faces of {} ({} MB)", size, toMegabytes(byteCount)));
    }
    for (std::uint32_t level = 0; level < levels; ++level, size = std::max(size / 2, 1U)) {
        for (Image& image : levels_.emplace_back()) {
            image = Image({size, size}, format);
        }
    }
} catch (const std::bad_alloc&) {
    failOutOfMemory("for a cube");
}

Cubemap::Cubemap(Faces faces) {
    addLevel(std::move(faces));
}

Cubemap Cubemap::clone() const try {
    Cubemap copy;
    for (const Faces& faces : levels_) {
        std::ranges::transform(faces, copy.levels_.emplace_back().begin(), &Image::clone);
    }
    return copy;
} catch (const std::bad_alloc&) {
    failOutOfMemory("for a cube");
}

void Cubemap::addLevel(Faces faces) {
    const std::uint32_t expectedSize =
        levels_.empty() ? faces[0].width() : std::max(size(levels() - 1) / 2, 1U);
    const PixelFormat expectedFormat = levels_.empty() ? faces[0].format() : format();
    for (const Image& image : faces) {
        if (image.extent() != Extent{expectedSize, expectedSize} || image.format() != expectedFormat) {
            fail("the faces of cubemap level {} must all be {}x{} and have the same pixel format", levels(),
                 expectedSize, expectedSize);
        }
    }
    levels_.push_back(std::move(faces));
}

}  // namespace skylume
