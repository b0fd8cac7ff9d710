#include "io/scene/default_scene.hpp"

#include "base/math.hpp"
#include "skylume/model.hpp"

namespace skylume {

void buildSkyPreviewScene(Scene& scene) {
    scene.camera = {.position = {0, 0, -7}, .target = {0, 0, 0}};
    scene.sun.shadows = false;  // There is no floor to receive shadows.
    const Vec3 smallSize{1.5F, 1.5F, 1.5F};
    scene.objects = {
        {.position = {0, -1.75F, 0}, .size = {2.6F, 2.6F, 2.6F}, .material = Material::mirror},
        {.position = {-2.5F, -2.3F, 0}, .size = smallSize, .albedo = {0.7F, 0.7F, 0.7F}},
        {.position = {2.5F, -2.3F, 0},
         .size = smallSize,
         .material = Material::pbr,
         .albedo = {0.65F, 0.08F, 0.05F},
         .roughness = 0.3F},
    };
}

void buildModelPreviewScene(Scene& scene, const std::shared_ptr<const Model>& model) {
    const glm::vec3 centre = (toGlm(model->lower) + toGlm(model->upper)) / 2.0F;
    const float halfDiagonal = glm::distance(centre, toGlm(model->upper));
    const float radius = halfDiagonal > 0 ? halfDiagonal : 1;
    const glm::vec3 toCamera = glm::normalize(glm::vec3(0.5F, 0.17F, -1));
    // The bounding sphere fills the frame height at a distance of radius / sin(fov / 2) = 2.92 * radius.
    scene.camera = {.position = toVec3(centre + toCamera * radius * 2.95F),
                    .target = toVec3(centre),
                    .fov = 40,
                    .nearPlane = radius / 20};
    scene.ambient.mode = AmbientMode::sky;
    // The fog hides the floor's edge.
    scene.fog = {.mode = FogMode::linear, .start = radius * 5, .end = radius * 55};
    if (model->sun) {
        scene.sun = {model->sun->direction, model->sun->color, model->sun->intensity};
    }
    // The floor is offset by radius / 1000 to avoid z-fighting with a flat model.
    scene.objects = {
        {.geometry = model},
        {.geometry = Shape::plane,
         .position = {centre.x, model->lower.y - radius / 1000, centre.z},
         .size = {radius * 120, 1, radius * 120},
         .material = Material::pbr,
         .albedo = {0.3F, 0.28F, 0.22F},
         .roughness = 0.8F},
    };
}

}  // namespace skylume
