#include "core/color/gain_map_sampler.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"

namespace skylume {

namespace {

constexpr std::size_t maxGainLutIndex = std::size_t{255} * 16;

void checkGainMapChannel(const GainMap::Channel& channel) {
    constexpr float maxStops = 64;
    if (!(std::abs(channel.minLog2) <= maxStops && std::abs(channel.maxLog2) <= maxStops &&
          channel.minLog2 <= channel.maxLog2)) {
        fail("invalid gain map: the gain ranges from {:g} to {:g} stops", channel.minLog2, channel.maxLog2);
    }
    if (!(channel.gamma > 0 && std::isfinite(channel.gamma))) {
        fail("invalid gain map: gamma {:g} is not positive", channel.gamma);
    }
    if (!(std::abs(channel.baseOffset) <= 1024 && std::abs(channel.hdrOffset) <= 1024)) {
        fail("invalid gain map: the offsets are {:g} and {:g}", channel.baseOffset, channel.hdrOffset);
    }
}

}  // namespace

GainMapSampler::GainMapSampler(const GainMap& map, Extent baseExtent)
    : codes_(map.codes), baseHeight_(baseExtent.height) {
    for (int index = 0; index < 3; ++index) {
        const GainMap::Channel& channel = map.channels.at(index);
        checkGainMapChannel(channel);
        std::vector<float>& lut = gainLuts_.at(index);
        for (std::size_t step = 0; step <= maxGainLutIndex; ++step) {
            const float recovery = std::pow(static_cast<float>(step) / maxGainLutIndex, 1 / channel.gamma);
            lut.push_back(std::exp2(std::lerp(channel.minLog2, channel.maxLog2, recovery)));
        }
        baseOffset_[index] = channel.baseOffset;
        hdrOffset_[index] = channel.hdrOffset;
        maxValue_ = std::max(maxValue_, (1 + channel.baseOffset) * lut.back() - channel.hdrOffset);
    }
    if (codes_.extent() != baseExtent) {
        for (std::uint32_t x = 0; x < baseExtent.width; ++x) {
            columnTaps_.push_back(computeTap(x, baseExtent.width, codes_.width()));
        }
    }
}

GainMapSampler::Tap GainMapSampler::computeTap(std::uint32_t index, std::uint32_t baseSize,
                                               std::uint32_t mapSize) {
    const double position = std::clamp((index + 0.5) * mapSize / baseSize - 0.5, 0.0, mapSize - 1.0);
    const auto first = static_cast<std::uint32_t>(position);
    return {first, std::min(first + 1, mapSize - 1),
            static_cast<std::uint32_t>(std::lround((position - first) * 256))};
}

void GainMapSampler::applyToRow(std::uint32_t y, std::span<Rgba> pixels,
                                std::vector<std::uint16_t>& scratch) const {
    const auto applyGains = [&](auto getLutIndex) {
        const std::array luts{gainLuts_[0].data(), gainLuts_[1].data(), gainLuts_[2].data()};
        const glm::vec3 baseOffset = baseOffset_;
        const glm::vec3 hdrOffset = hdrOffset_;
        for (std::size_t x = 0; x < pixels.size(); ++x) {
            const auto applyGain = [&](float base, int channel) {
                const float gain = luts[channel][getLutIndex(x, channel)];
                return std::max(0.0F, (base + baseOffset[channel]) * gain - hdrOffset[channel]);
            };
            Rgba& pixel = pixels[x];
            pixel = {applyGain(pixel.r, 0), applyGain(pixel.g, 1), applyGain(pixel.b, 2), pixel.a};
        }
    };
    const auto getCodes = [&](std::uint32_t row) {
        return reinterpret_cast<const std::uint8_t*>(codes_.row(row).data());
    };
    if (columnTaps_.empty()) {
        applyGains([codes = getCodes(y)](std::size_t x, int channel) { return 16 * codes[4 * x + channel]; });
        return;
    }
    const Tap rowTap = computeTap(y, baseHeight_, codes_.height());
    const std::uint8_t* firstRow = getCodes(rowTap.first);
    const std::uint8_t* secondRow = getCodes(rowTap.second);
    scratch.resize(std::size_t{4} * codes_.width());
    for (std::size_t index = 0; index < scratch.size(); ++index) {
        scratch[index] = static_cast<std::uint16_t>(firstRow[index] * (256 - rowTap.weight) +
                                                    secondRow[index] * rowTap.weight);
    }
    applyGains([codes = scratch.data(), taps = columnTaps_.data()](std::size_t x, int channel) {
        const auto [first, second, weight] = taps[x];
        return (codes[4 * first + channel] * (256 - weight) + codes[4 * second + channel] * weight + 2048) /
               4096;
    });
}

}  // namespace skylume
