#include "io/gltf/accessors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/parallel.hpp"
#include "skylume/limits.hpp"

namespace skylume::gltf {
namespace {

/// The location and encoding of a sequence of elements in a buffer view.
struct AccessorLayout {
    int bufferView = -1;
    std::size_t offset = 0;
    std::size_t count = 0;
    int componentType = 0;
    std::size_t componentCount = 1;
    bool normalized = false;
};

template <typename Element>
using ComponentType = std::conditional_t<std::is_integral_v<Element>, std::uint32_t, float>;

template <typename Element>
constexpr std::size_t elementComponentCount = sizeof(Element) / 4;

template <typename Target, typename Source>
Target convertComponent(Source value, bool normalized) {
    if constexpr (std::is_floating_point_v<Source>) {
        if (!std::isfinite(value)) {
            fail("contains a value that is not finite");
        }
    } else if constexpr (std::is_floating_point_v<Target>) {
        if (normalized) {
            // glTF's snorm and unorm decoding: max(c / maxValue, -1).
            constexpr auto maxValue = static_cast<float>(std::numeric_limits<Source>::max());
            return std::max(static_cast<float>(value) / maxValue, -1.0F);
        }
    }
    return static_cast<Target>(value);
}

template <typename Element, typename Source>
std::vector<Element> decodeElements(const Document& document, const AccessorLayout& layout) {
    const Bytes bytes = getBufferViewBytes(document, layout.bufferView);
    const std::size_t size = sizeof(Source) * layout.componentCount;
    const std::size_t stride = std::max(document.bufferViews[layout.bufferView].byteStride, size);
    if (layout.count > 0 &&
        (layout.offset > bytes.size() || stride * (layout.count - 1) + size > bytes.size() - layout.offset)) {
        fail("exceeds the bounds of buffer view {}", layout.bufferView);
    }
    std::vector<Element> elements = makeLargeVector<Element>(layout.count);

    parallelFor(
        layout.count, elementsPerTask,
        [layout, stride, source = bytes.data() + layout.offset, destination = elements.data()](
            std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                for (std::size_t c = 0; c < elementComponentCount<Element>; ++c) {
                    ComponentType<Element> component = 1;
                    if (c < 3 || c < layout.componentCount) {
                        const auto value = loadUnaligned<Source>(source + stride * i + sizeof(Source) * c);
                        component = convertComponent<ComponentType<Element>>(value, layout.normalized);
                    }
                    storeUnaligned(reinterpret_cast<std::byte*>(destination + i) + sizeof component * c,
                                   component);
                }
            }
        });
    return elements;
}

template <typename Element>
std::vector<Element> dispatchComponentType(const Document& document, const AccessorLayout& layout) {
    switch (layout.componentType) {
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return decodeElements<Element, std::uint8_t>(document, layout);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return decodeElements<Element, std::uint16_t>(document, layout);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return decodeElements<Element, std::uint32_t>(document, layout);
        default:
            break;
    }
    if constexpr (!std::is_integral_v<Element>) {
        switch (layout.componentType) {
            case TINYGLTF_COMPONENT_TYPE_BYTE:
                return decodeElements<Element, std::int8_t>(document, layout);
            case TINYGLTF_COMPONENT_TYPE_SHORT:
                return decodeElements<Element, std::int16_t>(document, layout);
            case TINYGLTF_COMPONENT_TYPE_FLOAT:
                return decodeElements<Element, float>(document, layout);
            default:
                break;
        }
    }
    fail("componentType {} is invalid for this attribute", layout.componentType);
}

template <typename Element>
void applySparse(const Document& document, const tinygltf::Accessor& accessor, AccessorLayout layout,
                 std::vector<Element>& elements) {
    const auto& sparse = accessor.sparse;
    layout.count = static_cast<std::size_t>(sparse.count);
    if (layout.count > elements.size()) {
        fail("sparse.count exceeds count");
    }
    const auto sparseIndices =
        dispatchComponentType<std::uint32_t>(document, {.bufferView = sparse.indices.bufferView,
                                                        .offset = std::size_t(sparse.indices.byteOffset),
                                                        .count = layout.count,
                                                        .componentType = sparse.indices.componentType});
    layout.bufferView = sparse.values.bufferView;
    layout.offset = std::size_t(sparse.values.byteOffset);
    const std::vector<Element> values = dispatchComponentType<Element>(document, layout);
    for (std::size_t i = 0; i < layout.count; ++i) {
        if (sparseIndices[i] >= elements.size()) {
            fail("a sparse index is out of range");
        }
        elements[sparseIndices[i]] = values[i];
    }
}

}  // namespace

template <typename Element>
std::vector<Element> readAccessor(const Document& document, int index) {
    const tinygltf::Accessor& accessor = getItem(document.accessors, index, "accessor");
    try {
        const AccessorLayout layout{
            .bufferView = accessor.bufferView,
            .offset = accessor.byteOffset,
            .count = accessor.count,
            .componentType = accessor.componentType,
            .componentCount = std::size_t(tinygltf::GetNumComponentsInType(accessor.type)),
            .normalized = accessor.normalized};
        constexpr std::size_t expectedCount = elementComponentCount<Element>;
        if (layout.componentCount != expectedCount && (expectedCount != 4 || layout.componentCount != 3)) {
            fail("has {} components; expected {}", layout.componentCount, expectedCount);
        }
        if (layout.count > 3 * limits::modelTriangles) {
            fail("count {} exceeds the index count of {} triangles, the limit", layout.count,
                 limits::modelTriangles);
        }
        auto elements = layout.bufferView < 0 ? std::vector<Element>(layout.count, Element(0))
                                              : dispatchComponentType<Element>(document, layout);
        if (accessor.sparse.isSparse) {
            applySparse(document, accessor, layout, elements);
        }
        return elements;
    } catch (const Error& error) {
        fail("accessor {}: {}", index, error.what());
    }
}

template std::vector<std::uint32_t> readAccessor(const Document&, int);
template std::vector<glm::vec2> readAccessor(const Document&, int);
template std::vector<glm::vec3> readAccessor(const Document&, int);
template std::vector<glm::vec4> readAccessor(const Document&, int);
template std::vector<glm::mat4> readAccessor(const Document&, int);

}  // namespace skylume::gltf
