#include "core/cubemap/resample/area_filter.hpp"

#include <hwy/cache_control.h>
#include <tbb/enumerable_thread_specific.h>

#include <glm/matrix.hpp>
#include <map>
#include <mutex>
#include <ranges>

#include "base/parallel.hpp"
#include "core/cubemap/resample/footprint_builder.hpp"
#include "core/cubemap/resample/scanline_cache.hpp"
#include "core/cubemap/resample/tile_groups.hpp"
#include "core/image/alpha_weight.hpp"
#include "skylume/limits.hpp"

namespace skylume {
namespace {

/// Copies a tile between an image and one instance slot of an array of packets. The packets are in row-major
/// order of the untransformed tile.
class TileTransfer {
public:
    void gatherTile(ImageStripView view, const TransformedTile& transformed, PixelPacket* packets,
                    std::size_t instance) {
        const auto gatherRow = [&](glm::ivec2 start, PixelPacket* packet, std::ptrdiff_t stride) {
            const Image& image = view.getStrip(start.y);
            // A panorama's tile may wrap around from the last column to the first.
            for (std::span remaining(row_); !remaining.empty(); start.x = 0) {
                const std::size_t count = std::min<std::size_t>(remaining.size(), image.width() - start.x);
                image.read(start.x, view.getRowInStrip(start.y), remaining.first(count));
                remaining = remaining.subspan(count);
            }
            std::ptrdiff_t offset = 0;
            for (const Rgba& pixel : row_) {
                packet[offset].instances[instance] = pixel;
                offset += stride;
            }
        };
        forEachRow(view, transformed, packets, gatherRow);
    }

    /// Returns whether every pixel is opaque.
    bool scatterTile(Image& image, const TransformedTile& transformed, PixelPacket* packets,
                     std::size_t instance) {
        bool isTileOpaque = true;
        const auto scatterRow = [&](glm::ivec2 start, const PixelPacket* packet, std::ptrdiff_t stride) {
            std::ptrdiff_t offset = 0;
            for (Rgba& pixel : row_) {
                pixel = packet[offset].instances[instance];
                // The weights sum to 1 only within rounding error, and alpha 1 must be preserved.
                if (std::abs(pixel.a - 1) < 1e-4F) [[likely]] {
                    pixel.a = 1;
                } else {
                    isTileOpaque = false;
                }
                offset += stride;
            }
            image.write(start.x, start.y, row_);
        };
        forEachRow({{&image, 1}}, transformed, packets, scatterRow);
        return isTileOpaque;
    }

private:
    template <typename Action>
    void forEachRow(ImageStripView view, const TransformedTile& transformed, PixelPacket* packets,
                    Action action) {
        const glm::ivec2 size = transformed.tile.rect.size();
        const PixelStrides strides =
            computePixelStrides(transformed.orientation, glm::abs(transformed.orientation(size)));
        row_.resize(size.x);
        // The rows are too short and their stride too large for the hardware prefetcher.
        constexpr int prefetchRowCount = 6;
        const glm::ivec2 corner = transformed.tile.rect.min;
        const Image& firstStrip = view.getStrip(corner.y);
        const std::size_t pixelBytes = bytesPerPixel(firstStrip.format());
        const std::size_t rowBytes =
            pixelBytes * std::min<std::size_t>(size.x, firstStrip.width() - corner.x);
        for (int y = 0, fetched = 0; y < size.y; ++y) {
            for (; fetched < std::min(y + prefetchRowCount, size.y); ++fetched) {
                const int row = corner.y + fetched;
                const auto* rowStart =
                    &view.getStrip(row).row(view.getRowInStrip(row))[corner.x * pixelBytes];
                for (std::size_t offset = 0; offset < rowBytes + 63; offset += 64) {
                    hwy::Prefetch(rowStart + std::min(offset, rowBytes - 1));
                }
            }
            action(corner + glm::ivec2(0, y), packets + strides.offset + y * strides.strideY,
                   strides.strideX);
        }
    }

