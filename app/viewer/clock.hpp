#pragma once

#include <chrono>

namespace skylume::viewer {

inline double getTimeSeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline double getElapsedMilliseconds(double startSeconds) {
    return 1000 * (getTimeSeconds() - startSeconds);
}

}  // namespace skylume::viewer
