#include "runtime/failure.hpp"

#include <format>
#include <string>

namespace skylume::runtime {
namespace {

thread_local Failure::Message lastErrorMessage{};

void copyTruncated(std::string_view text, Failure::Message& message) {
    message[text.copy(message.data(), message.size() - 1)] = '\0';
}

}  // namespace

Failure::Failure(SkylumeResult result, std::string_view format, std::span<const MessageArgument> arguments)
    : result_(result) {
    std::array<std::string, maxArgumentCount> texts;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        texts[i] = std::visit([](auto value) { return std::format("{}", value); }, arguments[i].value);
    }
    copyTruncated(std::vformat(format, std::make_format_args(texts[0], texts[1], texts[2], texts[3])),
                  message_);
}

SkylumeResult reportFailure(const SkylumeHostCallbacks* host, SkylumeResult result,
                            const char* message) noexcept {
    copyTruncated(message, lastErrorMessage);
    if (host != nullptr && host->onError != nullptr) {
        host->onError(host->userData, result, lastErrorMessage.data());
    }
    return result;
}

}  // namespace skylume::runtime

const char* skylumeGetErrorMessage() {
    return skylume::runtime::lastErrorMessage.data();
}
