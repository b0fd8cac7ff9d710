#include "render/sky/path_tracer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <numbers>
#include <random>
#include <vector>

namespace skylume::test {
namespace {

using glm::dvec3;
using std::numbers::pi;

constexpr int cellsPerRay = 14;
constexpr double narrowLobeWeight = 0.14;
constexpr double narrowLobeAnisotropy = 0.92;

double evaluateHenyeyGreenstein(double cosine, double g) {
    const double base = 1 + g * g - 2 * g * cosine;
    return (1 - g * g) / (4 * pi * base * std::sqrt(base));
}

/// The medium of a ReferenceSky. Positions are relative to the planet's centre.
class ReferenceMedium {
public:
    explicit ReferenceMedium(const ReferenceSky& sky)
        : sky_(sky), topHeight_(12.5 * std::max(sky.rayleighScaleHeight, sky.mieScaleHeight)) {
        const double stratospherePeak =
            0.022 * std::min(sky.aerosolScale, 3 * sky.rayleighScattering.g / sky.mieExtinction.g);
        for (std::size_t i = 0; i <= intervalCount + 1; ++i) {
            const double height = topHeight_ * static_cast<double>(i) / intervalCount;
            const double scaledHeight = height / sky.rayleighScaleHeight;
            const double stratosphere =
                stratospherePeak * std::exp(-std::pow((scaledHeight - 1.9) / 0.65, 2));
            densities_.emplace_back(std::exp(scaledHeight < 2 ? -scaledHeight : 0.4 - 1.2 * scaledHeight),
                                    sky.aerosolScale * std::exp(-height / sky.mieScaleHeight) + stratosphere,
                                    std::max(1 - std::abs(scaledHeight - 3.125) / 1.875, 0.0));
        }
    }

    [[nodiscard]] const ReferenceSky& getSky() const { return sky_; }
    [[nodiscard]] double getTopRadius() const { return sky_.planetRadius + topHeight_; }

    /// Rayleigh, Mie and ozone.
    [[nodiscard]] dvec3 sampleDensities(double radius) const {
        const double position =
            std::clamp((radius - sky_.planetRadius) / topHeight_, 0.0, 1.0) * intervalCount;
        const auto index = static_cast<int>(position);
        return densities_[index] + (densities_[index + 1] - densities_[index]) * (position - index);
    }

    [[nodiscard]] dvec3 computeExtinction(dvec3 densities) const {
        return densities.x * sky_.rayleighScattering + densities.y * sky_.mieExtinction +
               densities.z * sky_.ozoneAbsorption;
    }

    [[nodiscard]] dvec3 evaluateMiePhase(double cosine) const {
        const dvec3 g = sky_.mieAnisotropy;
        return (1 - narrowLobeWeight) * dvec3(evaluateHenyeyGreenstein(cosine, g.r),
                                              evaluateHenyeyGreenstein(cosine, g.g),
                                              evaluateHenyeyGreenstein(cosine, g.b)) +
               narrowLobeWeight * evaluateHenyeyGreenstein(cosine, narrowLobeAnisotropy);
    }

    [[nodiscard]] dvec3 evaluateScattering(dvec3 densities, double cosine) const {
        return densities.x * sky_.rayleighScattering * (3 * (1 + cosine * cosine) / (16 * pi)) +
               densities.y * sky_.mieExtinction * sky_.mieAlbedo * evaluateMiePhase(cosine);
    }

private:
    /// The density profiles are tabulated for speed, every 25 m on Earth.
    static constexpr std::size_t intervalCount = 4000;

    const ReferenceSky& sky_;
    double topHeight_;
    std::vector<dvec3> densities_;
};

/// The part of a ray in the atmosphere, split into cells that are shortest at its lowest point.
class RaySegment {
public:
    RaySegment(const ReferenceMedium& medium, dvec3 origin, dvec3 direction)
        : medium_(medium),
          tClosest_(-glm::dot(origin, direction)),
          closestRadiusSquared_(glm::dot(origin, origin) - tClosest_ * tClosest_) {
        const auto computeHalfChord = [this](double radius) {
            return std::sqrt(std::max(radius * radius - closestRadiusSquared_, 0.0));
        };
        const double groundHalfChord = computeHalfChord(medium.getSky().planetRadius);
        const double topHalfChord = computeHalfChord(medium.getTopRadius());
        hitsGround_ = tClosest_ > 0 && groundHalfChord > 0;
        const double start = std::max(tClosest_ - topHalfChord, 0.0);
        const double end = std::max(tClosest_ + (hitsGround_ ? -groundHalfChord : topHalfChord), start);
        tLowest_ = std::clamp(tClosest_, start, end);
        firstRoot_ = -std::sqrt(tLowest_ - start);
        rootStep_ = (std::sqrt(end - tLowest_) - firstRoot_) / cellsPerRay;
    }

    [[nodiscard]] bool hitsGround() const { return hitsGround_; }

