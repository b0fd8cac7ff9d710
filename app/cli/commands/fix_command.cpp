#include <algorithm>
#include <array>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/commands/check_report.hpp"
#include "cli/sky_output.hpp"

namespace skylume::cli {
namespace {

std::string_view describeCertainty(float lead) {
    static constexpr std::array<std::string_view, 3> descriptions{"a guess", "probable", "clear"};
    return descriptions.at(std::to_underlying(getConfidence(lead)));
}

std::string describeRepairOutcome(const SkyCheck& check) {
    if (check.verdict == SkyCheck::Verdict::keep) {
        return "no face needs to move";
    }
    std::string text = formatText(
        "repaired: the worst seam ratio falls to {:.2f}\n  {} confidence: no other arrangement comes within "
        "a factor of {:.1f}",
        check.repairedSeamRatio, getConfidenceName(getConfidence(check.lead)), check.lead);
    if (getConfidence(std::min(check.upLead, check.handednessLead)) != Confidence::high) {
        text += formatText("\n  the up direction is {}, and the handedness is {}",
                           describeCertainty(check.upLead), describeCertainty(check.handednessLead));
    }
    return text;
}

struct FixArguments : SkyConversion {
    bool mirror = false;
};

ExitStatus runFix(const FixArguments& arguments, const Context& context) {
    arguments.validateOptions();
    SkyConversion::Input sky = arguments.loadInput(context);
    const SkyCheck check = checkSky(sky.stored);
    const bool isUnambiguous = check.verdict != SkyCheck::Verdict::undecided;
    Json object = makeCheckJson(arguments.skyName, sky.stored, check);
    object["ok"] = isUnambiguous;
    object["repaired"] = false;
    const auto text = formatCheckHeading(arguments.skyName, sky.stored, check) + formatCheckFindings(check);
    if (!isUnambiguous) {
        context.printResult(object, text + "\n  the face arrangement is ambiguous, so nothing was written");
        return ExitStatus::faultFound;
    }
    if (check.verdict == SkyCheck::Verdict::rearrange) {
        object["seam_ratio_before"] = object["seam_ratio"];
        object["seam_ratio"] = roundForJson(check.repairedSeamRatio);
        object["lead"] = roundForJson(check.lead);
        object["confidence"] = getConfidenceName(getConfidence(check.lead));
        object["up_lead"] = roundForJson(check.upLead);
        object["handedness_lead"] = roundForJson(check.handednessLead);
    }

    // An image file would default to the equirectangular layout, which resamples the faces.
    if (sky.stored.layout == SkyLayout::faces || sky.stored.layout == SkyLayout::cube) {
        sky.stored.layout = SkyLayout::cross;
    }
    SkyCheck applied = check;
    if (arguments.mirror) {
        mirrorRepairs(applied);
    }
    object["repaired"] = applied.verdict == SkyCheck::Verdict::rearrange;
    const bool hadPolynomial = sky.stored.irradiancePolynomial.has_value();
    repair(sky.stored, applied);
    if (hadPolynomial && !sky.stored.irradiancePolynomial) {
        context.printNote(
            "dropped the input's spherical harmonics, because the repair is not a rotation or reflection of "
            "the whole cubemap");
    }
    for (const std::string& description : describeRepairs(applied)) {
        context.printNote(description);
    }
    const auto [saved, code] = arguments.writeSky(std::move(sky), context);
    object["files"] = makeFileListJson(saved);
    context.printResultWithCode(
        object, formatText("{}\n  {}\n{}", text, describeRepairOutcome(check), describeSavedSky(saved)),
        code);
    return ExitStatus::success;
}

}  // namespace

Command makeFixCommand() {
    const auto arguments = std::make_shared<FixArguments>();
    arguments->readOptions.takeMisnamed = true;
    const Options commandOptions{{"--mirror", &arguments->mirror, "Mirror the repaired cubemap along X"}};
    return {"fix", "Repair misplaced, rotated and mirrored faces", "skylume fix skybox/ -o sky.dds --mips",
            concatOptions({arguments->makeOptions(), commandOptions}),
            [arguments](const Context& context) { return runFix(*arguments, context); }};
}

}  // namespace skylume::cli
