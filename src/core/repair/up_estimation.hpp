#pragma once

#include <span>

#include "core/repair/thumbnail.hpp"

namespace skylume {

/// For each face of a continuous cubemap, the log-likelihood in nats that the face is up, relative to the
/// likeliest one. The maximum is therefore 0, and all are near 0 if the image shows no up direction.
[[nodiscard]] std::array<float, 6> estimateUpLogLikelihoods(std::span<const FaceThumbnail, 6> thumbnails);

}  // namespace skylume
