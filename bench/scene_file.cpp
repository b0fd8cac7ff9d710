// Times saving, loading and validating scenes of many lights or objects, with raw file I/O as the baseline.
#include <iostream>

#include "io/files/output_transaction.hpp"
#include "io/files/paths.hpp"
#include "light_field.hpp"
#include "skylume/scene_io.hpp"
#include "timing.hpp"

using namespace skylume;
using namespace skylume::bench;

namespace {

Scene makeObjectField(std::size_t count) {
    Scene scene;
    for (const Light& light : makeLightFieldScene(count).lights) {
        scene.objects.push_back({.position = light.position, .albedo = light.color});
    }
    return scene;
}

void timeScene(const std::string& label, const Scene& scene) {
    const std::filesystem::path file = std::filesystem::temp_directory_path() / "skylume-bench-scene.toml";
    const double save = measureBestMilliseconds([&] { saveScene(file, scene); });
    const Buffer contents = readFile(file);
    const double write = measureBestMilliseconds([&] { writeFile(file, contents.getBytes()); });
    printRow({label, formatMeasurement(static_cast<double>(contents.size()) / 1e6),
              formatMeasurement(measureBestMilliseconds([&] { static_cast<void>(loadScene(file)); })),
              formatMeasurement(measureBestMilliseconds([&] { static_cast<void>(readFile(file)); })),
              formatMeasurement(save), formatMeasurement(write),
              formatMeasurement(measureBestMilliseconds([&] { validate(scene); }))});
    std::filesystem::remove(file);
}

}  // namespace

int main() try {
    printHeader({"scene", "MB", "`loadScene` ms", "reading its bytes", "`saveScene` ms", "writing its bytes",
                 "`validate` ms"});
    timeScene("255 lights", makeLightFieldScene(255));
    timeScene("65,536 lights", makeLightFieldScene(1U << 16U));
    timeScene("1,048,576 lights", makeLightFieldScene(1U << 20U));
    timeScene("100,000 objects", makeObjectField(100000));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
