#include "runtime/gpu/opengl/gl_functions.hpp"

#include <charconv>
#include <utility>

#include "runtime/failure.hpp"

namespace skylume::runtime::gl {
namespace {

template <typename Pointer>
void loadFunction(SkylumeLoaderOpenGL getProcAddress, const char* name, Pointer& function) {
    function = reinterpret_cast<Pointer>(getProcAddress(name));
    if (function == nullptr) {
        throwFailure(SKYLUME_ERROR_UNSUPPORTED_DEVICE,
                     "desc.getProcAddress returned null for {}; an OpenGL 4.5 context must be current", name);
    }
}

/// Parses GL_VERSION, because GL_MAJOR_VERSION is an error before 3.0. "OpenGL ES 3.2" gives 0.0.
std::pair<int, int> parseVersion(std::string_view text) {
    std::pair<int, int> number{};
    const char* const end = text.data() + text.size();
    const char* const period = std::from_chars(text.data(), end, number.first).ptr;
    if (period != end) {
        std::from_chars(period + 1, end, number.second);
    }
    return number;
}

}  // namespace

Functions::Functions(SkylumeLoaderOpenGL getProcAddress) {
    loadFunction(requireNonNull(getProcAddress, "desc.getProcAddress"), "glGetString", glGetString);
    const char* const versionText = glGetString(version);
    if (versionText == nullptr) {
        throwFailure(SKYLUME_ERROR_UNSUPPORTED_DEVICE, "no OpenGL context is current on this thread");
    }
    if (parseVersion(versionText) < std::pair(4, 5)) {
        throwFailure(SKYLUME_ERROR_UNSUPPORTED_DEVICE,
                     "OpenGL 4.5 is required, but the current context's version is {}", versionText);
    }
#define SKYLUME_GL_LOAD(name, ...) loadFunction(getProcAddress, #name, name);
    SKYLUME_GL_FUNCTIONS(SKYLUME_GL_LOAD)
#undef SKYLUME_GL_LOAD
}

Uint Functions::getInteger(Enum parameter) const {
    Int value = 0;
    glGetIntegerv(parameter, &value);
    return static_cast<Uint>(value);
}

Uint Functions::getIndexedInteger(Enum parameter, Uint index) const {
    Int value = 0;
    glGetIntegeri_v(parameter, index, &value);
    return static_cast<Uint>(value);
}

std::uint64_t Functions::getBufferSize(Uint buffer) const {
    std::int64_t byteCount = 0;
    glGetNamedBufferParameteri64v(buffer, bufferSize, &byteCount);
    return static_cast<std::uint64_t>(byteCount);
}

}  // namespace skylume::runtime::gl
