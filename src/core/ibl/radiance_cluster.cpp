#include "core/ibl/radiance_cluster.hpp"

#include <algorithm>

namespace skylume {
namespace {

/// Sums of radiance times powers of x and y, the offsets in texels from the block's center.
struct BlockMoments {
    glm::vec4 sum{}, x{}, y{}, xx{}, xy{}, yy{};
};

BlockMoments computeBlockMoments(const ColumnMoments& columns, std::uint32_t firstColumn,
                                 std::uint32_t width) {
    BlockMoments moments;
    float x = 0.5F - 0.5F * static_cast<float>(width);
    for (std::uint32_t column = firstColumn; column < firstColumn + width; ++column) {
        const glm::vec4 sum = toGlm(columns.sum[column]);
        const glm::vec4 sumY = toGlm(columns.sumY[column]);
        moments.sum += sum;
        moments.x += x * sum;
        moments.xx += x * x * sum;
        moments.y += sumY;
        moments.xy += x * sumY;
        moments.yy += toGlm(columns.sumYY[column]);
        x += 1;
    }
    return moments;
}

/// Maps the texel-space moments of a block to the sphere. `halfExtent` is the offset in texels from the
/// block's center to its corner texel. Within the block, both direction and solid angle are linearized:
///
///     l(x, y) = direction + x dDirectionDx + y dDirectionDy
///     w(x, y) = weight + x weightGradient.x + y weightGradient.y
///
/// so the flux and its first moments are linear combinations of `moments`, and the covariance of l is
/// J C J^T, where C is the covariance of (x, y) and J = (dDirectionDx, dDirectionDy).
RadianceCluster makeCluster(const BlockMoments& moments, const TexelFrame& frame, glm::vec2 halfExtent) {
    const glm::vec2 weightGradient = frame.weightGradient;
    RadianceCluster cluster{
        .flux = frame.weight * moments.sum + weightGradient.x * moments.x + weightGradient.y * moments.y,
        .meanDirection = frame.direction};
    // Division by a smaller flux could overflow.
    if (averageRgb(cluster.flux) < 1e-30F) {
        return {.meanDirection = frame.direction};
    }
    const glm::vec3 fluxMomentX =
        frame.weight * moments.x + weightGradient.x * moments.xx + weightGradient.y * moments.xy;
    const glm::vec3 fluxMomentY =
        frame.weight * moments.y + weightGradient.x * moments.xy + weightGradient.y * moments.yy;
    const glm::vec2 texelCentroid =
        glm::vec2(averageRgb(fluxMomentX), averageRgb(fluxMomentY)) / averageRgb(cluster.flux);
    for (int channel = 0; channel < 3; ++channel) {
        cluster.channelCentroidOffset[channel] =
            (fluxMomentX[channel] - texelCentroid.x * cluster.flux[channel]) * frame.dDirectionDx +
            (fluxMomentY[channel] - texelCentroid.y * cluster.flux[channel]) * frame.dDirectionDy;
    }

    // The solid angle gradient has a negligible effect on the covariance.
    const float inverseSum = 1 / averageRgb(moments.sum);
    const glm::vec2 unweightedCentroid = inverseSum * glm::vec2(averageRgb(moments.x), averageRgb(moments.y));
    const float xx =
        std::max(inverseSum * averageRgb(moments.xx) - unweightedCentroid.x * unweightedCentroid.x, 0.0F);
    const float yy =
        std::max(inverseSum * averageRgb(moments.yy) - unweightedCentroid.y * unweightedCentroid.y, 0.0F);
    const float xy = inverseSum * averageRgb(moments.xy) - unweightedCentroid.x * unweightedCentroid.y;
    cluster.covariance.addOuterProduct(1, frame.dDirectionDx,
                                       xx * frame.dDirectionDx + 2 * xy * frame.dDirectionDy);
    cluster.covariance.addOuterProduct(yy, frame.dDirectionDy, frame.dDirectionDy);

    const glm::vec3 centroid =
        frame.direction + texelCentroid.x * frame.dDirectionDx + texelCentroid.y * frame.dDirectionDy;
    // Unit vectors satisfy |mean|^2 + trace(covariance) = 1, which gives the length of the mean.
    cluster.meanDirection =
        centroid * std::sqrt((1 - cluster.covariance.getTrace()) / glm::dot(centroid, centroid));
    const glm::vec2 cornerOffset = halfExtent + glm::abs(texelCentroid);
    cluster.radius = glm::length(cornerOffset.x * frame.dDirectionDx + cornerOffset.y * frame.dDirectionDy);
    return cluster;
}

}  // namespace

RadianceCluster mergeClusters(std::span<const RadianceCluster* const> children) {
    RadianceCluster parent;
    for (const RadianceCluster* child : children) {
        parent.flux += child->flux;
        parent.solidAngle += child->solidAngle;
        parent.meanDirection += averageRgb(child->flux) * child->meanDirection;
    }
    if (averageRgb(parent.flux) == 0) {
        parent.meanDirection = children.front()->meanDirection;
        return parent;
    }
    const float inverseFlux = 1 / averageRgb(parent.flux);
    parent.meanDirection *= inverseFlux;
    for (const RadianceCluster* child : children) {
        const float fluxFraction = averageRgb(child->flux) * inverseFlux;
        const glm::vec3 offset = child->meanDirection - parent.meanDirection;
        parent.covariance.diagonal += fluxFraction * child->covariance.diagonal;
        parent.covariance.offDiagonal += fluxFraction * child->covariance.offDiagonal;
        parent.covariance.addOuterProduct(fluxFraction, offset, offset);
        for (int channel = 0; channel < 3; ++channel) {
            parent.channelCentroidOffset[channel] +=
                child->channelCentroidOffset[channel] + child->flux[channel] * offset;
        }
        if (fluxFraction > 0) {
            parent.radius = std::max(parent.radius, glm::length(offset) + child->radius);
        }
    }
    return parent;
}

std::vector<RadianceCluster> computeClusters(const SphericalImageView& view, const TexelRect& rect,
                                             std::uint32_t blockSize) {
    // Process the columns in chunks that fit in the L1 cache.
    const std::uint32_t chunkWidth = std::min(blockSize * std::max(256 / blockSize, 1U), rect.width);
    const std::size_t paddedWidth = (chunkWidth + columnPadding - 1) / columnPadding * columnPadding;
    std::vector<Rgba> storage(4 * paddedWidth);
    const auto getPlane = [&](std::size_t index) {
        return std::span(storage).subspan(index * paddedWidth, paddedWidth);
    };
    const ColumnMoments columns{getPlane(1), getPlane(2), getPlane(3)};

    std::vector<float> rowWeights(rect.height);
    float columnWeight = 0;
    for (std::uint32_t row = 0; row < rect.height; ++row) {
        columnWeight += rowWeights[row] = view.getRowWeight(rect.y + row);
    }

    std::vector<RadianceCluster> clusters;
    clusters.reserve((rect.width + blockSize - 1) / blockSize);
    for (std::uint32_t chunkStart = 0; chunkStart < rect.width; chunkStart += chunkWidth) {
        const std::uint32_t columnCount = std::min(chunkWidth, rect.width - chunkStart);
        std::ranges::fill(storage, Rgba{0, 0, 0, 0});
        for (std::uint32_t row = 0; row < rect.height; ++row) {
            view.image->read(rect.x + chunkStart, rect.y + row, getPlane(0).first(columnCount));
            const float y = static_cast<float>(row) + 0.5F - 0.5F * static_cast<float>(rect.height);
            accumulateColumnMoments(getPlane(0), rowWeights[row], y, columns);
        }
        for (std::uint32_t firstColumn = 0; firstColumn < columnCount; firstColumn += blockSize) {
            const std::uint32_t width = std::min(blockSize, columnCount - firstColumn);
            const glm::vec2 halfSize = 0.5F * glm::vec2(width, rect.height);
            const TexelFrame frame =
                view.computeFrame(glm::vec2(rect.x + chunkStart + firstColumn, rect.y) + halfSize);
            clusters.push_back(
                makeCluster(computeBlockMoments(columns, firstColumn, width), frame, halfSize - 0.5F));
            clusters.back().solidAngle = frame.weight * columnWeight * static_cast<float>(width);
        }
    }
    return clusters;
}

}  // namespace skylume
