#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "io/files/output_transaction.hpp"
#include "io/files/paths.hpp"
#include "io/scene/schema.hpp"
#include "skylume/enum_names.hpp"
#include "skylume/model.hpp"
#include "skylume/scene_io.hpp"

namespace skylume::keys {
namespace {

std::string quoteTomlString(std::string_view text) {
    if (!isUtf8(text)) {
        fail("{}: the name is not UTF-8, which TOML requires; rename the file", text);
    }
    std::ostringstream stream;
    stream << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
    return stream.str();
}

/// The schema visitor that formats TOML. Numbers get the shortest text that round-trips.
class TableWriter : public SchemaVisitor {
public:
    explicit TableWriter(std::filesystem::path directory) : directory_(std::move(directory)) {}

    /// Formats one table per element, each preceded by a blank line and `header`.
    template <typename Section>
    Buffer formatTables(std::string_view header, std::span<const Section> sectionValues) {
        for (const Section& sectionValue : sectionValues) {
            appendTokens('\n', header);
            visitKeys(*this, sectionValue);
        }
        Buffer bytes(text_.size());
        std::ranges::copy(asBytes(text_), bytes.data());
        return bytes;
    }

    template <typename Number>
        requires std::is_arithmetic_v<Number>
    void operator()(std::string_view name, Number value, ValueRange /*unused*/ = {}) {
        writeKey(name, value);
    }
    template <typename Enum>
        requires std::is_enum_v<Enum>
    void operator()(std::string_view name, Enum value, ValueRange /*unused*/ = {}) {
        writeKey(name, '"', getEnumName(value), '"');
    }
    template <typename Value>
    void operator()(std::string_view name, const std::optional<Value>& value, ValueRange range = {}) {
        if (value) {
            (*this)(name, *value, range);
        }
    }
    void operator()(std::string_view name, Vec3 v, ValueRange /*unused*/ = {}) {
        writeKey(name, '[', v.x, ", ", v.y, ", ", v.z, ']');
    }
    void operator()(std::string_view name, Rgb c, ValueRange /*unused*/) {
        (*this)(name, Vec3{c.r, c.g, c.b});
    }
    void operator()(std::string_view name, Extent size, ValueRange /*unused*/) {
        writeKey(name, '[', size.width, ", ", size.height, ']');
    }
    void operator()(std::string_view name, SizeField<const Object> size, ValueRange /*unused*/) {
        (*this)(name, size.object.size);
    }
    void operator()(std::string_view name, TimeOfDayField<const SkyTime> timeOfDay, ValueRange /*unused*/) {
        (*this)(name, timeOfDay.time.hours);
    }
    void operator()(std::string_view name, DateField<const SkyTime> date) {
        writeKey(name, formatText("{:04}-{:02}-{:02}", date.time.year, date.time.month, date.time.day));
    }

    void operator()(std::string_view name, const SkySource& source) {
        if (const auto* builtin = std::get_if<BuiltinSky>(&source)) {
            (*this)(name, *builtin);
        } else if (const auto* file = std::get_if<std::filesystem::path>(&source)) {
            writePath(name, *file);
        } else {
            fail("sky.source is a cubemap in memory; save the cubemap and set sky.source to its path");
        }
    }
    void operator()(std::string_view name, ShapeField<const Object> shape) {
        if (const auto* value = std::get_if<Shape>(&shape.object.geometry)) {
            (*this)(name, *value);
        }
    }
    void operator()(std::string_view name, MeshField<const Object> mesh) {
        if (const auto* model = std::get_if<std::shared_ptr<const Model>>(&mesh.object.geometry)) {
            if ((*model)->file.empty()) {
                fail("object.mesh is a model with an empty Model::file, so a scene file cannot reference it");
            }
            writePath(name, (*model)->file);
        }
    }

private:
    template <typename Value>
    void appendValue(const Value& value) {
        if constexpr (std::floating_point<Value>) {
            text_ += formatNumber(value);
        } else if constexpr (std::same_as<Value, char> || std::convertible_to<Value, std::string_view>) {
            text_ += value;
        } else {
            text_ += formatText("{}", value);
        }
    }

    void appendTokens(const auto&... values) { (appendValue(values), ...); }

    void writeKey(std::string_view name, const auto&... tokens) {
        appendTokens(name, " = ", tokens..., '\n');
    }

    void writePath(std::string_view name, const std::filesystem::path& file) {
        std::string& quotedText = quotedPaths_[file];
        if (quotedText.empty()) {
            quotedText = quoteRelativePath(file);
        }
        writeKey(name, quotedText);
    }

    [[nodiscard]] std::string quoteRelativePath(const std::filesystem::path& file) const {
        std::error_code error;
        const auto absolutePath = std::filesystem::absolute(file, error);
        // Symlinks are resolved only in the directory: the file name may identify the format or cube face.
        const auto directory = std::filesystem::proximate(absolutePath.parent_path(), directory_, error);
        const auto relativePath = (directory / absolutePath.filename()).lexically_normal();
        const std::u8string path = (error ? absolutePath : relativePath).generic_u8string();
        // A bare name gets "./" so that it is not read as a built-in sky.
        const bool isBareName = path.find_first_of(u8"./") == std::u8string::npos;
        return quoteTomlString((isBareName ? "./" : "") + std::string(path.begin(), path.end()));
    }

    std::filesystem::path directory_;
    std::map<std::filesystem::path, std::string> quotedPaths_;
    std::string text_;
};

void writeScene(const Scene& scene, const std::filesystem::path& directory, const ByteSink& sink) {
    constexpr std::size_t tablesPerTask = 2048;
    std::size_t skipCount = 1;  // The file starts without a blank line.
    const ByteSink writeBytes = [&](Bytes bytes) { sink(bytes.subspan(std::exchange(skipCount, 0))); };
    visitSections(
        scene, scene.lights, [&]<typename Section>(std::string_view section, const Section& sectionValue) {
            if constexpr (ArraySection<Section>) {
                const auto formatRange = [&](std::size_t begin, std::size_t end) {
                    return TableWriter(directory).formatTables(
                        formatText("[[{}]]\n", section), std::span(sectionValue).subspan(begin, end - begin));
                };
                if (!sectionValue.empty()) {
                    parallelInOrder(sectionValue.size(), tablesPerTask, formatRange, writeBytes);
                }
            } else if (!(sectionValue == Section{})) {
                writeBytes(TableWriter(directory)
                               .formatTables(formatText("[{}]\n", section), std::span(&sectionValue, 1))
                               .getBytes());
            }
        });
}

}  // namespace
}  // namespace skylume::keys

namespace skylume {

void saveScene(const std::filesystem::path& file, const Scene& scene) try {
    validate(scene);
    std::error_code error;
    const std::filesystem::path directory = std::filesystem::absolute(file, error).parent_path();
    OutputTransaction outputs;
    outputs.addFile(file, [&](const ByteSink& sink) { keys::writeScene(scene, directory, sink); });
    outputs.commit();
} catch (const std::bad_alloc&) {
    failOutOfMemory("to write the scene");
}

}  // namespace skylume
