#include <algorithm>
#include <atomic>
#include <cmath>
#include <glm/matrix.hpp>
#include <optional>
#include <ranges>
#include <utility>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "core/cubemap/face_completion.hpp"
#include "core/ibl/prefiltered_chain.hpp"
#include "core/image/pixel_format.hpp"
#include "core/image/value_range.hpp"
#include "core/repair/arrangement_solver.hpp"
#include "core/repair/line_detection.hpp"
#include "core/repair/object_outline.hpp"
#include "core/repair/symmetry_selection.hpp"
#include "core/repair/up_estimation.hpp"
#include "skylume/resample.hpp"

namespace skylume {
namespace {

using Verdict = SkyCheck::Verdict;

/// The fault of the image that `repair` moves to `targetFace`.
Fault makeArrangementFault(Face targetFace, const Arrangement& repair) {
    const auto [face, correction] = repair.at(getFaceIndex(targetFace));
    const std::string_view state = describeOrientation(correction.getInverse());
    if (face == targetFace) {
        return {correction.mirrored ? FaultKind::mirrored : FaultKind::turned, face,
                formatText("{} is {}", faceName(face), state)};
    }
    const bool swapped = repair.at(getFaceIndex(face)).source == targetFace;
    std::string text = swapped
                           ? formatText("{} is swapped with {}", faceName(face), faceName(targetFace))
                           : formatText("{} contains the image of {}", faceName(face), faceName(targetFace));
    return {FaultKind::misplaced, face,
            correction == Orientation{} ? text : formatText("{}, {}", text, state)};
}

Fault makeUndecidedFault(std::span<const CubeEdge> broken) {
    for (const Face face : allFaces) {
        const auto touchesFace = [&](const CubeEdge& edge) {
            return edge.first.face == face || edge.second.face == face;
        };
        if (broken.size() == 4 && std::ranges::all_of(broken, touchesFace)) {
            return {FaultKind::undecided, face,
                    formatText("{} matches no adjacent face in any orientation; it may be from another sky",
                               faceName(face))};
        }
    }
    return {
        FaultKind::undecided,
        {},
        broken.empty()
            ? "the edges are too similar to determine the arrangement of the faces"
            : formatText(
                  "{} of the 12 edges are discontinuous, and no arrangement of the faces is clearly the best",
                  broken.size())};
}

void setRepairs(SkyCheck& check, const Arrangement& repair) {
    std::ranges::transform(repair, check.repairs.begin(), [](Placement placement) {
        return FaceRepair{placement.source, placement.orientation.quarterTurns,
                          placement.orientation.mirrored};
    });
}

void addOrientationRemarks(SkyCheck& check) {
    if (getConfidence(check.upLead) == Confidence::low) {
        check.remarks.emplace_back(
            "cannot tell which way is up; if the repaired sky is not upright, add --pitch or --roll to "
            "`fix`");
    }
    if (getConfidence(check.handednessLead) == Confidence::low) {
        check.remarks.emplace_back(
            "cannot tell the sky from its mirror image; if the repaired sky is mirrored, add --mirror to "
            "`fix`");
    }
}

/// Not a fault: a view from orbit has the cues of an inverted landscape, and a Z-up sky is intended.
void addUpRemark(SkyCheck& check, const FaceFeatures& features) {
    constexpr float minLogLikelihoodRatio = 4;
    const std::array logLikelihoods = estimateUpLogLikelihoods(features.thumbnails);
    if (logLikelihoods[getFaceIndex(Face::py)] < -minLogLikelihoodRatio) {
        const Face up = allFaces.at(std::ranges::max_element(logLikelihoods) - logLikelihoods.begin());
        check.remarks.push_back(formatText(
            "the image suggests that {} is up instead of +Y; --pitch and --roll rotate a sky", faceName(up)));
    }
}

void addSolution(SkyCheck& check, const ArrangementSolution& solution, const FaceFeatures& features,
                 const SeamTable& seams) {
    const Arrangement& repair = solution.arrangement;
    check.verdict = solution.verdict;
    check.lead = solution.lead;
    check.upLead = solution.upLead;
    check.handednessLead = solution.handednessLead;
    setRepairs(check, repair);
    for (const Face face : allFaces) {
        if (repair.at(getFaceIndex(face)) != Placement{face}) {
            check.faults.push_back(makeArrangementFault(face, repair));
        }
    }
    std::ranges::sort(check.faults, {}, &Fault::face);
    std::vector<CubeEdge> broken;
    for (const auto [edge, edgeCheck] : std::views::zip(getCubeEdges(), check.edges)) {
        const SeamMetrics& repairedSeam = seams.getSeam(edge, repair);
        // Mark the edges that the repair improves, even where high-frequency content masks the seam.
        edgeCheck.broken |= seams.getSeam(edge, identityArrangement).cost > repairedSeam.cost + 0.3F;
        check.repairedSeamRatio = std::max(check.repairedSeamRatio, repairedSeam.ratio);
        if (isEdgeBroken(edge, repair, features, seams)) {
            if (solution.verdict == Verdict::undecided || !isObjectOutline(edge, repair, features, seams)) {
                broken.push_back(edge);
            } else if (solution.verdict == Verdict::keep) {
                edgeCheck.broken = false;
            }
        }
    }
    if (solution.verdict == Verdict::undecided) {
        check.faults.push_back(makeUndecidedFault(broken));
        return;
    }
    for (const CubeEdge& edge : broken) {
        const Face first = repair.at(getFaceIndex(edge.first.face)).source;
        const Face second = repair.at(getFaceIndex(edge.second.face)).source;
        check.faults.push_back(
            {FaultKind::seam, first,
             formatText(
                 "the seam between {} and {} is in the image content; no arrangement of the faces removes it",
                 faceName(first), faceName(second))});
    }
    for (const Face face : solution.ambiguousFaces) {
        check.remarks.push_back(
            formatText("the edges of {} do not determine its orientation", faceName(face)));
    }
}

void addEdgeChecks(SkyCheck& check, const FaceFeatures& features, const SeamTable& seams) {
    bool hasUniformBottom = false;
    std::ranges::transform(getCubeEdges(), check.edges.begin(), [&](const CubeEdge& edge) {
        const SeamMetrics& seam = seams.getSeam(edge, identityArrangement);
        const bool broken = isEdgeBroken(edge, identityArrangement, features, seams);
        hasUniformBottom = hasUniformBottom || broken != seam.isBroken();
        check.seamRatio = std::max(check.seamRatio, seam.ratio);
        return EdgeCheck{edge.first.face, edge.second.face, seam.ratio, broken};
    });
    if (hasUniformBottom) {
        check.remarks.emplace_back(
            "-Y has a uniform color and does not match the side faces, so it suits only a scene with a "
            "ground");
    }
}

void addLineFaults(SkyCheck& check, const Cubemap& cube, const PerceptualEncoder& encoder,
                   bool fromPanorama) {
    check.lines = findInnerLines(cube, encoder);
    for (const InnerLine& line : check.lines) {
        if (!crossesFace(line)) {
            continue;
        }
        const bool isWrapSeam =
            fromPanorama && line.face == Face::nz && line.vertical && std::abs(line.position - 0.5F) < 0.02F;
        const float pixel = line.position * static_cast<float>(cube.size());
        check.faults.push_back(
            {FaultKind::line, line.face,
             isWrapSeam
                 ? "a vertical line crosses -Z, where the panorama's left and right edges do not match"
                 : formatText("a line crosses {} at {} {:.0f}; it is in the image content, not on an edge",
                              faceName(line.face), line.vertical ? "column" : "row", pixel)});
    }
}

std::uint64_t countClippedPixels(const Image& image) {
    const float maxValue = getMaxValue(image.format());
    std::atomic<std::uint64_t> count = 0;
    parallelFor(image.height(), getRowsPerTask(image.width()), [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> row(image.width());
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            if (getRowUpperBound(image, y) < maxValue) {
                continue;
            }
            image.read(0, y, row);
            count += std::ranges::count_if(
                row, [&](const Rgba& p) { return std::max({p.r, p.g, p.b}) >= maxValue; });
        }
    });
    return count;
}

/// The negative lobes of a Lanczos filter reach 22% of the peak, which reading has lowered by up to a half.
bool isRinging(float minValue, std::span<const Image> images) {
    return std::ranges::any_of(images, [&](const Image& image) {
        for (std::uint32_t y = 0; y < image.height(); ++y) {
            if (-minValue < 0.5F * getRowUpperBound(image, y)) {
                return true;
            }
        }
        return false;
    });
}

void addClippingFaults(SkyCheck& check, std::span<const Image> images) {
    for (const Image& image : images) {
        check.clippedPixels += countClippedPixels(image);
    }
    const PixelFormat format = images[0].format();
    if (check.clippedPixels > 0 && isHighDynamicRange(format)) {
        check.faults.push_back({FaultKind::clipped,
                                {},
                                formatText("{} pixels are clipped at {:.0f}, the maximum of {}",
                                           check.clippedPixels, getMaxValue(format), getFormatName(format))});
    } else if (check.clippedPixels > 0) {
        const double pixelCount = static_cast<double>(images.size()) * images[0].width() * images[0].height();
        check.remarks.push_back(
            formatText("{} pixels ({:.2f}%) are clipped at white, so their radiance is underestimated",
                       check.clippedPixels, 100 * static_cast<double>(check.clippedPixels) / pixelCount));
    }
}

SkyCheck checkCubemap(const Cubemap& cube, const StoredSky& origin) {
    const bool fromPanorama = origin.layout == SkyLayout::equirect;
    FaceFeatures features = extractFaceFeatures(cube);
    features.namesAreUnordered = origin.namesSayNothing;
    SkyCheck check{.faceSize = cube.size()};
    const PerceptualEncoder encoder(features.borders);
    addEdgeChecks(check, features, SeamTable(features.borders));
    if (origin.bottomIsFilled) {
        features.borders[getFaceIndex(Face::ny)].sides.clear();
    }
    const SeamTable seams(features.borders);
    // Faces resampled from a panorama cannot be misarranged, and a 1x1 face has no interior to compare.
    if (fromPanorama || cube.size() == 1) {
        setRepairs(check, identityArrangement);
        std::ranges::for_each(check.edges, [](EdgeCheck& edge) { edge.broken = false; });
        check.repairedSeamRatio = check.seamRatio;
    } else {
        addSolution(check, solveArrangement(features, seams), features, seams);
    }
    if (check.verdict == Verdict::rearrange) {
        addOrientationRemarks(check);
    } else if (check.verdict == Verdict::keep && !origin.bottomIsFilled) {
        addUpRemark(check, features);
    }
    addLineFaults(check, cube, encoder, fromPanorama);
    return check;
}

Arrangement getRepairArrangement(const SkyCheck& check) {
    Arrangement arrangement;
    std::ranges::transform(check.repairs, arrangement.begin(), [](FaceRepair face) {
        return Placement{face.source, {face.quarterTurns, face.mirrored}};
    });
    return arrangement;
}

/// Returns nullopt unless `arrangement` is a rotation or reflection of the whole cube.
std::optional<IrradiancePolynomial> rearrangePolynomial(const IrradiancePolynomial& polynomial,
                                                        const Arrangement& arrangement) {
    if (!std::ranges::contains(getCubeSymmetries(), arrangement)) {
        return std::nullopt;
    }
    glm::mat3 symmetry(0);
    for (const Face face : {Face::px, Face::py, Face::pz}) {
        const Face source = arrangement.at(getFaceIndex(face)).source;
        symmetry +=
            glm::outerProduct(computeFaceDirection({face, 0, 0}), computeFaceDirection({source, 0, 0}));
    }
    return transformPolynomial(polynomial, symmetry);
}

}  // namespace

