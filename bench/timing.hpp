#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "base/text.hpp"

// Times calls and prints Markdown tables, as processes.py does for whole processes.
namespace skylume::bench {

inline double measureMilliseconds(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The minimum of up to five runs; no run starts after 0.6 s in total.
inline double measureBestMilliseconds(const std::function<void()>& work) {
    double best = HUGE_VAL;
    double totalMilliseconds = 0;
    for (int run = 0; run < 5 && totalMilliseconds < 600; ++run) {
        const double time = measureMilliseconds(work);
        best = std::min(best, time);
        totalMilliseconds += time;
    }
    return best;
}

/// Rounded to an integer, with thousands separators.
inline std::string formatInteger(double value) {
    std::string digits = formatText("{:.0f}", value);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

/// About three significant digits.
inline std::string formatMeasurement(double value) {
    return value >= 100 ? formatInteger(value) : formatText("{:.{}f}", value, value < 10 ? 2 : 1);
}

inline void printRow(const std::vector<std::string>& cells) {
    for (const std::string& cell : cells) {
        std::cout << formatText("| {} ", cell);
    }
    std::cout << "|\n";
    std::fflush(stdout);
}

inline void printHeader(const std::vector<std::string>& cells) {
    printRow(cells);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        std::cout << "|---";
    }
    std::cout << "|\n";
}

}  // namespace skylume::bench
