#include "io/scene/validation.hpp"

#include <chrono>
#include <cmath>
#include <concepts>
#include <type_traits>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/scene/schema.hpp"
#include "skylume/enum_names.hpp"
#include "skylume/scene_io.hpp"

namespace skylume::keys {
namespace {

std::string describeRangeError(ValueRange range, std::floating_point auto value) {
    const std::string valueText = formatNumber(value);
    if (std::isnan(value)) {
        return "must be a number, not nan";
    }
    if (range.max < limits::sceneNumber) {
        const std::string minText = formatNumber(range.min);
        const std::string maxText = formatNumber(range.max);
        return range.excludesMin
                   ? formatText("must be above {} and at most {}, not {}", minText, maxText, valueText)
                   : formatText("must be from {} to {}, not {}", minText, maxText, valueText);
    }
    if (value > range.max) {
        return formatText("must be at most {:g}, not {}", range.max, valueText);
    }
    return formatText("must be {} {:g}, not {}", range.excludesMin ? "above" : "at least", range.min,
                      valueText);
}

class RangeValidator : public SchemaVisitor {
public:
    std::optional<ValidationError> validationError;

    /// The limits are rounded as the value was, or a float 0.01 would be below a minimum of 0.01.
    template <typename Number>
        requires std::is_arithmetic_v<Number>
    void operator()(std::string_view name, Number number, ValueRange range = {}) {
        using Real = std::conditional_t<std::is_same_v<Number, float>, float, double>;
        const auto value = static_cast<Real>(number);
        const auto min = static_cast<Real>(range.min);
        if (!((range.excludesMin ? value > min : value >= min) && value <= static_cast<Real>(range.max)))
            [[unlikely]] {
            require(false, name, describeRangeError(range, value));
        }
    }
    void operator()(std::string_view name, Vec3 value, ValueRange range = {}) {
        checkComponents(name, range, value.x, value.y, value.z);
    }
    void operator()(std::string_view name, Rgb value, ValueRange range) {
        checkComponents(name, range, value.r, value.g, value.b);
    }
    void operator()(std::string_view name, Extent value, ValueRange range) {
        checkComponents(name, range, value.width, value.height);
    }
    void operator()(std::string_view name, SizeField<const Object> size, ValueRange range) {
        (*this)(name, size.object.size, range);
    }
    void operator()(std::string_view name, TimeOfDayField<const SkyTime> timeOfDay, ValueRange range) {
        (*this)(name, timeOfDay.time.hours, range);
    }

    template <typename Value>
    void operator()(std::string_view name, const std::optional<Value>& value, ValueRange range = {}) {
        if (value) {
            (*this)(name, *value, range);
        }
    }
    template <typename Enum>
        requires std::is_enum_v<Enum>
    void operator()(std::string_view name, Enum value, ValueRange /*unused*/ = {}) {
        require(!getEnumName(value).empty(), name, "must be a valid enumerator");
    }
    void operator()(std::string_view name, DateField<const SkyTime> date) {
        const SkyTime& time = date.time;
        const bool inRange = time.year >= 1 && time.year <= 9999 && time.month >= 1 && time.month <= 12 &&
                             time.day >= 1 && time.day <= 31;
        require(inRange && (std::chrono::year(time.year) / time.month / time.day).ok(), name,
                "must be a valid calendar date");
    }
    void operator()(std::string_view name, const SkySource& source) {
        const auto* cube = std::get_if<std::shared_ptr<const Cubemap>>(&source);
        require(cube == nullptr || *cube != nullptr, name, "must not be a null cubemap");
    }
    void operator()(std::string_view name, ShapeField<const Object> shape) {
        if (const auto* value = std::get_if<Shape>(&shape.object.geometry)) {
            (*this)(name, *value);
        }
    }
    void operator()(std::string_view name, MeshField<const Object> mesh) {
        const auto* model = std::get_if<std::shared_ptr<const Model>>(&mesh.object.geometry);
        require(model == nullptr || *model != nullptr, name, "must not be a null model");
    }

    void require(bool condition, std::string_view name, std::string_view rule) {
        if (!condition && !validationError) [[unlikely]] {
            validationError = ValidationError{name, std::string(rule)};
        }
    }

private:
    void checkComponents(std::string_view name, ValueRange range, auto... values) {
        ((*this)(name, values, range), ...);
    }
};

}  // namespace

template <typename Section>
std::optional<ValidationError> findValidationError(const Section& sectionValue) {
    RangeValidator validator;
    visitKeys(validator, sectionValue);
    return std::move(validator.validationError);
}

template std::optional<ValidationError> findValidationError(const Camera&);
template std::optional<ValidationError> findValidationError(const Sky&);
template std::optional<ValidationError> findValidationError(const Ambient&);
template std::optional<ValidationError> findValidationError(const Sun&);
template std::optional<ValidationError> findValidationError(const Fog&);
template std::optional<ValidationError> findValidationError(const Output&);
template std::optional<ValidationError> findValidationError(const Pitfalls&);
template std::optional<ValidationError> findValidationError(const Object&);
template std::optional<ValidationError> findValidationError(const LightEntry&);

void checkFogHasAtmosphere(const Scene& scene) {
    if (scene.fog.mode == FogMode::atmosphere && scene.sky.source != SkySource(BuiltinSky::physical)) {
        fail(R"(fog.mode = "atmosphere" requires sky.source = "physical" or one of its presets)");
    }
}

}  // namespace skylume::keys

namespace skylume {

void validate(const Scene& scene) {
    if (scene.objects.size() > limits::sceneObjects) {
        fail("the object count of {} exceeds the limit of {}", scene.objects.size(), limits::sceneObjects);
    }
    keys::visitSections(
        scene, scene.lights, []<typename Section>(std::string_view section, const Section& sectionValue) {
            if constexpr (keys::ArraySection<Section>) {
                for (std::size_t index = 0; index < sectionValue.size(); ++index) {
                    if (const auto validationError = keys::findValidationError(sectionValue[index])) {
                        fail("{}.{}.{} {}", section, index, validationError->key, validationError->rule);
                    }
                }
            } else if (const auto validationError = keys::findValidationError(sectionValue)) {
                fail("{}.{} {}", section, validationError->key, validationError->rule);
            }
        });
    keys::checkFogHasAtmosphere(scene);
}

}  // namespace skylume
