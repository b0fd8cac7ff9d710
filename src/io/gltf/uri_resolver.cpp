#include "io/gltf/uri_resolver.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>

#include "io/files/paths.hpp"

namespace skylume::gltf {
namespace {

namespace fs = std::filesystem;

/// URIs written on Windows may differ from the file name in case, and tinygltf decodes a '+' in a URI as a
/// space.
std::string normalizeFileName(const fs::path& name) {
    std::string text = toLowerCase(toText(name));
    std::ranges::replace(text, '+', ' ');
    return text;
}

fs::path findMatchingEntry(const fs::path& directory, const fs::path& name) {
    std::error_code ignored;
    if (!fs::exists(directory / name, ignored)) {
        for (fs::directory_iterator entry(directory, ignored), end; entry != end; entry.increment(ignored)) {
            if (normalizeFileName(entry->path().filename()) == normalizeFileName(name)) {
                return entry->path();
            }
        }
    }
    return directory / name;
}

std::vector<unsigned char>* findPayload(std::string_view uri, void* resolver) {
    auto& payloads = static_cast<GltfUriResolver*>(resolver)->payloads;
    std::size_t index = payloads.size();
    if (uri.starts_with("data:")) {
        std::from_chars(uri.data() + 5, uri.data() + uri.size(), index);
    }
    return index < payloads.size() ? &payloads[index] : nullptr;
}

/// Resolves against the model's directory only; by default tinygltf also searches the working directory.
std::string resolveUri(const std::string& uri, void* resolver) {
    if (uri.starts_with("data:") || uri.starts_with("./data:")) {
        return findPayload(uri, resolver) != nullptr ? uri : "";
    }
    std::string text = uri;
    std::ranges::replace(text, '\\', '/');
    fs::path path = static_cast<const GltfUriResolver*>(resolver)->directory;
    for (const fs::path& name : toPath(text)) {
        path = findMatchingEntry(path, name);
    }
    return toText(path);
}

bool isRegularFile(const std::string& path, void* resolver) {
    std::error_code ignored;
    return findPayload(path, resolver) != nullptr || fs::is_regular_file(toPath(path), ignored);
}

bool readReferencedFile(std::vector<unsigned char>* bytes, std::string* /*error*/, const std::string& path,
                        void* resolver) {
    if (auto* data = findPayload(path, resolver)) {
        *bytes = std::move(*data);
        return true;
    }
    static_cast<GltfUriResolver*>(resolver)->filesRead.push_back(toPath(path));
    std::error_code error;
    const std::uintmax_t size = fs::file_size(toPath(path), error);
    *bytes = makeLargeVector<unsigned char>(error ? 0 : size);
    std::ifstream stream(toPath(path), std::ios::binary);
    return !stream.read(reinterpret_cast<char*>(bytes->data()), std::ssize(*bytes)).fail();
}

template <typename Callbacks>
Callbacks makeVersionedCallbacks(GltfUriResolver& resolver) {
    Callbacks callbacks{};
    callbacks.FileExists = isRegularFile;
    callbacks.ExpandFilePath = resolveUri;
    callbacks.ReadWholeFile = readReferencedFile;
    callbacks.WriteWholeFile = tinygltf::WriteWholeFile;
    // Added in tinygltf 2.8.
    if constexpr (requires { callbacks.GetFileSizeInBytes; }) {
        callbacks.GetFileSizeInBytes = [](std::size_t* size, std::string*, const std::string& path,
                                          void* user) {
            if (const auto* data = findPayload(path, user)) {
                *size = data->size();
                return true;
            }
            std::error_code error;
            *size = static_cast<std::size_t>(fs::file_size(toPath(path), error));
            return !error;
        };
    }
    callbacks.user_data = &resolver;
    return callbacks;
}

}  // namespace

tinygltf::FsCallbacks makeFsCallbacks(GltfUriResolver& resolver) {
    return makeVersionedCallbacks<tinygltf::FsCallbacks>(resolver);
}

}  // namespace skylume::gltf
