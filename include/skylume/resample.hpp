#pragma once

#include <cstdint>
#include <optional>

#include "skylume/cubemap.hpp"
#include "skylume/observer.hpp"

// Area filtering in linear color: each output pixel is the mean of the sky over the pixel's solid angle,
// which conserves the energy of even a one-pixel sun. Pixels much smaller than the source's are interpolated
// bilinearly. Where pixels map one to one, their bytes are copied.
//
// These functions throw Error if a size is out of range, an angle is not finite, or memory runs out.
namespace skylume {

struct ResampleOptions {
    /// Face size N, 1 to limits::faceSize; a panorama is 4N x 2N. Default: a cubemap's own size, or a
    /// panorama's width / 4.
    std::optional<std::uint32_t> size;
    float yaw = 0;                      ///< Rotation about +Y in degrees; 90 maps +Z to +X.
    std::optional<PixelFormat> format;  ///< Default: the source's format.
    float pitch = 0;                    ///< Rotation in degrees before `yaw`; 90 maps +Z to +Y.
    float roll = 0;                     ///< Rotation in degrees before `pitch`; 90 maps +Y to +X.
};

/// Mip levels are kept only if the size is unchanged and every angle is a multiple of 90.
[[nodiscard]] Cubemap toCubemap(const Cubemap& sky, const ResampleOptions& options,
                                const Observer& observer = {});
/// `panorama` is equirectangular and covers 360 x 180 degrees, whatever its aspect ratio.
[[nodiscard]] Cubemap toCubemap(const Image& panorama, const ResampleOptions& options = {},
                                const Observer& observer = {});

/// Returns an equirectangular panorama with +Z in the center column and +Y in the top row.
[[nodiscard]] Image toPanorama(const Cubemap& sky, const ResampleOptions& options = {},
                               const Observer& observer = {});
[[nodiscard]] Image toPanorama(const Image& panorama, const ResampleOptions& options,
                               const Observer& observer = {});

/// Resamples `sky` to a face size of `size` texels.
[[nodiscard]] inline Cubemap resized(const Cubemap& sky, std::uint32_t size) {
    return toCubemap(sky, {.size = size});
}

/// Appends the missing mip levels down to 1x1, each filtered from the previous one.
void addMips(Cubemap& sky);

/// Reflects every mip level in the YZ plane, losslessly.
[[nodiscard]] Cubemap mirroredInX(const Cubemap& sky);

}  // namespace skylume
