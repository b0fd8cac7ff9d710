#include "options.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <map>

#include "base/fail.hpp"

namespace skylume::bench {

const char* const runtimeUsage = R"(Usage: bench_runtime [OPTIONS]
Animates the runtime's sky at 60 frames per second on a headless Vulkan device.

  --json                print one JSON object instead of a table
  --quality TIER        default, low, high or preview
  --frames N            2000, or 256 on a software device
  --start-hour H        UTC on 2026-06-21 at 45 degrees north (12)
  --time-scale S        game seconds per real second (60)
  --wind-speed V        cloud drift in meters per real second (10)
  --scene SCENE         take the weather, ground, atmosphere and altitude from a preset or a scene file
  --trace FILE          write each frame's GPU ms and, from a second run, those of its dispatches
  --quality-check       also measure ghosting and popping in a camera view
    --check-interval N  frames between comparisons with a converged sky (47)
    --width W, --height H   of the view (1280, 720)
    --yaw DEG           clockwise from the sun's initial azimuth (0)
    --pitch DEG         above the horizon (15)
    --png-directory DIR write the compared frames
    --png-interval N    also write every Nth frame
)";

namespace {

using ValueParser = std::function<void(std::string_view name, std::string_view text)>;

template <typename Number, typename Target>
ValueParser makeNumberParser(Target& target, Number min, Number max) {
    return [&target, min, max](std::string_view name, std::string_view text) {
        Number value{};
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size() || !(value >= min && value <= max)) {
            fail("{} must be a number from {} to {}, not '{}'", name, min, max, text);
        }
        target = value;
    };
}

SkylumeQuality parseQuality(std::string_view text) {
    constexpr std::array<std::string_view, 4> namesByQuality{"default", "low", "high", "preview"};
    const auto* const name = std::ranges::find(namesByQuality, text);
    if (name == namesByQuality.end()) {
        fail("--quality must be default, low, high or preview, not '{}'", text);
    }
    return static_cast<SkylumeQuality>(name - namesByQuality.begin());
}

}  // namespace

RuntimeOptions parseRuntimeOptions(std::span<char* const> arguments) {
    constexpr std::uint32_t maxFrameCount = 100000;
    RuntimeOptions options;
    const std::map<std::string_view, bool*> flags{{"--help", &options.printsUsage},
                                                  {"--json", &options.printsJson},
                                                  {"--quality-check", &options.checksQuality}};
    const std::map<std::string_view, ValueParser> parsers{
        {"--quality", [&](std::string_view, std::string_view text) { options.quality = parseQuality(text); }},
        {"--frames", makeNumberParser(options.frameCount, 1U, maxFrameCount)},
        {"--start-hour", makeNumberParser(options.startHour, 0.0, 24.0)},
        {"--time-scale", makeNumberParser(options.timeScale, 0.0, 86400.0)},
        {"--wind-speed", makeNumberParser(options.windSpeed, 0.0, 10000.0)},
        {"--scene", [&](std::string_view, std::string_view text) { options.scene = text; }},
        {"--trace", [&](std::string_view, std::string_view text) { options.traceFile = text; }},
        {"--check-interval", makeNumberParser(options.checkInterval, 1U, maxFrameCount)},
        {"--width", makeNumberParser(options.extent.width, 1U, 3840U)},
        {"--height", makeNumberParser(options.extent.height, 1U, 2160U)},
        {"--yaw", makeNumberParser(options.yaw, -360.0F, 360.0F)},
        {"--pitch", makeNumberParser(options.pitch, -90.0F, 90.0F)},
        {"--png-directory", [&](std::string_view, std::string_view text) { options.pngDirectory = text; }},
        {"--png-interval", makeNumberParser(options.pngInterval, 1U, maxFrameCount)}};
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const std::string_view name = arguments[index];
        if (flags.contains(name)) {
            *flags.at(name) = true;
        } else if (!parsers.contains(name)) {
            fail("unknown option '{}'; see --help", name);
        } else if (++index == arguments.size()) {
            fail("{} needs a value", name);
        } else {
            parsers.at(name)(name, arguments[index]);
        }
    }
    return options;
}

}  // namespace skylume::bench
