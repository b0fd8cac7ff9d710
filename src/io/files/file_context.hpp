#pragma once

#include <new>
#include <string_view>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "skylume/observer.hpp"

namespace skylume {

/// Calls `action(observer)` and prefixes its errors and notes with the file name `name`.
template <typename Action>
auto withFileContext(std::string_view name, const Observer& observer, Action action) {
    const Observer prefixedObserver{
        [&](std::string_view text) { observer.note(formatText("{}: {}", name, text)); }, observer.onProgress};
    try {
        return action(prefixedObserver);
    } catch (const Error& error) {
        if (std::string_view(error.what()).starts_with(formatText("{}: ", name))) {
            throw;
        }
        fail("{}: {}", name, error.what());
    } catch (const std::bad_alloc&) {
        fail("{}: not enough memory for this file", name);
    }
}

}  // namespace skylume
