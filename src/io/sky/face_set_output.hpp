#pragma once

#include <filesystem>

namespace skylume {

/// Throws Error if the faces of `file` ("sky.png" stands for "sky_px.png" and so on) would share their
/// directory with faces of the same name and another type, which would make the directory ambiguous as a sky.
/// Face files have no record of who wrote them, so the others cannot be removed.
void checkNoOtherFaceSet(const std::filesystem::path& file);

}  // namespace skylume