    std::vector<Rgba> row_;
};

void transformPackets(std::span<PixelPacket> packets, std::size_t instanceCount,
                      Rgba (*transformPixel)(Rgba)) {
    for (PixelPacket& packet : packets) {
        for (Rgba& pixel : std::span(packet.instances).first(instanceCount)) {
            pixel = transformPixel(pixel);
        }
    }
}

template <typename Source, typename Target>
struct FilterJob {
    Source source;
    Target target;
    std::span<const ImageStripView> sourceViews;
    std::span<Image> targetImages;
    glm::mat3 targetToSource;
};

/// Per-thread filter state and scratch buffers.
template <typename Source, typename Target>
class FilterWorker {
public:
    explicit FilterWorker(const FilterJob<Source, Target>& job)
        : job_(job), footprintBuilder_(job.source, job.target, job.targetToSource) {}

    void filterGroup(const SymmetricTileGroup& group) {
        const TileFilter& filter = footprintBuilder_.buildFilter(group.tile);
        pixels_.resize(std::max<std::size_t>(pixels_.size(), filter.sourcePixelCount));
        sums_.resize(std::max(sums_.size(), filter.tapEnds.size()));
        constexpr auto batchSize = std::tuple_size_v<decltype(PixelPacket::instances)>;
        for (const std::span batch : std::views::chunk(group.instances, batchSize)) {
            PixelPacket* next = pixels_.data();
            for (const ProjectionTile& tile : filter.sourceTiles) {
                for (std::size_t instance = 0; instance < batch.size(); ++instance) {
                    const TransformedTile transformed = job_.source.transformTile(tile, *batch[instance]);
                    transfer_.gatherTile(job_.sourceViews[transformed.tile.imageIndex], transformed, next,
                                         instance);
                }
                next += tile.rect.size().x * tile.rect.size().y;
            }
            sumTaps(pixels_, filter.taps, filter.tapEnds, sums_);
            // The filtered alpha reveals transparency, so an opaque sky needs no test of its source pixels.
            if (!scatterBatch(group.tile, batch)) {
                transformPackets(std::span(pixels_.data(), next), batch.size(), weightByAlpha);
                sumTaps(pixels_, filter.taps, filter.tapEnds, sums_);
                transformPackets(std::span(sums_).first(filter.tapEnds.size()), batch.size(),
                                 normalizeByAlpha);
                scatterBatch(group.tile, batch);
            }
        }
    }

private:
    /// Returns whether every pixel is opaque.
    bool scatterBatch(const ProjectionTile& tile, std::span<const ProjectionSymmetry* const> batch) {
        bool isBatchOpaque = true;
        for (std::size_t instance = 0; instance < batch.size(); ++instance) {
            const TransformedTile transformed = job_.target.transformTile(tile, *batch[instance]);
            isBatchOpaque &= transfer_.scatterTile(job_.targetImages[transformed.tile.imageIndex],
                                                   transformed, sums_.data(), instance);
        }
        return isBatchOpaque;
    }

    const FilterJob<Source, Target>& job_;
    FootprintBuilder<Source, Target> footprintBuilder_;
    TileTransfer transfer_;
    std::vector<PixelPacket> pixels_;
    std::vector<PixelPacket> sums_;
};

/// Filters a job's tile groups in parallel and reports progress.
template <typename Source, typename Target>
class FilterScheduler {
public:
    FilterScheduler(const FilterJob<Source, Target>& job, const Observer& observer)
        : job_(job),
          observer_(observer),
          symmetries_(makeSharedSymmetries(job.source.allowsQuarterYaws() && job.target.allowsQuarterYaws(),
                                           job.targetToSource)),
          workers_([this] { return FilterWorker<Source, Target>(job_); }) {
        // Size the tiles to about 44 source pixels across, so that the working set fits a core's cache.
        const float minification = job.source.getPixelsPerQuadrant() / job.target.getPixelsPerQuadrant();
        groups_ =
            makeTileGroups(job.target, symmetries_, std::clamp(static_cast<int>(44 / minification), 1, 64));
    }

    void filterAll() { filterGroups(groups_); }

