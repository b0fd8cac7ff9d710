// Times the in-memory conversion, check and bake functions at face sizes 33, 1024 and 3250.
#include <iostream>

#include "skylume/bake.hpp"
#include "skylume/repair.hpp"
#include "skylume/resample.hpp"
#include "test_images.hpp"
#include "timing.hpp"

int main() try {
    using namespace skylume;
    using namespace skylume::bench;
    Image panorama;
    Cubemap cube;
    const std::vector<std::pair<std::string, std::function<void()>>> calls{
        {"`toCubemap` of a panorama", [&] { cube = toCubemap(panorama); }},
        {"`toPanorama`", [&] { static_cast<void>(toPanorama(cube)); }},
        {"`mirroredInX`", [&] { static_cast<void>(mirroredInX(cube)); }},
        {"`checkSky`", [&] { static_cast<void>(checkSky(cube)); }},
        {"`fitHemisphere`", [&] { static_cast<void>(fitHemisphere(cube)); }},
        {"`separateSun`", [&] { static_cast<void>(separateSun(cube)); }},
        {"`bake` at 32", [&] { static_cast<void>(bake(cube, {.size = 32})); }},
        {"`bake` at 256", [&] { static_cast<void>(bake(cube)); }},
    };
    std::vector<std::vector<std::string>> rows(calls.size());
    for (const std::uint32_t size : {33, 1024, 3250}) {
        panorama = makeTiledPhotograph({4 * size, 2 * size}, PixelFormat::rgba16f);
        for (std::size_t index = 0; index < calls.size(); ++index) {
            rows[index].push_back(formatMeasurement(measureBestMilliseconds(calls[index].second)));
        }
    }
    printHeader({"half floats, ms", "faces of 33", "of 1024", "of 3250"});
    for (std::size_t index = 0; index < calls.size(); ++index) {
        rows[index].insert(rows[index].begin(), calls[index].first);
        printRow(rows[index]);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
