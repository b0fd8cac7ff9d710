// Corrupts correct skies in each of several ways, and counts how many `fix` recovers.
// Usage: bench_repair [--quick] SKY...    A directory that is not a sky stands for its entries.
// --quick runs only the flip of every face and `quickTrialCount` scrambles.

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <iostream>
#include <limits>
#include <map>
#include <random>
#include <string_view>
#include <tuple>

#include "base/text.hpp"
#include "core/repair/arrangement_solver.hpp"
#include "io/files/paths.hpp"
#include "skylume/error.hpp"

namespace {

using namespace skylume;
using Verdict = SkyCheck::Verdict;

constexpr int randomTrialCount = 20;
constexpr int quickTrialCount = 10;

struct OutcomeCounts {
    int total = 0;
    int undecided = 0, missed = 0;
    int continuous = 0;  ///< Correct up to a cube symmetry and the faces that are reported as ambiguous.
    int upright = 0;     ///< Also with the correct face up.
    int unmirrored = 0;  ///< Also with the correct handedness.
    int exact = 0;       ///< Also with the correct yaw.
    int confident = 0, confidentlyWrong = 0;
    int unreportedTilt = 0;  ///< Not upright, without "cannot tell which way is up".

    void operator+=(const OutcomeCounts& other) {
        using Counts = OutcomeCounts;
        for (const auto member : {&Counts::total, &Counts::undecided, &Counts::missed, &Counts::continuous,
                                  &Counts::upright, &Counts::unmirrored, &Counts::exact, &Counts::confident,
                                  &Counts::confidentlyWrong, &Counts::unreportedTilt}) {
            this->*member += other.*member;
        }
    }
    [[nodiscard]] std::string formatSummary() const {
        return formatText(
            "{} trials: {} continuous, {} upright, {} also unmirrored, {} exact; {} undecided, {} missed, {} "
            "with wrong seams; {} not upright and not reported; {} with high confidence, {} of them wrong",
            total, continuous, upright, unmirrored, exact, undecided, missed,
            total - continuous - undecided - missed, unreportedTilt, confident, confidentlyWrong);
    }
};

Arrangement makeCommonFault(Orientation orientation) {
    Arrangement fault = identityArrangement;
    std::ranges::for_each(fault, [&](Placement& placement) { placement.orientation = orientation; });
    return fault;
}

class RepairTrials {
public:
    explicit RepairTrials(const Cubemap& sky) {
        for (const Orientation orientation : allOrientations) {
            featuresByOrientation_.push_back(
                extractFaceFeatures(rearrangeFaces(sky, makeCommonFault(orientation))));
        }
    }

    /// Whether the border of `face` differs by more than 2/255 on average from each of its other
    /// orientations.
    [[nodiscard]] bool hasDetail(Face face) const {
        const PerceptualEncoder encoder(featuresByOrientation_[0].borders);
        const auto getBorderSample = [&](const FaceFeatures& features, int i) {
            return encoder(features.borders.at(getFaceIndex(face)).sides[i % 4].outer.at(i / 4));
        };
        return std::all_of(
            featuresByOrientation_.begin() + 1, featuresByOrientation_.end(), [&](const FaceFeatures& other) {
                float sum = 0;
                for (int i = 0; i < 4 * FaceBorder::sampleCount; ++i) {
                    sum += computeColorDifference(getBorderSample(featuresByOrientation_[0], i),
                                                  getBorderSample(other, i));
                }
                return sum > 2.0F / 255 * 4 * FaceBorder::sampleCount;
            });
    }