    [[nodiscard]] double getCellBoundary(int cell) const {
        const double root = firstRoot_ + rootStep_ * cell;
        return tLowest_ + root * std::abs(root);
    }

    /// Two-point Gauss-Legendre quadrature.
    [[nodiscard]] dvec3 integrateDensities(double start, double end) const {
        const double halfWidth = (end - start) / 2;
        const auto sampleNode = [&](double node) {
            const double offset = start + halfWidth * (1 + node) - tClosest_;
            return medium_.sampleDensities(std::sqrt(closestRadiusSquared_ + offset * offset));
        };
        return (sampleNode(-std::numbers::inv_sqrt3) + sampleNode(std::numbers::inv_sqrt3)) * halfWidth;
    }

private:
    const ReferenceMedium& medium_;
    double tClosest_;
    double closestRadiusSquared_;
    bool hitsGround_ = false;
    double tLowest_ = 0;
    double firstRoot_ = 0;
    double rootStep_ = 0;
};

dvec3 traceSunTransmittance(const ReferenceMedium& medium, dvec3 point) {
    const RaySegment segment(medium, point, medium.getSky().sunDirection);
    if (segment.hitsGround()) {
        return dvec3(0);
    }
    dvec3 columns(0);
    for (int cell = 0; cell < cellsPerRay; ++cell) {
        columns +=
            segment.integrateDensities(segment.getCellBoundary(cell), segment.getCellBoundary(cell + 1));
    }
    return glm::exp(-medium.computeExtinction(columns));
}

dvec3 getObserverPosition(const ReferenceSky& sky) {
    return {0, sky.planetRadius + sky.altitude, 0};
}

class PathSampler {
public:
    PathSampler(const ReferenceMedium& medium, std::mt19937& random, int pathIndex)
        : medium_(medium), sky_(medium.getSky()), random_(random), pathIndex_(pathIndex) {}

    /// `firstSample`, in [0, 1), selects the first event, so that the caller can stratify it. Paths end by
    /// Russian roulette.
    dvec3 tracePath(dvec3 direction, double firstSample) {
        direction_ = direction;
        for (double eventSample = firstSample;; eventSample = sampleUniform()) {
            sampleNextEvent(eventSample);
            const double survivalProbability =
                std::min(8 * std::max({throughput_.x, throughput_.y, throughput_.z}), 1.0);
            if (sampleUniform() >= survivalProbability) {
                return pi * radiance_;
            }
            throughput_ /= survivalProbability;
        }
    }

private:
    /// The first dimensions are a Kronecker sequence, which converges faster than random numbers.
    double sampleUniform() {
        constexpr std::array<double, 8> primes{2, 3, 5, 7, 11, 13, 17, 19};
        if (dimension_ < primes.size()) {
            return glm::fract((pathIndex_ + 0.5) * std::sqrt(primes[dimension_++]));
        }
        return static_cast<double>(random_()) / 4294967296.0;
    }

    /// In twilight, most light comes from the thin air above the planet's shadow.
    [[nodiscard]] double estimateImportance(dvec3 point) const {
        const double projection = glm::dot(point, sky_.sunDirection);
        const double shadowRadius = sky_.planetRadius + sky_.rayleighScaleHeight;
        const bool isShadowed =
            projection < 0 && glm::dot(point, point) - projection * projection < shadowRadius * shadowRadius;
        return isShadowed ? 0.1 : 1;
    }

    /// Importance samples a scattering event or the ground by its estimated contribution.
    void sampleNextEvent(double eventSample) {
        const RaySegment segment(medium_, position_, direction_);
        std::array<dvec3, cellsPerRay + 1> opticalDepths{};
        std::array<double, cellsPerRay + 2> cdf{};
        dvec3 transmittance(1);
        for (int cell = 0; cell < cellsPerRay; ++cell) {
            const dvec3 columns =
                segment.integrateDensities(segment.getCellBoundary(cell), segment.getCellBoundary(cell + 1));
            opticalDepths[cell + 1] = opticalDepths[cell] + medium_.computeExtinction(columns);
            const dvec3 nextTransmittance = glm::exp(-opticalDepths[cell + 1]);
            cdf[cell + 1] = cdf[cell] + glm::dot(throughput_, transmittance - nextTransmittance) *
                                            estimateImportance(
                                                position_ + direction_ * segment.getCellBoundary(cell + 1));
            transmittance = nextTransmittance;
        }
        const dvec3 groundThroughput = segment.hitsGround() ? transmittance * sky_.groundAlbedo : dvec3(0);
        cdf.back() = cdf[cellsPerRay] +
                     glm::dot(throughput_, groundThroughput) *
                         estimateImportance(position_ + direction_ * segment.getCellBoundary(cellsPerRay)) +
                     1e-30;

        int cell = 0;
        while (cell < cellsPerRay && cdf[cell + 1] <= eventSample * cdf.back()) {
            ++cell;
        }
        const double cellWeight = std::max(cdf[cell + 1] - cdf[cell], 1e-30);
        throughput_ *= cdf.back() / cellWeight;
        const double start = segment.getCellBoundary(cell);
        if (cell == cellsPerRay) {
            throughput_ *= groundThroughput;
            position_ = glm::normalize(position_ + direction_ * start) * (sky_.planetRadius + 1e-6);
            return scatterAtGround();
        }
        const double width = segment.getCellBoundary(cell + 1) - start;
        const double t = start + width * (eventSample * cdf.back() - cdf[cell]) / cellWeight;
        throughput_ *=
            glm::exp(-opticalDepths[cell] - medium_.computeExtinction(segment.integrateDensities(start, t))) *
            width;
        position_ += direction_ * t;
        scatterInMedium();
    }

