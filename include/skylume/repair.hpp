#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "skylume/sky_io.hpp"

namespace skylume {

enum class FaultKind : std::uint8_t {
    // Arrangement faults, which `repair` corrects.
    turned,
    mirrored,
    misplaced,
    // Faults that `repair` does not correct.
    undecided,  ///< Edges are discontinuous, and the pixels do not determine the arrangement.
    seam,       ///< A discontinuous edge in the image content: no other arrangement is better.
    line,       ///< A sharp line across the interior of a face.
    nan,
    infinite,
    negative,
    clipped,  ///< Pixels at the maximum of a floating-point format.
};

/// The enumerator's name, as in the JSON output.
[[nodiscard]] std::string_view faultKindName(FaultKind kind);

struct Fault {
    FaultKind kind;
    std::optional<Face> face;
    std::string text;  ///< For example "+Y is rotated 90 degrees clockwise".
};

struct EdgeCheck {
    Face first, second;
    /// The mean color difference across the edge, relative to that one texel inside. About 1 if continuous.
    float ratio = 0;
    bool broken = false;
};

/// A sharp discontinuity along a column or row. Short ones are common in image content and are not faults.
struct InnerLine {
    Face face;
    bool vertical = true;
    float position = 0;      ///< 0 at the face's left or top edge, 1 at the opposite edge.
    float from = 0, to = 0;  ///< The extent along the line, 0 to 1.
    float step = 0;          ///< The mean color difference across it, in about 1/255 of white.
};

/// The correct image for a face: that of `source`, mirrored left to right if `mirrored`, then rotated
/// clockwise by `quarterTurns` (0 to 3) times 90 degrees.
struct FaceRepair {
    Face source;
    int quarterTurns = 0;
    bool mirrored = false;
};

struct SkyCheck {
    enum class Verdict : std::uint8_t {
        keep,       ///< The arrangement needs no change.
        rearrange,  ///< `repairs` is the likeliest change that makes the edges continuous.
        undecided,
    };

    std::uint32_t faceSize = 0;
    std::array<EdgeCheck, 12> edges{};
    float seamRatio = 0;  ///< The maximum `EdgeCheck::ratio`.
    std::vector<Fault> faults;
    std::vector<std::string> remarks;  ///< Observations that are not faults.
    std::vector<InnerLine> lines;      ///< The longest line of each face that has one.
    std::uint64_t clippedPixels = 0;

    Verdict verdict = Verdict::keep;
    std::array<FaceRepair, 6> repairs{};  ///< In face order.
    float repairedSeamRatio = 0;          ///< `seamRatio` after `repair`.
    /// The factor, 1 to 4.5, by which the repair is better than the best visibly different arrangement,
    /// including the same sky with another face up and its mirror image. See `getConfidence`.
    float lead = 1;
    float upLead = 1;          ///< `lead` over only the same sky with another face up.
    float handednessLead = 1;  ///< `lead` over only the mirror image.

    [[nodiscard]] bool ok() const { return faults.empty(); }
};

enum class Confidence : std::uint8_t {
    low,  ///< The alternative is about as likely.
    moderate,
    high,
};

/// Classifies a lead of `SkyCheck`: low below 1.35, high above 3.
[[nodiscard]] Confidence getConfidence(float lead);

/// The enumerator's name, as in the JSON output.
[[nodiscard]] std::string_view getConfidenceName(Confidence confidence);

/// Measures the seams of mip level 0 and searches all arrangements of the faces. Faults are returned, not
/// thrown; throws Error only if memory runs out.
[[nodiscard]] SkyCheck checkSky(const Cubemap& sky);

/// Also uses the file metadata: the replaced values, a synthesized bottom face and uninformative file names.
[[nodiscard]] SkyCheck checkSky(const StoredSky& sky);

/// Applies `check.repairs` losslessly to every mip level if `check.verdict` is `rearrange`. `check` must be
/// the result of `checkSky(sky)`.
void repair(Cubemap& sky, const SkyCheck& check);
void repair(StoredSky& sky, const SkyCheck& check);

/// Makes `check.repairs` also mirror the whole cubemap along X, for a sky whose text would read backwards.
/// A verdict of `keep` becomes `rearrange`; `undecided` stays.
void mirrorRepairs(SkyCheck& check);

/// One sentence, in face order, for each face that `check.repairs` moves or reorients.
[[nodiscard]] std::vector<std::string> describeRepairs(const SkyCheck& check);

/// Renders `sky` as a 1024x768 sRGB cross, marking the broken edges of `check` in red, the continuous edges
/// in green and the line faults in yellow.
[[nodiscard]] Image checkPicture(const StoredSky& sky, const SkyCheck& check);

}  // namespace skylume
