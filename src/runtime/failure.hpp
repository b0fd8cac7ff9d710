#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <variant>

#include "skylume/runtime.h"

namespace skylume::runtime {

/// An argument of a message. It erases the type so that only failure.cpp compiles <format>.
struct MessageArgument {
    template <typename Value>
    MessageArgument(const Value& argument) {
        if constexpr (std::is_floating_point_v<Value>) {
            value = argument;
        } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            value = static_cast<std::int64_t>(argument);
        } else {
            value = std::string_view(argument);
        }
    }
    std::variant<std::int64_t, float, double, std::string_view> value;
};

/// The exception of the runtime. `catchFailure` turns it into a result code at the C boundary.
class Failure : public std::exception {
public:
    static constexpr std::size_t maxArgumentCount = 4;
    using Message = std::array<char, 512>;

    Failure(SkylumeResult result, std::string_view format, std::span<const MessageArgument> arguments = {});

    [[nodiscard]] SkylumeResult getResult() const { return result_; }
    [[nodiscard]] const char* what() const noexcept override { return message_.data(); }

private:
    SkylumeResult result_;
    Message message_{};
};

/// Throws a Failure. Each `{}` in `format` takes one argument.
template <typename... Arguments>
[[noreturn]] void throwFailure(SkylumeResult result, std::string_view format, const Arguments&... arguments) {
    static_assert(sizeof...(arguments) <= Failure::maxArgumentCount);
    throw Failure(result, format, std::array<MessageArgument, sizeof...(arguments)>{arguments...});
}

/// Throws SKYLUME_ERROR_INVALID_ARGUMENT with the parameter's `name` if `pointer` is null.
template <typename Pointer>
Pointer requireNonNull(Pointer pointer, std::string_view name) {
    if (pointer == nullptr) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "{} must not be null", name);
    }
    return pointer;
}

/// Throws SKYLUME_ERROR_INVALID_ARGUMENT unless `value` is in [min, max]. NaN is not.
template <typename Number>
void requireInRange(Number value, std::type_identity_t<Number> min, std::type_identity_t<Number> max,
                    std::string_view name) {
    if (!(value >= min && value <= max)) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "{} must be from {} to {}, not {}", name, min, max,
                     value);
    }
}

/// Stores the message for skylumeGetErrorMessage and calls `host->onError`. `host` may be null.
SkylumeResult reportFailure(const SkylumeHostCallbacks* host, SkylumeResult result,
                            const char* message) noexcept;

/// Runs the body of a C API function.
template <typename Body>
SkylumeResult catchFailure(const SkylumeHostCallbacks* host, Body body) noexcept {
    try {
        body();
        return SKYLUME_SUCCESS;
    } catch (const Failure& failure) {
        return reportFailure(host, failure.getResult(), failure.what());
    } catch (const std::bad_alloc&) {
        return reportFailure(host, SKYLUME_ERROR_OUT_OF_MEMORY, "out of host memory");
    }
}

}  // namespace skylume::runtime
