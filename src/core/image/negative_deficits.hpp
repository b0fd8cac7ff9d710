#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/math.hpp"
#include "skylume/image.hpp"

namespace skylume {

/// Records the light that clamping negative values to 0 adds to an image, and removes it again nearby. The
/// negative lobes of a Lanczos filter offset the overshoot of the highlight that they surround.
class NegativeDeficits {
public:
    explicit NegativeDeficits(Extent extent) : extent_(extent) {}

    /// `amount` is the magnitude of the negative value.
    void addDeficit(std::size_t x, std::size_t y, int channel, float amount);

    /// The deficits are negligible, at most 0.1% of the light, if the sum of the image reaches this value.
    [[nodiscard]] double getSumThreshold() const { return 1000 * total_; }

    /// Subtracts each deficit from the pixels around it that exceed their local mean, if they hold enough.
    /// No-op if the deficits are negligible.
    void subtractFrom(Image& image) const;

private:
    Extent extent_;
    /// Sums over square cells in row-major order; empty until the first deficit.
    std::vector<glm::vec3> cells_;
    double total_ = 0;
};

/// The sum of red, green and blue over row `y`.
[[nodiscard]] double computeRowSum(const Image& image, std::uint32_t y);

}  // namespace skylume
