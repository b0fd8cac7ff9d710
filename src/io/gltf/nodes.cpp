#include "io/gltf/nodes.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "io/gltf/accessors.hpp"
#include "skylume/limits.hpp"

namespace skylume::gltf {
namespace {

glm::mat4 composeTrs(glm::vec3 translation, glm::vec4 rotation, glm::vec3 scale) {
    const glm::quat quaternion(rotation.w, rotation.x, rotation.y, rotation.z);
    glm::mat4 matrix = glm::scale(glm::mat4_cast(glm::normalize(quaternion)), scale);
    matrix[3] = glm::vec4(translation, 1);
    return matrix;
}

glm::mat4 getLocalTransform(const tinygltf::Node& node) {
    if (node.matrix.size() != 16) {
        return composeTrs(readVector(node.translation, glm::vec3(0)),
                          readVector(node.rotation, glm::vec4(0, 0, 0, 1)),
                          readVector(node.scale, glm::vec3(1)));
    }
    return glm::mat4(glm::make_mat4(node.matrix.data()));
}

std::vector<int> findRootNodes(const Document& document) {
    std::vector<bool> isChild(document.nodes.size());
    for (const tinygltf::Node& node : document.nodes) {
        for (const int child : node.children) {
            getItem(document.nodes, child, "node");
            isChild[child] = true;
        }
    }
    std::vector<int> roots;
    for (std::size_t i = 0; i < isChild.size(); ++i) {
        if (!isChild[i]) {
            roots.push_back(static_cast<int>(i));
        }
    }
    return roots;
}

/// Returns the roots in `nodes` followed by their descendants. Throws if they do not form a forest.
std::vector<int> traverseBreadthFirst(const Document& document, std::vector<int> nodes) {
    std::vector<bool> visited(document.nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const tinygltf::Node& node = getItem(document.nodes, nodes[i], "node");
        if (visited[nodes[i]]) {
            fail("node {} has two parents or is its own ancestor", nodes[i]);
        }
        visited[nodes[i]] = true;
        nodes.insert(nodes.end(), node.children.begin(), node.children.end());
    }
    return nodes;
}

/// Checks the count before allocating: an accessor without a buffer view can declare any count.
template <typename Element>
std::vector<Element> readBoundedAccessor(const Document& document, int accessor,
                                         std::string_view elementName) {
    if (accessor < 0) {
        return {};
    }
    if (const std::size_t count = getItem(document.accessors, accessor, "accessor").count;
        count > limits::modelParts) {
        fail("{} {} exceed the limit of {}", count, elementName, limits::modelParts);
    }
    return readAccessor<Element>(document, accessor);
}

}  // namespace

NodeHierarchy buildNodeHierarchy(const Document& document) {
    // glTF is right-handed and a model's front is +Z. Negating Z preserves +X right and +Y up.
    const glm::mat4 toLeftHanded = glm::scale(glm::mat4(1), glm::vec3(1, 1, -1));
    NodeHierarchy hierarchy{.toWorld = std::vector(document.nodes.size(), toLeftHanded),
                            .sceneNodes = traverseBreadthFirst(document, findRootNodes(document))};
    for (const int index : hierarchy.sceneNodes) {
        hierarchy.toWorld[index] *= getLocalTransform(document.nodes[index]);
        for (const int child : document.nodes[index].children) {
            hierarchy.toWorld[child] = hierarchy.toWorld[index];
        }
    }
    if (!document.scenes.empty()) {
        const tinygltf::Scene& scene = getItem(document.scenes, std::max(document.defaultScene, 0), "scene");
        hierarchy.sceneNodes = traverseBreadthFirst(document, scene.nodes);
    }
    return hierarchy;
}

std::vector<glm::mat4> readInstanceTransforms(const Document& document, const tinygltf::Node& node) {
    const auto& attributes =
        getMember(getExtension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    std::size_t count = 1;
    const auto readAttribute = [&]<typename Element>(const char* name, Element /*kind*/) {
        auto elements =
            readBoundedAccessor<Element>(document, readIndex(getMember(attributes, name), -1), "instances");
        count = std::max(count, elements.size());
        return elements;
    };
    auto translations = readAttribute("TRANSLATION", glm::vec3());
    auto rotations = readAttribute("ROTATION", glm::vec4());
    auto scales = readAttribute("SCALE", glm::vec3());
    translations.resize(count, glm::vec3(0));
    rotations.resize(count, glm::vec4(0, 0, 0, 1));
    scales.resize(count, glm::vec3(1));

    std::vector<glm::mat4> transforms(count);
    for (std::size_t i = 0; i < count; ++i) {
        transforms[i] = composeTrs(translations[i], rotations[i], scales[i]);
    }
    return transforms;
}

std::vector<glm::mat4> computeJointMatrices(const Document& document, const NodeHierarchy& hierarchy,
                                            int skin) {
    const tinygltf::Skin& source = getItem(document.skins, skin, "skin");
    auto joints = readBoundedAccessor<glm::mat4>(document, source.inverseBindMatrices, "joints");
    joints.resize(source.joints.size(), glm::mat4(1));
    for (std::size_t i = 0; i < joints.size(); ++i) {
        joints[i] = getItem(hierarchy.toWorld, source.joints[i], "node") * joints[i];
    }
    return joints;
}

}  // namespace skylume::gltf