    /// Filters the groups in order from the poles to the equator, loading only the scanlines that they read.
    void filterStreamed(ScanlineCache& cache) {
        std::map<std::uint32_t, std::vector<SymmetricTileGroup>> groupsByStrip;
        std::map<std::uint32_t, std::uint32_t> lastStripByFirstRow;
        for (const SymmetricTileGroup& group : groups_) {
            const auto [nearest, farthest] =
                computePolarRowRange(group.tile, job_.target, job_.targetToSource, job_.source.size().y);
            const std::uint32_t strip = farthest >> ScanlineCache::rowBits;
            groupsByStrip[strip].push_back(group);
            lastStripByFirstRow[nearest] = std::max(lastStripByFirstRow[nearest], strip);
        }
        auto firstNeededRow = lastStripByFirstRow.begin();
        for (const auto& [strip, groups] : groupsByStrip) {
            while (firstNeededRow->second < strip) {
                ++firstNeededRow;
            }
            cache.loadRange(firstNeededRow->first, (strip + 1) << ScanlineCache::rowBits);
            filterGroups(groups);
        }
    }

private:
    void filterGroups(std::span<const SymmetricTileGroup> groups) {
        parallelFor(groups.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
            workers_.local().filterGroup(groups[i]);
            const std::lock_guard lock(progressMutex_);
            ++completedCount_;
            if (completedCount_ % 256 == 0 || completedCount_ == groups_.size()) {
                observer_.progress("Resampling",
                                   static_cast<float>(completedCount_) / static_cast<float>(groups_.size()));
            }
        });
    }

    FilterJob<Source, Target> job_;
    const Observer& observer_;
    std::vector<ProjectionSymmetry> symmetries_;
    std::vector<SymmetricTileGroup> groups_;
    tbb::enumerable_thread_specific<FilterWorker<Source, Target>> workers_;
    std::mutex progressMutex_;
    std::size_t completedCount_ = 0;
};

template <typename Action>
void visitProjection(std::span<const Image> images, Action action) {
    if (images.size() == 1) {
        action(EquirectProjection(images[0].extent()));
    } else {
        action(CubeProjection(images[0].width()));
    }
}

std::uint32_t getEquivalentFaceSize(std::span<const Image> images) {
    return images[0].width() / (images.size() == 1 ? 4 : 1);
}

/// Calls `filter` on `target`. The footprint of one pixel must fit in memory, so extreme minification takes
/// two passes through an intermediate size.
void filterInPasses(std::uint32_t sourceFaceSize, std::span<Image> target,
                    const std::function<void(std::span<Image>)>& filter) {
    constexpr std::uint32_t maxMinification = 32;
    const std::uint32_t factor = sourceFaceSize / getEquivalentFaceSize(target) / maxMinification;
    if (factor <= 1) {
        filter(target);
        return;
    }
    std::vector<Image> intermediate;
    for (const Image& image : target) {
        intermediate.emplace_back(Extent{factor * image.width(), factor * image.height()},
                                  PixelFormat::rgba32f);
    }
    filter(intermediate);
    applyAreaFilter(intermediate, target, {}, {});
}

}  // namespace

std::uint32_t getDefaultFaceSize(Extent panorama) {
    return std::clamp(panorama.width / 4, 1U, limits::faceSize);
}

void applyAreaFilter(std::span<const Image> source, std::span<Image> target, SkyRotation rotation,
                     const Observer& observer) {
    const glm::mat3 targetToSource = glm::transpose(normalizeRotation(rotation).toMatrix());
    std::vector<ImageStripView> views;
    for (const Image& image : source) {
        views.push_back({{&image, 1}});
    }
    filterInPasses(getEquivalentFaceSize(source), target, [&](std::span<Image> images) {
        visitProjection(source, [&](const auto& sourceProjection) {
            visitProjection(images, [&](const auto& targetProjection) {
                FilterScheduler(FilterJob{sourceProjection, targetProjection, views, images, targetToSource},
                                observer)
                    .filterAll();
            });
        });
    });
}

void applyAreaFilter(const StreamedImage& source, std::span<Image> target, SkyRotation rotation,
                     const Observer& observer) {
    const glm::mat3 targetToSource = glm::transpose(normalizeRotation(rotation).toMatrix());
    ScanlineCache cache(source);
    const std::array views{cache.getView()};
    filterInPasses(source.extent.width / 4, target, [&](std::span<Image> images) {
        visitProjection(images, [&](const auto& targetProjection) {
            FilterScheduler(
                FilterJob{EquirectProjection(source.extent), targetProjection, views, images, targetToSource},
                observer)
                .filterStreamed(cache);
        });
    });
}

}  // namespace skylume
