#include "skylume/model.hpp"

#include <limits>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "io/files/file_context.hpp"
#include "io/files/paths.hpp"
#include "io/gltf/primitives.hpp"
#include "io/gltf/punctual_lights.hpp"
#include "skylume/limits.hpp"

namespace skylume {
namespace gltf {
namespace {

/// All primitive instances of the default scene, checked against the limits before any is built.
class PrimitiveInstanceList {
public:
    PrimitiveInstanceList(const Document& document, const NodeHierarchy& hierarchy, NoteSet& notes) {
        reserveLarge(instances_, hierarchy.sceneNodes.size());
        for (const int index : hierarchy.sceneNodes) {
            const tinygltf::Node& node = document.nodes[index];
            if (node.mesh < 0 || getItem(document.meshes, node.mesh, "mesh").primitives.empty()) {
                continue;
            }
            const tinygltf::Mesh& mesh = document.meshes[node.mesh];
            if (node.skin >= 0 && !skins_.contains(node.skin)) {
                skins_[node.skin] = computeJointMatrices(document, hierarchy, node.skin);
            }
            PrimitiveInstance instance{.morphWeights = node.weights.empty() ? mesh.weights : node.weights};
            if (node.skin >= 0) {
                instance.jointMatrices = skins_[node.skin];
            }
            for (const glm::mat4& instanceTransform : readInstanceTransforms(document, node)) {
                instance.toWorld = hierarchy.toWorld[index] * instanceTransform;
                for (const tinygltf::Primitive& primitive : mesh.primitives) {
                    instance.primitive = &primitive;
                    addInstance(instance, getPrimitiveSize(document, primitive), notes);
                }
            }
        }
    }

    [[nodiscard]] const std::vector<PrimitiveInstance>& getInstances() const { return instances_; }
    [[nodiscard]] const std::set<int>& getMaterialIndices() const { return materialIndices_; }

private:
    void addInstance(const PrimitiveInstance& instance, PrimitiveSize size, NoteSet& notes) {
        size.vertexCount = size.triangleCount > 0 ? size.vertexCount : 0;
        if (size.triangleCount > limits::modelTriangles - total_.triangleCount ||
            size.vertexCount > limits::modelVertices - total_.vertexCount ||
            ++primitiveCount_ > limits::modelParts) {
            fail(
                "with every instance counted, the model exceeds the limit of {} triangles, {} vertices or {} "
                "meshes",
                limits::modelTriangles, limits::modelVertices, limits::modelParts);
        }
        if (size.triangleCount == 0) {
            notes.add("points and lines are ignored");
            return;
        }
        total_.triangleCount += size.triangleCount;
        total_.vertexCount += size.vertexCount;
        instances_.push_back(instance);
        materialIndices_.insert(instance.primitive->material);
    }

    std::map<int, std::vector<glm::mat4>> skins_;
    std::vector<PrimitiveInstance> instances_;
    std::set<int> materialIndices_;
    PrimitiveSize total_;
    std::size_t primitiveCount_ = 0;  ///< Includes ignored primitives, which also take time.
};

/// A thread-safe bounding box, so that each part can be added while its vertices are in the cache.
class BoundsAccumulator {
public:
    void addVertices(std::span<const Vertex> vertices) {
        parallelFor(vertices.size(), elementsPerTask, [&](std::size_t begin, std::size_t end) {
            glm::vec3 lower(maxFloat);
            glm::vec3 upper(-maxFloat);
            bool finite = true;
            for (const Vertex& vertex : vertices.subspan(begin, end - begin)) {
                const glm::vec3 position = toGlm(vertex.position);
                finite &= std::isfinite(position.x + position.y + position.z);
                lower = glm::min(lower, position);
                upper = glm::max(upper, position);
            }
            if (!finite) {
                fail("a vertex position is not finite after the node transforms");
            }
            const std::scoped_lock lock(mutex_);
            lower_ = glm::min(lower_, lower);
            upper_ = glm::max(upper_, upper);
        });
    }

    void storeBounds(Model& model) const {
        if (!model.parts.empty()) {
            model.lower = toVec3(lower_);
            model.upper = toVec3(upper_);
        }
    }

private:
    static constexpr float maxFloat = std::numeric_limits<float>::max();

    std::mutex mutex_;
    glm::vec3 lower_{maxFloat};
    glm::vec3 upper_{-maxFloat};
};

Model buildModel(const Document& document, NoteSet& notes) {
    const NodeHierarchy hierarchy = buildNodeHierarchy(document);
    const PrimitiveInstanceList instances(document, hierarchy, notes);
    const MaterialTable materials = readMaterials(document, instances.getMaterialIndices(), notes);

    Model model;
    model.parts = makeLargeVector<ModelPart>(instances.getInstances().size());
    BoundsAccumulator bounds;
    parallelFor(model.parts.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
        const PrimitiveInstance& instance = instances.getInstances()[index];
        model.parts[index] = buildPart(document, instance, materials.at(instance.primitive->material), notes);
        bounds.addVertices(model.parts[index].vertices);
    });
    bounds.storeBounds(model);
    addPunctualLights(document, hierarchy, model, notes);
    if (model.parts.empty() && model.lights.empty() && !model.sun) {
        fail("the default scene has no triangles and no lights");
    }

    if (!document.animations.empty()) {
        notes.add("animations are ignored");
    }
    if (!document.cameras.empty()) {
        notes.add("cameras are ignored");
    }
    if (document.scenes.size() > 1) {
        notes.add("only the default scene is read");
    }
    return model;
}

}  // namespace
}  // namespace gltf

Model loadModel(const std::filesystem::path& file, const Observer& observer) {
    return withFileContext(toText(file), observer, [&file](const Observer& fileObserver) {
        std::error_code error;
        if (std::filesystem::file_size(file, error) > limits::modelFileBytes && !error) {
            fail("the file size exceeds glTF's limit of 4 GB");
        }
        gltf::NoteSet notes;
        std::vector<std::filesystem::path> sideFiles;
        const gltf::Document document = gltf::readDocument(readFile(file).getBytes(), file, notes, sideFiles);
        Model model = gltf::buildModel(document, notes);
        model.file = file;
        model.sideFiles = std::move(sideFiles);
        for (const std::string& text : notes.getTexts()) {
            fileObserver.note(text);
        }
        return model;
    });
}

}  // namespace skylume
