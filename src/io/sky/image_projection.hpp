#pragma once

#include <optional>
#include <string_view>

#include "core/image/projection_metadata.hpp"
#include "skylume/observer.hpp"
#include "skylume/stored_sky.hpp"

// Decides how a single image maps to the sphere: by the requested layout, else by its metadata, else by its
// aspect ratio where its pixels agree.
namespace skylume {

/// Whether the metadata or the pixels show that `image` is a whole sky, though it has a face's aspect ratio.
[[nodiscard]] bool isWholeSkyImage(const Image& image, const ProjectionMetadata& metadata);

/// Sets `sky.pixels` and `sky.layout`. Only an EXR cube map may have the `layout` `cube`. Notes and errors
/// are prefixed with `name`. Throws Error if the projection is ambiguous, with the layouts that could apply.
void unpackSkyImage(Image image, const ProjectionMetadata& metadata, std::optional<SkyLayout> layout,
                    std::string_view name, const Observer& observer, StoredSky& sky);

}  // namespace skylume
