#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/commands/check_report.hpp"
#include "cli/sky_argument.hpp"
#include "skylume/image_io.hpp"

namespace skylume::cli {
namespace {

std::string formatCheckReport(const std::string& name, const StoredSky& sky, const SkyCheck& check) {
    std::string text = formatCheckHeading(name, sky, check);
    for (std::size_t i = 0; i < check.edges.size(); ++i) {
        const EdgeCheck& edge = check.edges.at(i);
        text += formatText("{}  {}|{} {:6.2f}{}", i % 4 == 0 ? "\n" : " ", faceName(edge.first),
                           faceName(edge.second), edge.ratio,
                           edge.broken  ? " !"
                           : i % 4 == 3 ? ""
                                        : "  ");
    }
    text += formatCheckFindings(check);
    if (check.verdict == SkyCheck::Verdict::rearrange) {
        text += "\n  `skylume fix` repairs the faces";
    }
    return check.ok() ? text + "\n  ok" : text;
}

struct CheckArguments {
    std::vector<std::string> skies;
    SkyReadOptions readOptions;
    std::optional<std::filesystem::path> outputImage;
};

ExitStatus checkSingleSky(const std::string& name, const CheckArguments& arguments, const Context& context) {
    const StoredSky sky = loadStoredSkyArgument(name, arguments.readOptions, context);
    const SkyCheck check = checkSky(sky);
    if (arguments.outputImage) {
        const auto drawSeams = [&](std::size_t) { return checkPicture(sky, check); };
        writeImages({*arguments.outputImage}, drawSeams, sky.files, context.makeObserver());
    }
    context.printResult(makeCheckJson(name, sky, check), formatCheckReport(name, sky, check));
    return check.ok() ? ExitStatus::success : ExitStatus::faultFound;
}

ExitStatus runCheck(const CheckArguments& arguments, const Context& context) {
    if (arguments.outputImage && arguments.skies.size() > 1) {
        fail("-o requires exactly one SKY, but {} were given", arguments.skies.size());
    }
    ExitStatus worstStatus = ExitStatus::success;
    for (const std::string& name : arguments.skies) {
        try {
            worstStatus = std::max(worstStatus, checkSingleSky(name, arguments, context));
        } catch (const Error& error) {
            // Continue with the remaining skies.
            context.printNote(formatText("skylume: {}", error.what()));
            if (arguments.skies.size() > 1) {
                context.printResult({{"sky", name}, {"ok", false}, {"error", error.what()}}, "");
            }
            worstStatus = ExitStatus::error;
        }
    }
    return worstStatus;
}

}  // namespace

Command makeCheckCommand() {
    const auto arguments = std::make_shared<CheckArguments>();
    const Options commandOptions{{"SKY", &arguments->skies, skyHelp, true},
                                 {"-o,--output", &arguments->outputImage,
                                  "Write an image of the unfolded cubemap with its broken edges marked"}};
    return {"check", "Measure a sky's seams and report its faults", "skylume check skybox/ -o seams.png",
            concatOptions({commandOptions, makeSkyReadOptions(arguments->readOptions)}),
            [arguments](const Context& context) { return runCheck(*arguments, context); }};
}

}  // namespace skylume::cli
