#pragma once

#include <optional>
#include <string_view>

#include "core/image/image_grid_view.hpp"
#include "skylume/observer.hpp"
#include "skylume/stored_sky.hpp"

// Cross, strip and grid layouts: six cube faces packed into one image.
namespace skylume {

/// Just below 16:9.
inline constexpr double minPanoramaAspectRatio = 1.7;

/// The layout that the aspect ratio of `extent` implies, or nullopt if there is none.
[[nodiscard]] std::optional<SkyLayout> inferLayoutFromExtent(Extent extent);

/// The extent of one image in `layout`.
[[nodiscard]] Extent getLayoutExtent(SkyLayout layout, std::uint32_t faceSize);

/// The rectangle of `extent` at (`left`, `top`), which must be inside `image`.
[[nodiscard]] Image cropImage(const Image& image, std::uint32_t left, std::uint32_t top, Extent extent);

/// Extracts the faces of `layout`; the edges select the order of a strip or grid. Notes and errors are
/// prefixed with `name`.
[[nodiscard]] Cubemap unpackFaces(const Image& image, SkyLayout layout, std::string_view name,
                                  const Observer& observer);

/// As `unpackFaces`, but returns nullopt for what is more likely one photograph: a grid whose faces do not
/// join, or a strip whose cells continue into each other.
[[nodiscard]] std::optional<Cubemap> unpackFacesIfPlausible(const Image& image, SkyLayout layout,
                                                            std::string_view name, const Observer& observer);

/// A view of mip level 0 as `layout`; `cube` must outlive it. Unused cells are black.
[[nodiscard]] ImageGridView makeLayoutView(const Cubemap& cube, SkyLayout layout);

[[nodiscard]] inline Image packFaces(const Cubemap& cube, SkyLayout layout) {
    return makeLayoutView(cube, layout).copyToImage(cube.format());
}

}  // namespace skylume
