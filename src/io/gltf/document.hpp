#pragma once

#include <tiny_gltf.h>

#include <filesystem>
#include <mutex>
#include <set>
#include <span>

#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "base/large_vector.hpp"

namespace skylume::gltf {

using Document = tinygltf::Model;

/// A thread-safe, deduplicated set of notes about ignored or approximated features.
class NoteSet {
public:
    void add(std::string text) {
        const std::scoped_lock lock(mutex_);
        texts_.insert(std::move(text));
    }
    [[nodiscard]] const std::set<std::string>& getTexts() const { return texts_; }

private:
    std::mutex mutex_;
    std::set<std::string> texts_;
};

/// Parses the contents of a .gltf or .glb `file` and loads its buffers; images stay encoded. Appends each
/// external file read to `sideFiles`. Throws for malformed input or an unsupported required extension.
[[nodiscard]] Document readDocument(Bytes bytes, const std::filesystem::path& file, NoteSet& notes,
                                    std::vector<std::filesystem::path>& sideFiles);

inline constexpr std::size_t elementsPerTask = 1U << 16U;

template <typename Item>
const Item& getItem(const std::vector<Item>& items, int index, std::string_view kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        fail("{} {} does not exist", kind, index);
    }
    return items[index];
}

[[nodiscard]] Bytes getBufferViewBytes(const Document& document, int bufferView);

/// Both return a null value if `name` is absent.
[[nodiscard]] const tinygltf::Value& getExtension(const tinygltf::ExtensionMap& extensions, const char* name);
[[nodiscard]] const tinygltf::Value& getMember(const tinygltf::Value& object, const char* name);

template <typename Vector>
Vector readVector(const std::vector<double>& numbers, Vector fallback) {
    if (numbers.size() == static_cast<std::size_t>(Vector::length())) {
        for (int i = 0; i < Vector::length(); ++i) {
            fallback[i] = static_cast<float>(numbers[i]);
        }
    }
    return fallback;
}

[[nodiscard]] float readFloat(const tinygltf::Value& value, float fallback);
[[nodiscard]] int readIndex(const tinygltf::Value& value, int fallback);

}  // namespace skylume::gltf
