#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "base/math.hpp"
#include "base/text.hpp"
#include "skylume/image_io.hpp"
#include "skylume/model.hpp"
#include "support/files.hpp"

namespace skylume::test {

/// Builds and loads a glTF file. The initial mesh is a unit square facing +Z, with v pointing down.
class GltfFixture : public testing::Test {
protected:
    GltfFixture() {
        attributes["POSITION"] = addFloatAccessor("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
        attributes["NORMAL"] = addFloatAccessor("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
        attributes["TEXCOORD_0"] = addFloatAccessor("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
        primitive = formatText(R"("indices": {})", addIndexAccessor({0, 1, 2, 0, 2, 3}));
    }

    template <typename Number>
    int addBufferView(const std::vector<Number>& numbers, std::string_view extraMembers = {}) {
        views_.push_back(formatText(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {} {}}})",
                                    buffer.size(), std::span(numbers).size_bytes(), extraMembers));
        buffer.append(reinterpret_cast<const char*>(numbers.data()), std::span(numbers).size_bytes());
        buffer.resize((buffer.size() + 3) / 4 * 4);
        return static_cast<int>(views_.size()) - 1;
    }

    int addAccessor(int bufferView, std::string_view type, int componentType, std::size_t count,
                    std::string_view extraMembers = {}) {
        accessors_.push_back(formatText(R"({{{} "type": "{}", "componentType": {}, "count": {} {}}})",
                                        bufferView < 0 ? "" : formatText(R"("bufferView": {},)", bufferView),
                                        type, componentType, count, extraMembers));
        return static_cast<int>(accessors_.size()) - 1;
    }

    int addFloatAccessor(std::string_view type, const std::vector<float>& numbers) {
        return addAccessor(addBufferView(numbers), type, 5126,
                           numbers.size() / (type == "MAT4" ? 16 : type.back() - '0'));
    }

    int addIndexAccessor(const std::vector<std::uint16_t>& numbers) {
        return addAccessor(addBufferView(numbers), "SCALAR", 5123, numbers.size());
    }

    /// Assigns the square a material with the JSON `members`. Texture 0 is one texel of the bytes (128, 64,
    /// 255).
    void setMaterial(std::string_view members) {
        Image image({1, 1}, PixelFormat::srgb8);
        std::ranges::copy(std::array{std::byte{128}, std::byte{64}, std::byte{255}, std::byte{255}},
                          image.bytes().begin());
        writeImage(directory / "map.png", image);
        rootMembers["materials"] = formatText("[{{{}}}]", members);
        rootMembers["textures"] = R"([{"source": 0}])";
        rootMembers["images"] = R"([{"uri": "map.png"}])";
        material_ = R"(, "material": 0)";
    }

    [[nodiscard]] std::string formatJson(std::string_view bufferUri) const {
        std::string text = "{";
        for (const auto& [key, value] : rootMembers) {
            text += formatText(R"("{}": {},)", key, value);
        }
        std::vector<std::string> pairs;
        pairs.reserve(attributes.size());
        for (const auto& [name, index] : attributes) {
            pairs.push_back(formatText(R"("{}": {})", name, index));
        }
        return text +
               formatText(R"("buffers": [{{"byteLength": {} {}}}], "bufferViews": [{}], "accessors": [{}],
                                     "meshes": [{{"primitives": [{{"attributes": {{{}}}, {} {}}}]}}]}})",
                          buffer.size(), bufferUri.empty() ? "" : formatText(R"(, "uri": "{}")", bufferUri),
                          joinStrings(views_), joinStrings(accessors_), joinStrings(pairs), primitive,
                          material_);
    }

    Model loadGltf(const std::filesystem::path& file) {
        return loadModel(file, {.onNote = [this](std::string_view text) { (notes += text) += '\n'; }});
    }

    Model loadGltf() {
        directory.writeFile("data.bin", buffer);
        return loadGltf(directory.writeFile("model.gltf", formatJson("data.bin")));
    }

    std::string getLoadError() {
        return captureErrorMessage([this] { return loadGltf(); });
    }

    TempDirectory directory;
    std::string buffer;
    std::map<std::string, int> attributes;
    std::string primitive;
    std::map<std::string, std::string> rootMembers{{"asset", R"({"version": "2.0"})"},
                                                   {"nodes", R"([{"mesh": 0}])"}};
    std::string notes;

private:
    std::vector<std::string> views_;
    std::vector<std::string> accessors_;
    std::string material_;
};

inline testing::AssertionResult isNear(Vec3 actual, Vec3 expected) {
    if (glm::distance(toGlm(actual), toGlm(expected)) < 1e-4F) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << formatText("actual is ({}, {}, {})", actual.x, actual.y, actual.z);
}

}  // namespace skylume::test
