#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "skylume/error.hpp"

namespace skylume::test {

/// A temporary directory; the destructor removes it recursively.
class TempDirectory {
public:
    TempDirectory();
    TempDirectory(const TempDirectory&) = delete;
    TempDirectory& operator=(const TempDirectory&) = delete;
    ~TempDirectory();

    [[nodiscard]] const std::filesystem::path& getPath() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const;
    /// Writes a file in the directory and returns its path.
    std::filesystem::path writeFile(std::string_view name, std::string_view contents) const;

private:
    std::filesystem::path path_;
};

/// A file of this project, such as "examples/scenes/showcase.toml".
[[nodiscard]] std::filesystem::path getProjectFile(std::string_view name);

/// A file among the real skies that SKYLUME_TEST_SKIES points to; empty if it is not set.
[[nodiscard]] std::filesystem::path getRealSkyPath(std::string_view name);

/// The message of the Error that `action` throws; empty if it throws none.
template <typename Action>
std::string captureErrorMessage(Action action) {
    try {
        static_cast<void>(action());
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

}  // namespace skylume::test

#define SKIP_WITHOUT_REAL_SKIES()                        \
    if (skylume::test::getRealSkyPath(".").empty()) {    \
        GTEST_SKIP() << "SKYLUME_TEST_SKIES is not set"; \
    }

#define EXPECT_CONTAINS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)
