#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <memory_resource>
#include <vector>

#include "runtime/context.hpp"

namespace skylume::runtime {

/// The stars, the Milky Way and the moon's features, in the layout of sky_celestial_table.hlsli.
class CelestialTable {
public:
    /// The layers of a sky-view LUT before the table.
    static constexpr std::uint32_t firstLayer = 2;

    CelestialTable(SkylumeContext& context, glm::uvec2 lutSize);

    /// Of a sky-view LUT, with the table.
    [[nodiscard]] std::uint32_t getLutLayerCount() const;
    /// Dispatches the copy to `skyViewLut`, unless that already has one. A sky has two such LUTs.
    void ensureCopy(const SkylumeResource& skyViewLut);
    void invalidateCopies() { copies_ = {}; }

private:
    SkylumeContext& context_;
    glm::uvec2 lutSize_;
    std::pmr::vector<glm::vec4> texels_;
    UniqueResource buffer_;
    std::array<const SkylumeResource*, 2> copies_{};
};

}  // namespace skylume::runtime
