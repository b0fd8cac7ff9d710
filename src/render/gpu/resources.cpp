#include "render/gpu/resources.hpp"

namespace skylume::gpu {

HostLayout computeHostLayout(const TextureDesc& desc, std::uint32_t level) {
    const Extent extent = desc.getLevelExtent(level);
    const auto makeUncompressedLayout = [&](std::size_t texelBytes) {
        return HostLayout{texelBytes * extent.width, extent.height, desc.getSliceCount(level)};
    };
    switch (desc.format) {
        case Format::bc6h:
            return {std::size_t{16} * ((extent.width + 3) / 4), (extent.height + 3) / 4};
        case Format::rgba32f:
            return makeUncompressedLayout(16);
        case Format::rgba16:
        case Format::rgba16f:
            return makeUncompressedLayout(8);
        default:
            return makeUncompressedLayout(4);
    }
}

}  // namespace skylume::gpu
