#include <ranges>

#include "base/memory.hpp"
#include "core/cubemap/layouts.hpp"
#include "core/cubemap/seams.hpp"
#include "core/repair/line_detection.hpp"
#include "skylume/repair.hpp"
#include "skylume/resample.hpp"

namespace skylume {
namespace {

constexpr int checkImageFaceSize = 256;
constexpr Rgba brokenColor{1, 0.01F, 0.01F};
constexpr Rgba continuousColor{0.02F, 0.55F, 0.1F};
constexpr Rgba lineColor{1, 0.8F, 0};

/// `a` and `b` are any two opposite corners, inclusive.
void fillRect(Image& face, glm::ivec2 a, glm::ivec2 b, Rgba color) {
    const glm::ivec2 first = glm::clamp(glm::min(a, b), 0, checkImageFaceSize - 1);
    const glm::ivec2 last = glm::clamp(glm::max(a, b), 0, checkImageFaceSize - 1);
    const std::vector<Rgba> row(last.x - first.x + 1, color);
    for (int y = first.y; y <= last.y; ++y) {
        face.write(first.x, y, row);
    }
}

/// The marker is inset from the edge, so that the seam stays visible.
void drawEdgeMarker(Cubemap& cube, FaceSide faceSide, bool broken) {
    const auto rotatePixel = [&](glm::ivec2 pixel) {
        return (Orientation{faceSide.side}(2 * pixel + 1 - checkImageFaceSize) + checkImageFaceSize - 1) / 2;
    };
    const int margin = broken ? 16 : 112;
    fillRect(cube.face(faceSide.face), rotatePixel({margin, 7}),
             rotatePixel({checkImageFaceSize - 1 - margin, broken ? 11 : 9}),
             broken ? brokenColor : continuousColor);
}

void drawLineMarker(Cubemap& cube, const InnerLine& line) {
    const auto getMarkerPixel = [&](float linePosition, int offset) {
        glm::ivec2 pixel(glm::vec2(line.position, linePosition) * float{checkImageFaceSize});
        pixel.x += offset;
        return line.vertical ? pixel : glm::ivec2(pixel.y, pixel.x);
    };
    for (const int offset : {-8, 6}) {
        fillRect(cube.face(line.face), getMarkerPixel(line.from, offset), getMarkerPixel(line.to, offset + 1),
                 lineColor);
    }
}

/// Draws the sign and axis of `face` in a 3x5 bitmap font (one octal digit per row) on a dark background.
void drawFaceLabel(Image& image, Face face) {
    static constexpr std::array<std::uint32_t, 5> glyphs{002720, 000700, 055255, 055222,
                                                         071247};  // + - X Y Z
    constexpr int blockSize = 4;
    constexpr glm::ivec2 corner{20, 20};
    fillRect(image, corner, corner + glm::ivec2(9, 7) * blockSize - 1, {0.01F, 0.01F, 0.01F});
    for (int letter = 0; letter < 2; ++letter) {
        const std::uint32_t glyph =
            glyphs.at(letter == 0 ? getFaceIndex(face) % 2 : 2 + getFaceIndex(face) / 2);
        for (int bit = 0; bit < 15; ++bit) {
            if (((glyph >> (14 - bit)) & 1U) != 0) {
                const glm::ivec2 position =
                    corner + glm::ivec2(1 + 4 * letter + bit % 3, 1 + bit / 3) * blockSize;
                fillRect(image, position, position + blockSize - 1, {1, 1, 1});
            }
        }
    }
}

/// Applies the exposure of the seam metrics, and sets alpha to 1.
void applyExposure(Cubemap& cube, bool highDynamicRange) {
    const float exposure =
        highDynamicRange ? PerceptualEncoder(extractFaceBorders(getFaces(cube))).getExposure() : 1;
    std::vector<Rgba> row(checkImageFaceSize);
    for (Image& face : getFaces(cube)) {
        for (std::uint32_t y = 0; y < face.height(); ++y) {
            face.read(0, y, row);
            for (Rgba& pixel : row) {
                pixel = toRgba(exposure * glm::vec3(toGlm(pixel)));
            }
            face.write(0, y, row);
        }
    }
}

}  // namespace

Image checkPicture(const StoredSky& sky, const SkyCheck& check) try {
    const ResampleOptions options{.size = checkImageFaceSize, .format = PixelFormat::rgba32f};
    Cubemap cube = std::visit([&](const auto& pixels) { return toCubemap(pixels, options); }, sky.pixels);
    const PixelFormat format = std::visit([](const auto& pixels) { return pixels.format(); }, sky.pixels);
    applyExposure(cube, isHighDynamicRange(format));
    for (const auto [edge, edgeCheck] : std::views::zip(getCubeEdges(), check.edges)) {
        drawEdgeMarker(cube, edge.first, edgeCheck.broken);
        drawEdgeMarker(cube, edge.second, edgeCheck.broken);
    }
    for (const InnerLine& line : check.lines) {
        if (crossesFace(line)) {
            drawLineMarker(cube, line);
        }
    }
    for (const Face face : allFaces) {
        drawFaceLabel(cube.face(face), face);
    }
    return packFaces(cube, SkyLayout::cross).converted(PixelFormat::srgb8);
} catch (const std::bad_alloc&) {
    failOutOfMemory("to draw the seams");
}

}  // namespace skylume