    /// Applies `fault`, solves, and compares the result with the original sky.
    OutcomeCounts runTrial(const Arrangement& fault) {
        FaceFeatures features;
        for (std::size_t i = 0; i < fault.size(); ++i) {
            const FaceFeatures& source = featuresByOrientation_.at(fault[i].orientation.getIndex());
            features.borders.at(i) = source.borders.at(getFaceIndex(fault[i].source));
            features.thumbnails.at(i) = source.thumbnails.at(getFaceIndex(fault[i].source));
        }
        const ArrangementSolution solution = solveAndTime(features);
        OutcomeCounts counts{.total = 1};
        if (solution.verdict == Verdict::undecided) {
            counts.undecided = 1;
            return counts;
        }
        const Arrangement result = composeArrangements(fault, solution.arrangement);
        for (const Arrangement& symmetry : getCubeSymmetries()) {
            if (looksEqual(result, symmetry, solution.ambiguousFaces)) {
                const Placement top = symmetry.at(getFaceIndex(Face::py));
                counts.continuous = 1;
                counts.upright |= top.source == Face::py ? 1 : 0;
                counts.unmirrored |= top.source == Face::py && !top.orientation.mirrored ? 1 : 0;
                counts.exact |= symmetry == identityArrangement ? 1 : 0;
            }
        }
        if (solution.verdict == Verdict::keep) {
            counts.missed = 1 - counts.continuous;
        } else if (getConfidence(solution.lead) == Confidence::high) {
            counts.confident = 1;
            counts.confidentlyWrong = 1 - counts.unmirrored;
        }
        const bool reportsTilt =
            solution.verdict == Verdict::rearrange && getConfidence(solution.upLead) == Confidence::low;
        counts.unreportedTilt = reportsTilt ? 0 : counts.continuous - counts.upright;
        return counts;
    }

