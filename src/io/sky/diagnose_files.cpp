#include "core/diagnose/diagnose_batch.hpp"
#include "skylume/image_io.hpp"

namespace skylume {

std::vector<Diagnosis> diagnose(std::span<const std::filesystem::path> screenshots,
                                const Observer& observer) {
    // A screenshot's profile describes the display, while its stored values are what the engine rendered.
    const auto readScreenshot = [&](std::size_t index) {
        return readImage(screenshots[index], observer, {.encoding = PixelEncoding::srgb});
    };
    return diagnoseBatch(screenshots.size(), readScreenshot, observer);
}

}  // namespace skylume