    void scatterAtGround() {
        const dvec3 normal = glm::normalize(position_);
        radiance_ += throughput_ * traceSunTransmittance(medium_, position_) *
                     std::max(glm::dot(normal, sky_.sunDirection), 0.0) / pi;
        direction_ = sampleCone(normal, std::sqrt(sampleUniform()));
    }

    /// Next event estimation, then a direction from a mixture of the uniform sphere, the Mie phase function
    /// and the same lobes around the sun.
    void scatterInMedium() {
        const dvec3 densities = medium_.sampleDensities(glm::length(position_));
        radiance_ += throughput_ * traceSunTransmittance(medium_, position_) *
                     medium_.evaluateScattering(densities, glm::dot(direction_, sky_.sunDirection));

        const double sunLobeProbability = 0.2;
        const double mie = densities.y * sky_.mieExtinction.g;
        const double mieLobeProbability = 0.7 * mie / (mie + densities.x * sky_.rayleighScattering.g + 1e-30);
        const double lobeSample = sampleUniform() - sunLobeProbability;
        double nextCosine =
            2 * (lobeSample - mieLobeProbability) / (1 - sunLobeProbability - mieLobeProbability) - 1;
        if (lobeSample < mieLobeProbability) {
            nextCosine = sampleMieCosine(lobeSample < 0 ? -lobeSample / sunLobeProbability
                                                        : lobeSample / mieLobeProbability);
        }
        const dvec3 nextDirection = sampleCone(lobeSample < 0 ? sky_.sunDirection : direction_, nextCosine);
        const double cosine = glm::dot(nextDirection, direction_);
        const double pdf =
            sunLobeProbability * medium_.evaluateMiePhase(glm::dot(nextDirection, sky_.sunDirection)).g +
            mieLobeProbability * medium_.evaluateMiePhase(cosine).g +
            (1 - sunLobeProbability - mieLobeProbability) / (4 * pi);
        throughput_ *= medium_.evaluateScattering(densities, cosine) / pdf;
        direction_ = nextDirection;
    }

    /// Picks a Henyey-Greenstein lobe of the green channel and inverts its CDF.
    [[nodiscard]] double sampleMieCosine(double sample) const {
        const bool isNarrow = sample < narrowLobeWeight;
        const double g = isNarrow ? narrowLobeAnisotropy : std::max(sky_.mieAnisotropy.g, 1e-4);
        sample = isNarrow ? sample / narrowLobeWeight : (sample - narrowLobeWeight) / (1 - narrowLobeWeight);
        const double root = (1 - g * g) / (1 - g + 2 * g * sample);
        return (1 + g * g - root * root) / (2 * g);
    }

    dvec3 sampleCone(dvec3 axis, double cosine) {
        const dvec3 tangent =
            glm::normalize(glm::cross(axis, std::abs(axis.y) < 0.9 ? dvec3(0, 1, 0) : dvec3(1, 0, 0)));
        const double azimuth = 2 * pi * sampleUniform();
        const double sine = std::sqrt(std::max(1 - cosine * cosine, 0.0));
        return axis * cosine +
               (tangent * std::cos(azimuth) + glm::cross(axis, tangent) * std::sin(azimuth)) * sine;
    }

    const ReferenceMedium& medium_;
    const ReferenceSky& sky_;
    std::mt19937& random_;
    int pathIndex_;
    std::size_t dimension_ = 0;
    dvec3 position_ = getObserverPosition(sky_);
    dvec3 direction_{};
    dvec3 throughput_{1};
    dvec3 radiance_{0};
};

}  // namespace

dvec3 ReferenceSky::traceRadiance(dvec3 direction, int pathCount) const {
    const ReferenceMedium medium(*this);
    std::mt19937 random(static_cast<unsigned>(1e6 * (2 + direction.x + direction.y)));
    dvec3 sum(0);
    for (int path = 0; path < pathCount; ++path) {
        sum +=
            PathSampler(medium, random, path).tracePath(glm::normalize(direction), (path + 0.5) / pathCount);
    }
    return sum / static_cast<double>(pathCount);
}

dvec3 ReferenceSky::computeSunTransmittance() const {
    return traceSunTransmittance(ReferenceMedium(*this), getObserverPosition(*this));
}

}  // namespace skylume::test
