#include "viewer/session/sky_file.hpp"

#include "viewer/session/output_names.hpp"

namespace skylume::viewer {

SkyFile readSkyFile(const std::filesystem::path& path, const SkyReadOptions& options,
                    const Observer& observer) {
    StoredSky stored = readSky(path, options, observer);
    SkyFile sky{.path = path, .files = stored.files, .check = checkSky(stored)};
    stored.facesAreUnordered = false;  // The panel reports the seams and offers the repair.
    sky.pixels = std::make_shared<const Cubemap>(toCubemap(std::move(stored), {}, observer));
    return sky;
}

SkyFile repairSkyFile(SkyFile sky) {
    // Repair a copy, because the pinned scene may share the original pixels.
    Cubemap pixels = sky.pixels->clone();
    repair(pixels, sky.check);
    sky.check = checkSky(pixels);
    sky.pixels = std::make_shared<const Cubemap>(std::move(pixels));
    sky.isRepaired = true;
    return sky;
}

std::filesystem::path ensureSkyOnDisk(const SkyFile& sky, const std::filesystem::path& sceneFile,
                                      const Observer& observer) {
    if (!sky.isRepaired) {
        return sky.path;
    }
    std::filesystem::path base = sceneFile;
    std::filesystem::path file = findUnusedPath(base.replace_extension() += "-sky", ".dds");
    saveSky(file, *sky.pixels, {}, observer);
    return file;
}

}  // namespace skylume::viewer
