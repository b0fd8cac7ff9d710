// Times loadModel against Assimp, and the first two frames of each model. The models are the command-line
// arguments, or generated files if there are none.
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include <stb_image.h>

#include <assimp/Importer.hpp>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "gltf_generator.hpp"
#include "skylume/model.hpp"
#include "skylume/renderer.hpp"
#include "skylume/scene_io.hpp"
#include "timing.hpp"

using namespace skylume;
using namespace skylume::bench;

namespace {

/// The closest equivalent of loadModel. Assimp leaves textures encoded, so stb_image decodes them.
void loadWithAssimp(const Model& model) {
    Assimp::Importer importer;
    if (importer.ReadFile(toText(model.file),
                          aiProcess_PreTransformVertices | aiProcess_ConvertToLeftHanded) == nullptr) {
        fail("Assimp: {}", importer.GetErrorString());
    }
    for (const std::filesystem::path& file : model.sideFiles) {
        int unused = 0;
        stbi_image_free(stbi_load(toText(file).c_str(), &unused, &unused, &unused, 4));
    }
}

void benchmarkModel(Renderer& renderer, const std::string& label, const std::filesystem::path& file) {
    const double skylumeMilliseconds = measureBestMilliseconds([&] { static_cast<void>(loadModel(file)); });
    Scene scene = loadScene(file);
    const Model& model = *std::get<1>(scene.objects.front().geometry);
    const double assimpMilliseconds = measureBestMilliseconds([&] { loadWithAssimp(model); });
    auto bytes = static_cast<double>(std::filesystem::file_size(file));
    for (const std::filesystem::path& sideFile : model.sideFiles) {
        bytes += static_cast<double>(std::filesystem::file_size(sideFile));
    }
    const auto renderFrame = [&] { static_cast<void>(renderer.render(scene)); };
    const double firstFrameMilliseconds = measureMilliseconds(renderFrame);
    printRow({label, formatMeasurement(bytes / 1e6), formatMeasurement(skylumeMilliseconds),
              formatMeasurement(assimpMilliseconds),
              formatText("{:.1f}x", assimpMilliseconds / skylumeMilliseconds),
              formatMeasurement(firstFrameMilliseconds),
              formatMeasurement(measureMilliseconds(renderFrame))});
}

}  // namespace

int main(int count, char** arguments) try {
    const std::filesystem::path directory = std::filesystem::temp_directory_path() / "skylume-bench-models";
    Renderer renderer;
    // Warm-up, which excludes sky generation and shader compilation from the timings.
    for (const std::uint32_t textureSide : {0, 4}) {
        static_cast<void>(
            renderer.render(loadScene(GltfGenerator(directory, {.textureSide = textureSide}).writeGltf())));
    }
    printHeader(
        {"model", "MB", "`loadModel` ms", "Assimp ms", "faster by", "first frame ms", "next frame ms"});
    for (const char* name : std::span(arguments, count).subspan(1)) {
        benchmarkModel(renderer, name, toPath(name));
    }
    const std::vector<std::pair<std::string, TileGrid>> generatedModels{
        {"two triangles, `.glb`", {}},
        {"100,000 triangles, `.glb`", {.verticesPerSide = 225}},
        {"the same in base64", {.verticesPerSide = 225, .bufferStorage = BufferStorage::base64}},
        {"2 million triangles, `.glb`", {.verticesPerSide = 1001}},
        {"the same with a `.bin`", {.verticesPerSide = 1001, .bufferStorage = BufferStorage::external}},
        {"the same in base64", {.verticesPerSide = 1001, .bufferStorage = BufferStorage::base64}},
        {"10,000 nodes that share 98 triangles", {.verticesPerSide = 8, .nodeCount = 10000}},
        {"100,000 nodes that share 8 triangles", {.verticesPerSide = 3, .nodeCount = 100000}},
        {"5,000 meshes of 98 triangles", {.verticesPerSide = 8, .nodeCount = 5000, .meshCount = 5000}},
        {"four maps of 4096x4096", {.verticesPerSide = 30, .textureSide = 4096}},
    };
    for (const auto& [label, tiles] :
         std::span(generatedModels).first(count > 1 ? 0 : generatedModels.size())) {
        benchmarkModel(renderer, label, GltfGenerator(directory, tiles).writeGltf());
    }
    std::filesystem::remove_all(directory);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
