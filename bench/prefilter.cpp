// bench_prefilter FACE_SIZE LEVEL_COUNT SKY... measures the error of the runtime's prefilter against `bake`
// for each sky file, and the GPU time of each of its steps for the first.
#include <iostream>

#include "../tests/runtime/ibl/prefilter_runner.hpp"
#include "runtime/ibl/ibl_filter.hpp"
#include "skylume/sky_io.hpp"
#include "timing.hpp"

namespace {

using namespace skylume;

void printErrors(gpu::Device& device, const SkylumePrefilterDesc& desc, const std::filesystem::path& file) {
    const Cubemap sky = loadSky(file);
    const BakedLighting expected = bake(sky, {.size = desc.faceSize, .levels = desc.levelCount});
    const BakedLighting actual = test::runPrefilter(device, sky, desc);
    std::string levelErrors;
    for (std::uint32_t level = 0; level < desc.levelCount; ++level) {
        levelErrors +=
            formatText("{:.2f}% ", 100 * test::measureRmsError(actual.specular, expected.specular, level));
    }
    bench::printRow(
        {file.filename().string(), levelErrors,
         formatText("{:.2f}%", 100 * test::measureShError(actual, expected)),
         formatText("{:.2f}%", 100 * test::measureHemisphereError(actual.hemisphere, expected.hemisphere))});
}

/// The device puts a barrier after every dispatch, so the sum is an upper bound for a game's frame.
void printStepTimes(gpu::Device& device, const SkylumePrefilterDesc& desc,
                    const std::filesystem::path& file) {
    const auto texture = test::uploadFloatCubemap(device, loadSky(file));
    gpu::RuntimeContext context(device);
    const SkylumeResource* source = context.importCubemap(*texture);
    runtime::IblFilter filter(*context.get(), desc.faceSize, desc.levelCount, {0, 1, 0});
    const runtime::IblResources output = filter.createResources();
    const int repeatCount = device.getInfo().software ? 1 : 100;
    bench::printHeader({"step", "ms"});
    for (std::uint32_t step = 0; step < filter.getStepCount(); ++step) {
        double bestMilliseconds = HUGE_VAL;
        for (int run = 0; run < 5; ++run) {
            context.executeFrame([&] {
                for (int i = 0; i < repeatCount; ++i) {
                    filter.dispatchStep(step, *source, output);
                }
                return SKYLUME_SUCCESS;
            });
            bestMilliseconds = std::min(bestMilliseconds, device.waitIdle() / repeatCount);
        }
        bench::printRow({std::to_string(step), formatText("{:.4f}", bestMilliseconds)});
    }
}

}  // namespace

int main(int argumentCount, char** arguments) try {
    if (argumentCount < 4) {
        std::cerr << "usage: bench_prefilter FACE_SIZE LEVEL_COUNT SKY...\n";
        return 2;
    }
    const SkylumePrefilterDesc desc{.faceSize = static_cast<std::uint32_t>(std::stoul(arguments[1])),
                                    .levelCount = static_cast<std::uint32_t>(std::stoul(arguments[2]))};
    const auto device = gpu::createDevice();
    bench::printHeader({"sky", "RMS error of each level", "SH", "hemisphere"});
    for (const char* file : std::span(arguments + 3, arguments + argumentCount)) {
        printErrors(*device, desc, file);
    }
    std::cout << '\n';
    printStepTimes(*device, desc, arguments[3]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
