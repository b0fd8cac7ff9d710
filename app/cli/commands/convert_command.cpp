#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/sky_output.hpp"

namespace skylume::cli {
namespace {

ExitStatus runConvert(const SkyConversion& arguments, const Context& context) {
    arguments.validateOptions();
    const auto [saved, code] = arguments.convertSkyArgument(context);
    context.printResultWithCode({{"ok", true},
                                 {"layout", getEnumName(saved.layout)},
                                 {"face_size", saved.faceSize},
                                 {"files", makeFileListJson(saved)}},
                                describeSavedSky(saved), code);
    return ExitStatus::success;
}

}  // namespace

Command makeConvertCommand() {
    const auto arguments = std::make_shared<SkyConversion>();
    return {"convert", "Change a sky's layout, size and format",
            "skylume convert sunset.hdr -o sunset.dds --size 512 --mips", arguments->makeOptions(),
            [arguments](const Context& context) { return runConvert(*arguments, context); }};
}

}  // namespace skylume::cli
