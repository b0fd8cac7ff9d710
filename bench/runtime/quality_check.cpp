#include <cmath>

#include "base/fail.hpp"
#include "measurements.hpp"
#include "skylume/image_io.hpp"

namespace skylume::bench {
namespace {

constexpr std::array colorChannels{&Rgba::r, &Rgba::g, &Rgba::b};

int quantizeChannel(float value) {
    return static_cast<int>(std::lrint(255 * value));
}

/// The mean absolute difference of `convertChannel` over the color channels.
template <typename ConvertChannel>
double computeMeanDifference(std::span<const Rgba> first, std::span<const Rgba> second,
                             ConvertChannel convertChannel) {
    double sum = 0;
    for (std::size_t index = 0; index < first.size(); ++index) {
        for (const auto channel : colorChannels) {
            sum += std::abs(convertChannel(first[index].*channel) - convertChannel(second[index].*channel));
        }
    }
    return sum / static_cast<double>(colorChannels.size() * first.size());
}

void writeFramePng(const RuntimeOptions& options, std::string_view prefix, std::uint32_t frame,
                   std::span<const Rgba> pixels) {
    if (options.pngDirectory.empty()) {
        return;
    }
    Image image(options.extent, PixelFormat::srgb8);
    for (auto output = image.bytes().begin(); const Rgba& pixel : pixels) {
        for (const float value : {pixel.r, pixel.g, pixel.b, pixel.a}) {
            *output++ = static_cast<std::byte>(quantizeChannel(value));
        }
    }
    std::filesystem::create_directories(options.pngDirectory);
    writeImage(options.pngDirectory / formatText("{}_{:05}.png", prefix, frame), image);
}

/// Divides each value by the median of the 31 around it; the window shifts to stay within `values`.
std::vector<double> divideByLocalMedian(std::span<const double> values) {
    // Below this difference a sky is still, and a ratio would measure rounding errors.
    constexpr double minMedian = 1e-6;
    const std::size_t windowSize = std::min<std::size_t>(31, values.size());
    std::vector<double> ratios;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const std::size_t first =
            std::min(index - std::min(index, windowSize / 2), values.size() - windowSize);
        ratios.push_back(values[index] /
                         std::max(computeQuantile(values.subspan(first, windowSize), 0.5), minMedian));
    }
    return ratios;
}

}  // namespace

Metrics measureQuality(const Workload& workload) {
    const RuntimeOptions& options = workload.getOptions();
    const auto context = workload.createContext();
    const auto sky = harness::createSky(*context, options.quality);
    const auto convergedSky = harness::createSky(*context, options.quality);
    const harness::SkyCamera camera(workload.getDevice(), *context, *sky, workload.getCamera());
    const harness::SkyCamera convergedCamera(workload.getDevice(), *context, *convergedSky,
                                             workload.getCamera());
    const std::span<const Rgba> pixels = camera.getPixels();

    std::vector<Rgba> previousPixels;
    std::vector<double> frameDifferences;
    std::vector<double> errors;
    std::vector<std::uint32_t> checkedFrames;
    for (std::uint32_t frame = 0; frame <= workload.getFrameCount(); ++frame) {
        const bool isChecked =
            frame > 0 && (frame % options.checkInterval == 0 || frame == workload.getFrameCount());
        workload.getQueue().executeCommands([&](VkCommandBuffer commandBuffer) {
            workload.recordFrame(*context, *sky, commandBuffer, frame);
            camera.recordDispatch(commandBuffer);
            if (isChecked) {
                workload.recordConvergedFrame(*context, *convergedSky, commandBuffer, frame);
                convergedCamera.recordDispatch(commandBuffer);
            }
        });
        if (frame > 0) {
            frameDifferences.push_back(
                computeMeanDifference(pixels, previousPixels, [](float value) { return 255 * value; }));
            if (!std::isfinite(frameDifferences.back())) {
                fail("frame {} or the one before it has a pixel that is not finite", frame);
            }
        }
        previousPixels.assign(pixels.begin(), pixels.end());
        if (isChecked) {
            errors.push_back(computeMeanDifference(pixels, convergedCamera.getPixels(), quantizeChannel));
            checkedFrames.push_back(frame);
            writeFramePng(options, "converged", frame, convergedCamera.getPixels());
        }
        if (isChecked || (options.pngInterval && frame % *options.pngInterval == 0)) {
            writeFramePng(options, "frame", frame, pixels);
        }
    }

    const std::vector<double> ratios = divideByLocalMedian(frameDifferences);
    const auto maxError = std::ranges::max_element(errors);
    const auto maxRatio = std::ranges::max_element(ratios);
    return {{"converged_error_mean", computeMean(errors)},
            {"converged_error_max", *maxError},
            {"converged_error_max_frame", static_cast<double>(checkedFrames[maxError - errors.begin()])},
            {"frame_difference_mean", computeMean(frameDifferences)},
            {"frame_difference_ratio_max", *maxRatio},
            {"frame_difference_ratio_max_frame", static_cast<double>(maxRatio - ratios.begin() + 1)}};
}

}  // namespace skylume::bench