std::string_view faultKindName(FaultKind kind) {
    static constexpr std::array<std::string_view, 10> names{"turned",   "mirrored", "misplaced", "undecided",
                                                            "seam",     "line",     "nan",       "infinite",
                                                            "negative", "clipped"};
    return names.at(std::to_underlying(kind));
}

Confidence getConfidence(float lead) {
    const float margin = std::log(lead);
    if (margin < minRepairMargin) {
        return Confidence::low;
    }
    return margin > highConfidenceMargin ? Confidence::high : Confidence::moderate;
}

std::string_view getConfidenceName(Confidence confidence) {
    static constexpr std::array<std::string_view, 3> names{"low", "moderate", "high"};
    return names.at(std::to_underlying(confidence));
}

void mirrorRepairs(SkyCheck& check) {
    if (check.verdict != Verdict::undecided) {
        const glm::mat3 reflection({-1, 0, 0}, {0, 1, 0}, {0, 0, 1});
        setRepairs(check, composeArrangements(getRepairArrangement(check), makeArrangement(reflection)));
        check.verdict = Verdict::rearrange;
    }
}

std::vector<std::string> describeRepairs(const SkyCheck& check) {
    const Arrangement arrangement = getRepairArrangement(check);
    std::vector<std::string> descriptions;
    for (const Face face : allFaces) {
        if (const Placement placement = arrangement.at(getFaceIndex(face)); placement != Placement{face}) {
            descriptions.push_back(formatText("{} now shows the image of {}, {}", faceName(face),
                                              faceName(placement.source),
                                              describeOrientation(placement.orientation)));
        }
    }
    return descriptions;
}

