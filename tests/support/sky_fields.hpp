#pragma once

#include "skylume/scene.hpp"

namespace skylume::test {

/// Every field of a procedural sky differs from its default, so a field without a key fails a round trip.
inline Sky makeSkyWithEveryField() {
    const Rgb color{0.1F, 1.0F / 3, 1e-7F};
    return {.source = BuiltinSky::physical,
            .yaw = 12,
            .intensity = 2,
            .draw = SkyOrder::first,
            .depth = 0.999999F,
            .clouds = 0.9F,
            .mountains = 0,
            .haze = 3,
            .groundAlbedo = color,
            .seed = 4000000000U,
            .wind = {-1.5F, 2e9F, 0.3F},
            .time = SkyTime{1999, 2, 28, 1.0 / 3, -3.5, -33.9, 151.2},
            .timeScale = -60,
            .discs = false,
            .pitch = 5,
            .roll = -7,
            .cloudLayer = {CloudType::stratus, 300, 400, 0.01F},
            .secondClouds = 0.2F,
            .secondCloudLayer = {CloudType::cumulonimbus, 1100, 9000, 10},
            .cirrus = 0.3F,
            .cloudEvolution = 7,
            .altitude = 4e7F,
            .terrain = false,
            .sea = true,
            .waves = 0.7F,
            .atmosphere = {color, Rgb{0.2F, 0, 1}, Rgb{0.3F, 0, 1}, Rgb{0.4F, 0, 0.85F}, Rgb{0.5F, 0, 1},
                           11000, 150, 3.39e6F, Rgb{0.6F, 0, 100}},
            .moonSize = 4,
            .tint = {0.7F, 0, 10},
            .saturation = 1.5F,
            .autoExposure = false};
}

}  // namespace skylume::test
