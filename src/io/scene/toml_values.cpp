#include "io/scene/toml_values.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>
#include <vector>

namespace skylume::keys {
namespace {

void requireType(bool matches, const char* expected) {
    if (!matches) {
        throw TypeMismatch(expected);
    }
}

double readNumber(const toml::node& node, const char* expected) {
    requireType(node.is_number(), expected);
    // node.value<double>() rejects integers above 2^53, which should get a range error instead.
    return node.is_integer() ? static_cast<double>(node.as_integer()->get())
                             : node.as_floating_point()->get();
}

/// A finite value that overflows a float stays finite, so that it fails the range check and is not read as
/// inf.
float readFloat(const toml::node& node, const char* expected) {
    constexpr double maxFloat = std::numeric_limits<float>::max();
    const double number = readNumber(node, expected);
    return static_cast<float>(std::isfinite(number) ? std::clamp(number, -maxFloat, maxFloat) : number);
}

std::uint32_t readUint32(const toml::node& node, const char* expected) {
    const double number = readNumber(node, expected);
    requireType(number >= 0 && number <= UINT32_MAX && number == std::floor(number), expected);
    return static_cast<std::uint32_t>(number);
}

const toml::array& readArray(const toml::node& node, std::size_t size, const char* expected) {
    requireType(node.is_array() && node.as_array()->size() == size, expected);
    return *node.as_array();
}

template <typename Triple>
Triple readTriple(const toml::node& node, const char* expected) {
    const toml::array& items = readArray(node, 3, expected);
    return {readFloat(items[0], expected), readFloat(items[1], expected), readFloat(items[2], expected)};
}

template <typename Triple>
Triple readScalarOrTriple(const toml::node& node, const char* expected) {
    if (!node.is_number()) {
        return readTriple<Triple>(node, expected);
    }
    const float scalar = readFloat(node, expected);
    return {scalar, scalar, scalar};
}

/// The integers of a string such as "18:30"; empty for any other value.
std::vector<std::uint16_t> splitIntegers(const toml::node& node, char separator) {
    std::vector<std::uint16_t> integers;
    for (const auto token : std::views::split(node.value_or(std::string_view()), separator)) {
        const char* const tokenEnd = token.data() + token.size();
        const auto [end, error] = std::from_chars(token.data(), tokenEnd, integers.emplace_back());
        if (error != std::errc() || end != tokenEnd) {
            return {};
        }
    }
    return integers;
}

}  // namespace

void readValue(const toml::node& node, bool& field) {
    requireType(node.is_boolean(), "true or false");
    field = node.as_boolean()->get();
}

void readValue(const toml::node& node, double& field) {
    field = readNumber(node, "a number");
}

void readValue(const toml::node& node, float& field) {
    field = readFloat(node, "a number");
}

void readValue(const toml::node& node, std::uint32_t& field) {
    field = readUint32(node, "an integer from 0 to 4294967295");
}

void readValue(const toml::node& node, Vec3& field) {
    field = readTriple<Vec3>(node, "three numbers [x, y, z]");
}

void readValue(const toml::node& node, Rgb& field) {
    field = readScalarOrTriple<Rgb>(node, "three linear numbers [r, g, b], or one for grey");
}

void readValue(const toml::node& node, Extent& field) {
    if (const auto sides = splitIntegers(node, 'x'); sides.size() == 2) {
        field = {sides[0], sides[1]};
        return;
    }
    const char* const expected = "two integers [width, height]";
    const toml::array& items = readArray(node, 2, expected);
    field = {readUint32(items[0], expected), readUint32(items[1], expected)};
}

void readValue(const toml::node& node, DateField<SkyTime> field) {
    const auto date = node.value_exact<toml::date>();
    const auto parts =
        date ? std::vector<std::uint16_t>{date->year, date->month, date->day} : splitIntegers(node, '-');
    // A first number below 100 is ambiguous: it could be a day or a month.
    requireType(parts.size() == 3 && (date || parts[0] >= 100), "a date such as 2026-06-21");
    field.time.year = parts[0];
    field.time.month = parts[1];
    field.time.day = parts[2];
}

void readValue(const toml::node& node, TimeOfDayField<SkyTime> field) {
    if (node.is_number()) {
        readValue(node, field.time.hours);
        return;
    }
    const auto time = node.value_exact<toml::time>();
    auto parts =
        time ? std::vector<std::uint16_t>{time->hour, time->minute, time->second} : splitIntegers(node, ':');
    if (parts.size() == 2) {
        parts.push_back(0);
    }
    requireType(parts.size() == 3 && parts[1] < 60 && parts[2] < 60,
                "a time such as \"18:30\", or hours such as 18.5");
    field.time.hours = parts[0] + parts[1] / 60.0 + parts[2] / 3600.0;
}

void readValue(const toml::node& node, SizeField<Object> field) {
    Object& object = field.object;
    object.size = readScalarOrTriple<Vec3>(node, "one number or three [x, y, z]");
    const auto* shape = std::get_if<Shape>(&object.geometry);
    if (shape != nullptr && *shape == Shape::plane && object.size.y == 0) {
        object.size.y = 1;  // A plane has no height; 1 keeps its transform invertible.
    }
}

void readValue(const toml::node& node, ShapeField<Object> field) {
    readValue(node, field.object.geometry.emplace<Shape>());
}

std::string_view readString(const toml::node& node) {
    requireType(node.is_string(), "a quoted string");
    return node.as_string()->get();
}

}  // namespace skylume::keys
