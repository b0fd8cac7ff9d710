#include "io/sky/face_set_output.hpp"

#include "base/fail.hpp"
#include "io/files/paths.hpp"
#include "skylume/sky_io.hpp"

namespace skylume {

void checkNoOtherFaceSet(const std::filesystem::path& file) {
    const std::filesystem::path firstFaceStem = file.stem() += "_px";
    std::error_code ignoredError;
    for (const auto& entry : std::filesystem::directory_iterator(file.parent_path(), ignoredError)) {
        const std::filesystem::path& other = entry.path();
        if (other.stem() == firstFaceStem && other.extension() != file.extension() &&
            hasImageExtension(other)) {
            fail(
                "{}: the directory already holds another set of faces; remove that set, or keep both with -o "
                "{} "
                "--layout faces",
                toText(other), toText(file));
        }
    }
}

}  // namespace skylume
