#include "io/gltf/document.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "io/files/byte_stream.hpp"
#include "io/files/paths.hpp"
#include "io/gltf/preparser.hpp"
#include "io/gltf/uri_resolver.hpp"

namespace skylume::gltf {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 8> supportedExtensions{
    "EXT_mesh_gpu_instancing",         "EXT_texture_webp",           "KHR_lights_punctual",
    "KHR_materials_emissive_strength", "KHR_materials_transmission", "KHR_materials_unlit",
    "KHR_mesh_quantization",           "KHR_texture_transform",
};

/// tinygltf's image loader callback. An image in a buffer view is not copied, because tinygltf has not
/// checked the view's bounds.
bool storeEncodedImage(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                       std::string* /*warning*/, int /*width*/, int /*height*/, const unsigned char* bytes,
                       int size, void* /*user*/) {
    if (image->bufferView < 0) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

/// tinygltf decodes a fixed list of media types and treats any other data URI as a file name.
void decodeOtherDataUris(Document& document) {
    for (tinygltf::Image& image : document.images) {
        if (!image.uri.starts_with("data:")) {
            continue;
        }
        if (const std::size_t markerOffset = image.uri.find(";base64,"); markerOffset != std::string::npos) {
            const std::string uri = "data:application/octet-stream" + image.uri.substr(markerOffset);
            tinygltf::DecodeDataURI(&image.image, image.mimeType, uri, 0, false);
        }
        image.uri.clear();
    }
}

void checkVersionAndExtensions(const Document& document, NoteSet& notes) {
    if (document.asset.version.starts_with('1')) {
        fail("the file is glTF {}; only glTF 2.0 is supported", document.asset.version);
    }
    for (const std::string& name : document.extensionsRequired) {
        if (!std::ranges::contains(supportedExtensions, name)) {
            fail("the required extension {} is not supported; export the model without it", name);
        }
    }
    for (const std::string& name : document.extensionsUsed) {
        if (!std::ranges::contains(supportedExtensions, name)) {
            notes.add(formatText("the extension {} is ignored", name));
        }
    }
}

[[noreturn]] void failUnreadable(std::string_view location, const std::string& error) {
    fail("not a readable glTF file: {}{}", location,
         error.substr(0, std::min<std::size_t>(error.find('\n'), 300)));
}

/// Parses the runs in parallel, each wrapped as a separate document.
std::vector<Document> parseNodeRuns(std::span<const std::string_view> runs) {
    std::vector<Document> documents(runs.size());
    parallelFor(runs.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
        const std::string json = formatText(R"({{"asset":{{"version":"2.0"}},"nodes":[{}]}})", runs[index]);
        std::string error;
        std::string warning;
        if (!tinygltf::TinyGLTF().LoadASCIIFromString(&documents[index], &error, &warning, json.data(),
                                                      static_cast<unsigned>(json.size()), "")) {
            failUnreadable("in the nodes array: ", error);
        }
    });
    return documents;
}

std::vector<tinygltf::Node> concatenateNodes(std::vector<Document> runs,
                                             std::vector<tinygltf::Node> lastNodes) {
    runs.emplace_back().nodes = std::move(lastNodes);
    std::size_t count = 0;
    for (const Document& run : runs) {
        count += run.nodes.size();
    }
    std::vector<tinygltf::Node> nodes;
    reserveLarge(nodes, count);
    for (Document& run : runs) {
        std::ranges::move(run.nodes, std::back_inserter(nodes));
    }
    return nodes;
}

/// The JSON of a .gltf, or the two chunks of a .glb.
struct GlbChunks {
    std::string_view json;
    std::string_view binary;
};

GlbChunks splitGlbChunks(std::string_view file) {
    if (!file.starts_with("glTF")) {
        return {.json = file};
    }
    const auto consumeBytes = [&file, fileStart = file.data()](std::size_t size) {
        if (size > file.size()) {
            failTruncatedRead(file.data() - fileStart, size);
        }
        const std::string_view consumed = file.substr(0, size);
        file.remove_prefix(size);
        return consumed;
    };
    const auto readChunk = [&consumeBytes](std::string_view type) {
        const std::string_view header = consumeBytes(8);
        const std::string_view contents = consumeBytes(loadUnaligned<std::uint32_t>(header.data()));
        return header.substr(4).starts_with(type) ? contents : std::string_view();
    };
    // The length field includes the 12-byte header: magic, version and length.
    const std::size_t length = std::max(loadUnaligned<std::uint32_t>(&consumeBytes(12)[8]), 12U) - 12;
    file = consumeBytes(length);
    const std::string_view json = readChunk("JSON");
    return {json, file.empty() ? file : readChunk("BIN")};
}

}  // namespace

Document readDocument(Bytes bytes, const fs::path& file, NoteSet& notes, std::vector<fs::path>& sideFiles) {
    const std::string_view text = asText(bytes);
    if (text.starts_with("version https://git-lfs")) {
        fail("the file is a Git LFS pointer, not a model; run `git lfs pull`");
    }
    if (text.starts_with("glTF\x01")) {
        fail("the file is glTF 1.0; only glTF 2.0 is supported");
    }

    const GlbChunks chunks = splitGlbChunks(text);
    PreparsedGltf preparsed = extractGltfPayloads(chunks.json, chunks.binary);
    std::vector<Document> nodeRuns = parseNodeRuns(preparsed.nodeRuns);

    std::error_code ignoredError;
    GltfUriResolver resolver{fs::absolute(file, ignoredError).parent_path(), sideFiles, preparsed.payloads};
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(makeFsCallbacks(resolver));
    parser.SetImageLoader(storeEncodedImage, nullptr);

    Document document;
    std::string error;
    std::string warning;
    const bool parsed = parser.LoadASCIIFromString(&document, &error, &warning, preparsed.json.data(),
                                                   static_cast<unsigned>(preparsed.json.size()), "");
    // Checked first: a compressed mesh also fails to parse, and the extension is the actual cause.
    checkVersionAndExtensions(document, notes);
    if (!parsed && error.find("File size mismatch : data:") != std::string::npos) {
        failUnreadable("", "the size of an embedded buffer does not match its byteLength");
    }
    if (!parsed && text.starts_with("glTF") && error.find("'uri' is missing") != std::string::npos) {
        failUnreadable("", "a buffer has neither a uri nor a BIN chunk");
    }
    if (!parsed) {
        failUnreadable("", error);
    }
    decodeOtherDataUris(document);
    document.nodes = concatenateNodes(std::move(nodeRuns), std::move(document.nodes));
    return document;
}

Bytes getBufferViewBytes(const Document& document, int bufferView) {
    const tinygltf::BufferView& view = getItem(document.bufferViews, bufferView, "buffer view");
    const auto bytes = std::as_bytes(std::span(getItem(document.buffers, view.buffer, "buffer").data));
    if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset) {
        fail("buffer view {} exceeds the bounds of its buffer", bufferView);
    }
    return bytes.subspan(view.byteOffset, view.byteLength);
}

const tinygltf::Value& getExtension(const tinygltf::ExtensionMap& extensions, const char* name) {
    static const tinygltf::Value null;
    const auto found = extensions.find(name);
    return found == extensions.end() ? null : found->second;
}

const tinygltf::Value& getMember(const tinygltf::Value& object, const char* name) {
    // Get<Object>() returns an empty map for a value of another type.
    return getExtension(object.Get<tinygltf::Value::Object>(), name);
}

float readFloat(const tinygltf::Value& value, float fallback) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : fallback;
}

int readIndex(const tinygltf::Value& value, int fallback) {
    return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

}  // namespace skylume::gltf
