#include "skylume/verify.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "verify/occlusion_reference.hpp"

namespace skylume {
namespace {

using Pixel8 = std::array<std::uint8_t, 4>;

double computeIntervalError(const Pixel8& pixel, const Steps& lowerBound, const Steps& upperBound) {
    double error = 0;
    for (std::size_t c = 0; c < 3; ++c) {
        // A NaN reference fails every pixel.
        error = std::isnan(lowerBound[c])
                    ? 255
                    : std::max({error, lowerBound[c] - pixel[c], pixel[c] - upperBound[c]});
    }
    return error;
}

void mergeErrorSummary(ErrorSummary& total, const ErrorSummary& part) {
    if (part.pixels == 0) {
        return;
    }
    // Ties go to the first pixel in scanline order, so the result does not depend on thread timing.
    if (total.pixels == 0 || std::tie(part.maxError, total.worstY, total.worstX) >
                                 std::tie(total.maxError, part.worstY, part.worstX)) {
        total.maxError = part.maxError;
        total.worstX = part.worstX;
        total.worstY = part.worstY;
    }
    total.pixels += part.pixels;
    total.failed += part.failed;
    total.maxCentreError = std::max(total.maxCentreError, part.maxCentreError);
    total.meanError += (part.meanError - total.meanError) * static_cast<double>(part.pixels) /
                       static_cast<double>(total.pixels);
}

ErrorSummary comparePixel(const Pixel8& pixel, const ExpectedPixel& expected, const Oracle& oracle,
                          Extent position, double bound) {
    const double centerError = computeIntervalError(pixel, expected.display, expected.display);
    double error = centerError;
    // The interval costs five more shading evaluations, so it is computed only if the error exceeds rounding.
    if (error > 0.5) {
        const Oracle::Interval interval = oracle.interval(position.width, position.height);
        error = computeIntervalError(pixel, interval.lowest, interval.highest);
    }
    return {1, error > bound ? 1U : 0U, error, centerError, error, position.width, position.height};
}

Pixel8 getErrorMapColor(const Pixel8& pixel, const ErrorSummary& result) {
    const auto gray = static_cast<std::uint8_t>((pixel[0] + pixel[1] + pixel[2]) / 8);
    if (result.pixels == 0) {
        return {20, 70, 170, 255};
    }
    if (result.failed == 0) {
        return {gray, gray, gray, 255};
    }
    return {255, static_cast<std::uint8_t>(std::clamp(230 - 46 * std::log2(result.maxError), 0.0, 230.0)), 0,
            255};
}

struct RowStatistics {
    std::map<std::optional<std::size_t>, ErrorSummary> byObject;
    decltype(Verification::leftOut) exclusionCounts{};
};

void compareRow(const Image& image, const Oracle& oracle, std::uint32_t y, double bound,
                RowStatistics& statistics, std::optional<Image>& errorMap) {
    for (std::uint32_t x = 0; x < image.width(); ++x) {
        const auto pixel = loadUnaligned<Pixel8>(&image.row(y)[x * sizeof(Pixel8)]);
        const ExpectedPixel expected = oracle.pixel(x, y);
        ErrorSummary result;
        if (expected.leftOut) {
            ++statistics.exclusionCounts[std::to_underlying(*expected.leftOut)];
        } else {
            result = comparePixel(pixel, expected, oracle, {x, y}, bound);
            mergeErrorSummary(statistics.byObject[expected.object], result);
        }
        if (errorMap) {
            storeUnaligned(&errorMap->row(y)[x * sizeof(Pixel8)], getErrorMapColor(pixel, result));
        }
    }
}

}  // namespace

std::string_view exclusionName(Exclusion exclusion) {
    constexpr std::array<std::string_view, allExclusions.size()> names{"silhouette", "crease", "marker",
                                                                       "shadow edge", "model"};
    return names.at(std::to_underlying(exclusion));
}

Verification verify(const Image& image, const Oracle& oracle, const VerifyOptions& options,
                    const Observer& observer) try {
    if (image.format() != PixelFormat::srgb8 && image.format() != PixelFormat::linear8) {
        fail("the image to verify must have 8 bits per channel");
    }
    if (image.extent() != oracle.size()) {
        fail("the image size {}x{} differs from the scene's output size {}x{}", image.width(), image.height(),
             oracle.size().width, oracle.size().height);
    }
    if (!(options.bound >= 0)) {
        fail("bound must be at least 0, not {}", formatNumber(options.bound));
    }
    Verification result{.objects = std::vector<ErrorSummary>(oracle.objectCount())};
    if (options.errorMap) {
        result.errorMap.emplace(image.extent(), PixelFormat::srgb8);
    }
    std::mutex mutex;
    std::size_t completedRowCount = 0;
    parallelFor(image.height(), 4, [&](std::size_t begin, std::size_t end) {
        RowStatistics statistics;
        for (std::size_t y = begin; y < end; ++y) {
            compareRow(image, oracle, static_cast<std::uint32_t>(y), options.bound, statistics,
                       result.errorMap);
        }
        const std::scoped_lock lock(mutex);
        for (const auto& [object, summary] : statistics.byObject) {
            mergeErrorSummary(object ? result.objects[*object] : result.sky, summary);
            mergeErrorSummary(result.all, summary);
        }
        std::ranges::transform(statistics.exclusionCounts, result.leftOut, result.leftOut.begin(),
                               std::plus());
        completedRowCount += end - begin;
        observer.progress("verifying",
                          static_cast<float>(completedRowCount) / static_cast<float>(image.height()));
    });
    result.ok = result.all.pixels > 0 && result.all.failed == 0;
    return result;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to verify the image");
}

Verification verify(Renderer& renderer, const Scene& scene, const VerifyOptions& options,
                    const Observer& observer) try {
    const auto verifyScene = [&](Scene referenceScene) {
        const Image image = renderer.render(referenceScene, {.verifiable = true});
        referenceScene.pitfalls = {};
        const SceneLighting lighting = renderer.lighting(referenceScene);
        return verify(image, Oracle(referenceScene, lighting, renderer.sky(referenceScene)), options,
                      observer);
    };
    // The tolerance for occlusion could hide a small error in another term, so those are first verified
    // without it.
    if (oracle::hasOcclusion(scene)) {
        Scene unoccludedScene = scene;
        unoccludedScene.ambient.occlusion = false;
        if (Verification result = verifyScene(std::move(unoccludedScene)); !result.ok) {
            return result;
        }
    }
    return verifyScene(scene);
} catch (const std::bad_alloc&) {
    failOutOfMemory("to verify the image");
}

}  // namespace skylume
