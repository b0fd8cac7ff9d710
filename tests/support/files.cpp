#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <random>

#include "base/text.hpp"
#include "io/files/paths.hpp"

namespace skylume::test {

TempDirectory::TempDirectory()
    : path_(std::filesystem::temp_directory_path() / formatText("skylume-{:08x}", std::random_device{}())) {
    std::filesystem::create_directories(path_);
}

TempDirectory::~TempDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempDirectory::operator/(std::string_view name) const {
    return path_ / toPath(name);
}

std::filesystem::path TempDirectory::writeFile(std::string_view name, std::string_view contents) const {
    std::ofstream(*this / name, std::ios::binary) << contents;
    return *this / name;
}

std::filesystem::path getProjectFile(std::string_view name) {
    return toPath(SKYLUME_SOURCE_DIR) / toPath(name);
}

std::filesystem::path getRealSkyPath(std::string_view name) {
    const char* directory = std::getenv("SKYLUME_TEST_SKIES");
    return directory != nullptr ? toPath(directory) / toPath(name) : std::filesystem::path();
}

}  // namespace skylume::test