SkyCheck checkSky(const Cubemap& sky) try {
    SkyCheck check = checkCubemap(sky, {});
    addClippingFaults(check, getFaces(sky));
    return check;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to check the sky");
}

SkyCheck checkSky(const StoredSky& sky) try {
    const auto* panorama = std::get_if<Image>(&sky.pixels);
    SkyCheck check = panorama != nullptr ? checkCubemap(toCubemap(*panorama), {.layout = SkyLayout::equirect})
                                         : checkCubemap(std::get<Cubemap>(sky.pixels), sky);
    const std::span<const Image> images =
        panorama != nullptr ? std::span(panorama, 1)
                            : std::span<const Image>(getFaces(std::get<Cubemap>(sky.pixels)));
    for (const auto& [kind, counts] :
         {std::pair(FaultKind::nan, InvalidValueCounts{.nan = sky.nanValues}),
          std::pair(FaultKind::infinite, InvalidValueCounts{.infinite = sky.infiniteValues}),
          std::pair(FaultKind::negative, InvalidValueCounts{.negative = sky.negativeValues})}) {
        const std::string text = formatText("the sky contains {}", formatInvalidValueCounts(counts));
        if (counts.negative > 0 && isRinging(sky.minValue, images)) {
            check.remarks.push_back(text + ", within the ringing of a resampling filter or of compression");
        } else if (counts.getTotal() > 0) {
            check.faults.push_back({kind, {}, text});
        }
    }
    addClippingFaults(check, images);
    return check;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to check the sky");
}

