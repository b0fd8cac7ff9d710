#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/rotation.hpp"
#include "io/files/output_transaction.hpp"
#include "skylume/engine.hpp"

namespace skylume {

/// Writes the files of `saveDay`: a numbered directory for each frame, and day.json. No file appears until
/// `commit`.
class DayExporter {
public:
    /// Throws if `outputDirectory` cannot be written or `lighting` is invalid. `frameCount` is at least 1.
    DayExporter(std::filesystem::path outputDirectory, std::size_t frameCount, LightingOptions lighting,
                Observer observer);

    /// Lists the next frame in day.json and returns its directory, to which the two calls below write.
    std::filesystem::path beginFrame(double hours, double luxPerUnit);
    void addFrameSkybox(StoredSky sky, SkyRotation rotation);
    /// `skyWithoutSun` is baked, and `sun` is listed in lighting.json.
    SavedLighting addFrameLighting(StoredSky skyWithoutSun, SkyRotation rotation, const SunLight& sun);

    void commit();

private:
    std::filesystem::path outputDirectory_;
    LightingOptions lighting_;
    Observer observer_;
    std::size_t digitCount_;
    std::filesystem::path frameDirectory_;
    std::vector<std::string> jsonRows_;
    OutputTransaction outputs_;
};

}  // namespace skylume