    double slowestMs = 0;

private:
    /// A new maximum is measured up to three times, because it is usually caused by another process.
    ArrangementSolution solveAndTime(const FaceFeatures& features) {
        ArrangementSolution solution;
        double fastestMs = std::numeric_limits<double>::max();
        for (int attempt = 0; attempt < 3 && fastestMs > slowestMs; ++attempt) {
            const auto start = std::chrono::steady_clock::now();
            solution = solveArrangement(features, SeamTable(features.borders));
            fastestMs = std::min(
                fastestMs,
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        }
        slowestMs = std::max(slowestMs, fastestMs);
        return solution;
    }

    [[nodiscard]] bool looksEqual(const Arrangement& result, const Arrangement& reference,
                                  std::span<const Face> ignoredFaces) {
        const auto& thumbnails = featuresByOrientation_[0].thumbnails;
        return std::ranges::all_of(allFaces, [&](Face face) {
            const Placement actual = result.at(getFaceIndex(face));
            const Placement expected = reference.at(getFaceIndex(face));
            const auto [entry, isNew] =
                similarityCache_.try_emplace({actual.source, actual.orientation.getIndex(), expected.source,
                                              expected.orientation.getIndex()});
            if (isNew) {
                entry->second =
                    thumbnails.at(getFaceIndex(actual.source))
                        .isSimilarTo(actual.orientation, thumbnails.at(getFaceIndex(expected.source)),
                                     expected.orientation);
            }
            return entry->second ||
                   (actual.source == expected.source && std::ranges::contains(ignoredFaces, face));
        });
    }

    std::vector<FaceFeatures> featuresByOrientation_;
    std::map<std::tuple<Face, int, Face, int>, bool> similarityCache_;
};

/// Lists of faults, by the name of their kind.
using FaultLists = std::map<std::string, std::vector<Arrangement>>;

/// Only faces with detail on their borders are tested.
void addSingleFaults(FaultLists& faults, const RepairTrials& trials) {
    std::vector<Face> faces;
    std::ranges::copy_if(allFaces, std::back_inserter(faces),
                         [&](Face face) { return trials.hasDetail(face); });
    for (const Face face : faces) {
        for (const Orientation orientation : std::span(allOrientations).subspan(1)) {
            Arrangement& fault = faults["one face reoriented"].emplace_back(identityArrangement);
            fault.at(getFaceIndex(face)).orientation = orientation;
        }
        for (const Face other : faces) {
            if (other < face) {
                const char* kind =
                    other == Face::py && face == Face::ny ? "top and bottom swapped" : "other swaps";
                Arrangement& fault = faults[kind].emplace_back(identityArrangement);
                std::swap(fault.at(getFaceIndex(face)), fault.at(getFaceIndex(other)));
            }
        }
    }
}

Arrangement makeScramble(std::mt19937& random) {
    Arrangement scramble = identityArrangement;
    std::ranges::shuffle(scramble, random);
    std::ranges::for_each(
        scramble, [&](Placement& placement) { placement.orientation = allOrientations.at(random() % 8); });
    return scramble;
}

FaultLists makeQuickFaults(std::mt19937& random) {
    constexpr Orientation flip{2, true};
    FaultLists faults{{formatText("every face {}", describeOrientation(flip)), {makeCommonFault(flip)}}};
    std::generate_n(std::back_inserter(faults["scramble"]), quickTrialCount,
                    [&] { return makeScramble(random); });
    return faults;
}

FaultLists makeFaults(const RepairTrials& trials, std::mt19937& random) {
    FaultLists faults;
    addSingleFaults(faults, trials);
    for (const Orientation orientation : {Orientation{1}, {2}, {0, true}, {2, true}}) {
        faults[formatText("every face {}", describeOrientation(orientation))] = {
            makeCommonFault(orientation)};
    }
    for (int i = 0; i < randomTrialCount; ++i) {
        std::ranges::shuffle(faults["random order"].emplace_back(identityArrangement), random);
        faults["scramble"].push_back(makeScramble(random));
    }
    return faults;
}

/// Draws a black column across +Z, and returns whether `check` reports it.
bool detectsDrawnLine(Cubemap sky) {
    for (std::uint32_t y = 0; y < sky.size(); ++y) {
        sky.face(Face::pz).setPixel(sky.size() / 3, y, {});
    }
    return std::ranges::any_of(checkSky(sky).faults, [](const Fault& fault) {
        return fault.kind == FaultKind::line && fault.face == Face::pz;
    });
}

std::vector<std::filesystem::path> listSkies(std::span<char*> arguments) {
    std::vector<std::filesystem::path> skies;
    for (const char* argument : arguments) {
        const std::filesystem::path path = toPath(argument);
        try {
            static_cast<void>(readSky(path));
            skies.push_back(path);
        } catch (const Error&) {
            if (!std::filesystem::is_directory(path)) {
                throw;
            }
            skies.insert(skies.end(), std::filesystem::directory_iterator(path), {});
        }
    }
    std::ranges::sort(skies);
    return skies;
}

}  // namespace

int main(int count, char** arguments) try {
    const bool isQuick = count > 1 && std::string_view(arguments[1]) == "--quick";
    const std::vector skies = listSkies(std::span(arguments, count).subspan(isQuick ? 2 : 1));
    std::map<std::string, OutcomeCounts> totals;
    std::mt19937 random(1);
    int flaggedCount = 0;
    int changedCount = 0;
    int lineCount = 0;
    double slowestMs = 0;
    for (const std::filesystem::path& path : skies) {
        const Cubemap sky = loadSky(path);
        const SkyCheck check = checkSky(sky);
        flaggedCount += check.ok() ? 0 : 1;
        changedCount += check.verdict == Verdict::rearrange ? 1 : 0;
        lineCount += detectsDrawnLine(sky.clone()) ? 1 : 0;
        std::cout << toText(path) << '\n';
        for (const Fault& fault : check.faults) {
            std::cout << formatText("  fault: {}\n", fault.text);
        }
        RepairTrials trials(sky);
        for (const auto& [kind, faults] : isQuick ? makeQuickFaults(random) : makeFaults(trials, random)) {
            OutcomeCounts counts;
            std::ranges::for_each(faults,
                                  [&](const Arrangement& fault) { counts += trials.runTrial(fault); });
            std::cout << formatText("  {}: {}\n", kind, counts.formatSummary());
            totals[kind] += counts;
        }
        slowestMs = std::max(slowestMs, trials.slowestMs);
    }
    std::cout << formatText("{} correct skies: {} flagged, {} changed; a drawn line is found in {}\n",
                            skies.size(), flaggedCount, changedCount, lineCount);
    for (const auto& [kind, counts] : totals) {
        std::cout << formatText("{}: {}\n", kind, counts.formatSummary());
    }
    std::cout << formatText("slowest search: {:.1f} ms\n", slowestMs);
    return 0;
} catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