void repair(Cubemap& sky, const SkyCheck& check) try {
    if (check.verdict == Verdict::rearrange) {
        sky = rearrangeFaces(sky, getRepairArrangement(check));
    }
} catch (const std::bad_alloc&) {
    failOutOfMemory("to repair the sky");
}

void repair(StoredSky& sky, const SkyCheck& check) try {
    sky.facesAreUnordered = sky.facesAreUnordered && check.verdict == Verdict::undecided;
    if (check.verdict != Verdict::rearrange) {
        return;
    }
    if (!std::holds_alternative<Cubemap>(sky.pixels)) {
        fail("a panorama has no faces to rearrange or mirror; convert it to a cubemap first");
    }
    auto& cube = std::get<Cubemap>(sky.pixels);
    repair(cube, check);
    if (sky.irradiancePolynomial) {
        sky.irradiancePolynomial =
            rearrangePolynomial(*sky.irradiancePolynomial, getRepairArrangement(check));
    }
    if (sky.files.size() == allFaces.size()) {
        const auto files = sky.files;
        std::ranges::transform(check.repairs, sky.files.begin(),
                               [&](FaceRepair face) { return files[getFaceIndex(face.source)]; });
    }
    if (sky.bottomIsFilled) {
        cube.face(Face::ny) = synthesizeBottomFace(getFaces(cube));
    }
    sky.namesSayNothing = false;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to repair the sky");
}

}  // namespace skylume
