#pragma once

#include <span>

#include "skylume/image.hpp"

namespace skylume {

/// Whether every pixel's alpha is 1, so that a file need not store it.
[[nodiscard]] bool isOpaque(const Image& image);

/// Whether every pixel's alpha is 0.
[[nodiscard]] bool isTransparent(const Image& image);

/// Sets every pixel's alpha to 1.
void makeOpaque(Image& image);

/// Both change only pixels whose alpha is in [0, 1). Dividing skips an alpha of 0.
void premultiplyAlpha(std::span<Rgba> pixels);
void unpremultiplyAlpha(std::span<Rgba> pixels);

/// Divides the codes of an integer image by its alpha.
void unpremultiplyCodes(Image& image);

/// Detects premultiplied images whose alpha is only a matte. Renderers store their background with alpha 0,
/// which in premultiplied color means emission, and straight alpha cannot represent that.
class EmissionStatistics {
public:
    void addImage(const Image& image);
    [[nodiscard]] bool hasEmission() const { return transparentSum_ > 0.01 * totalSum_; }

private:
    double transparentSum_ = 0;
    double totalSum_ = 0;
};

}  // namespace skylume
