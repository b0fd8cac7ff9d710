#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace skylume::test {

/// Polls `condition` until it is true. Returns false after a 40 s timeout, which allows for a loaded machine.
[[nodiscard]] inline bool waitUntil(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(40);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

}  // namespace skylume::test
