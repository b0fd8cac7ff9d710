#include "cli/parser.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "cli/usage_errors.hpp"
#include "io/files/paths.hpp"

namespace skylume::cli {
namespace {

constexpr const char* overviewFooter = R"(Examples:
  skylume render sunset -o sunset.png
  skylume convert sky.hdr -o sky.dds --mips
  skylume fix faces/ -o sky.dds
  skylume bake sky.hdr -o site --target three --page

`skylume COMMAND --help` lists a command's options.)";

template <typename Number>
Number parseNumberArgument(std::string_view text, const Option& option) {
    const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
    Number value{};
    const char* last = std::to_address(digits.end());
    const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, value);
    if (error != std::errc() || end != last || !std::isfinite(static_cast<double>(value))) {
        const char* expected = std::is_integral_v<Number> ? "a non-negative integer" : "a finite number";
        throw Error(describeInvalidValue(option, expected, text));
    }
    return value;
}

/// Visitor of Option::target that registers the option with CLI11.
struct OptionRegistrar {
    CLI::App& app;
    const Option& option;

    [[nodiscard]] CLI::Option* addValueOption(const std::string& valueName,
                                              const std::function<void(const std::string&)>& setValue) const {
        return app.add_option_function<std::string>(option.name, setValue, option.help)
            ->type_name(option.isPositional() ? "" : valueName);
    }

    CLI::Option* operator()(bool* target) const { return app.add_flag(option.name, *target, option.help); }
    template <typename Target>
    CLI::Option* operator()(Target* target) const {
        return addValueOption("TEXT", [target](const std::string& text) { *target = text; });
    }
    CLI::Option* operator()(std::filesystem::path* target) const {
        return addValueOption("PATH", [target](const std::string& text) { *target = toPath(text); });
    }
    CLI::Option* operator()(std::optional<std::filesystem::path>* target) const {
        return addValueOption("PATH", [target](const std::string& text) { *target = toPath(text); });
    }
    template <typename Number>
        requires std::is_arithmetic_v<Number>
    CLI::Option* operator()(std::optional<Number>* target) const {
        return addValueOption("N", [target, optionCopy = option](const std::string& text) {
            *target = parseNumberArgument<Number>(text, optionCopy);
        });
    }
    CLI::Option* operator()(std::vector<std::string>* target) const {
        // A repeated option takes one value per occurrence, so that it cannot consume a positional argument.
        const auto appendValues = [target](const std::vector<std::string>& values) {
            target->insert(target->end(), values.begin(), values.end());
        };
        return app.add_option_function<std::vector<std::string>>(option.name, appendValues, option.help)
            ->type_name(option.isPositional() ? "" : "KEY=VALUE")
            ->allow_extra_args(option.isPositional());
    }
    CLI::Option* operator()(const EnumChoice& choice) const {
        return addValueOption(
            joinStrings(choice.names, "|"), [choice, optionCopy = option](const std::string& text) {
                if (!std::ranges::contains(choice.names, toLowerCase(text))) {
                    fail("{}", describeInvalidValue(optionCopy, "one of " + joinStrings(choice.names), text));
                }
                choice.setValue(toLowerCase(text));
            });
    }
};

void registerOptions(CLI::App& app, const Options& options) {
    for (const Option& option : options) {
        std::visit(OptionRegistrar{app, option}, option.target)->required(option.required);
    }
}

/// Newer releases of CLI11 wrap help text, which would split the example commands.
template <typename Formatter>
void disableHelpWrapping(Formatter& formatter) {
    if constexpr (requires { formatter.enable_footer_formatting(false); }) {
        formatter.enable_footer_formatting(false);
        formatter.right_column_width(1000);
    }
}

const Command* findSelectedCommand(const CLI::App& app, std::span<const Command> commands) {
    const auto selected = std::ranges::find_if(
        commands, [&app](const Command& command) { return app.got_subcommand(command.name); });
    return selected == commands.end() ? nullptr : &*selected;
}

/// Describes a parse error. Unrecognised arguments take priority, because they often cause a required one to
/// be missing.
std::string describeParseError(const CLI::App& app, const Command& command, const Options& options,
                               const CLI::ParseError& error) {
    if (std::vector<std::string> unparsed = app.remaining(true);
        std::erase(unparsed, "--"), !unparsed.empty()) {
        return describeUnexpectedArguments(command.name, options, unparsed);
    }
    const CLI::App& parser = *app.get_subcommand(command.name);
    for (const Option& option : options) {
        const std::string name = option.getSpellings().back();
        if (dynamic_cast<const CLI::ArgumentMismatch*>(&error) != nullptr &&
            std::string_view(error.what()).starts_with(name + ":")) {
            return describeWrongValueCount(option);
        }
        if (dynamic_cast<const CLI::RequiredError*>(&error) != nullptr && option.required &&
            parser.count(name) == 0) {
            return describeMissingOption(command.name, option);
        }
    }
    return error.what();
}

}  // namespace

const Command* parseArguments(std::span<const std::string> arguments, std::span<const Command> commands,
                              Context& context) {
    CLI::App app("Sky and lighting for games", "skylume");
    app.set_version_flag("--version", "skylume " SKYLUME_VERSION);
    app.footer(overviewFooter);
    disableHelpWrapping(*app.get_formatter());
    app.require_subcommand(0, 1);
    registerOptions(app, makeSharedOptions(context, SharedOptionLevel::scenes));
    for (const Command& command : commands) {
        CLI::App* parser = app.add_subcommand(command.name, command.summary);
        registerOptions(*parser->footer("Example: " + command.example), getCommandOptions(command, context));
    }

    std::vector<std::string> reversed(arguments.rbegin(), arguments.rend());
    if (!reversed.empty() && reversed.back() == "help") {
        reversed.back() = "--help";
    }
    try {
        app.parse(reversed);
    } catch (const CLI::Success& request) {
        app.exit(request, context.console.out, context.console.err);
        return nullptr;
    } catch (const CLI::ParseError& error) {
        if (const Command* command = findSelectedCommand(app, commands)) {
            fail("{}\nExample: {}",
                 describeParseError(app, *command, getCommandOptions(*command, context), error),
                 command->example);
        }
        throw Error(app.remaining().empty() ? error.what()
                                            : describeUnknownCommand(app.remaining()[0], commands));
    }

    const Command* command = findSelectedCommand(app, commands);
    if (command == nullptr) {
        fail("missing command\n\n{}", app.help());
    }
    if (command->sharedOptionLevel != SharedOptionLevel::scenes && !context.overrides.empty()) {
        fail("{} reads no scene, so --set does not apply", command->name);
    }
    for (const auto& [name, level] : {std::pair("--threads", SharedOptionLevel::threads),
                                      std::pair("--backend", SharedOptionLevel::device)}) {
        if (app.count(name) > 0 && command->sharedOptionLevel < level) {
            fail("{} has no option {}", command->name, name);
        }
    }
    return command;
}

}  // namespace skylume::cli
