// Builds a scene in C++ and renders it with skylume::render.
//   render_scene OUT.png

#include <iostream>
#include <skylume/skylume.hpp>

namespace {

skylume::Scene makeThreeSphereScene() {
    using namespace skylume;
    Scene scene;
    scene.output.size = {640, 360};
    scene.camera = {.position = {0, 1.6F, -6}, .target = {0, 1.6F, 0}, .fov = 45};

    // The sun and the ambient light are unset, so they are derived from the sky.
    scene.sky.source = BuiltinSky::classic;

    const auto makeSphere = [](float x, Material material, Rgb albedo) {
        return Object{.position = {x, 1, 0}, .size = {2, 2, 2}, .material = material, .albedo = albedo};
    };
    scene.objects = {
        {.geometry = Shape::plane, .size = {40, 1, 40}, .albedo = {0.3F, 0.3F, 0.3F}},
        makeSphere(-2.4F, Material::matte, {0.8F, 0.1F, 0.1F}),
        makeSphere(0, Material::mirror, {1, 1, 1}),
        makeSphere(2.4F, Material::pbr, {0.1F, 0.6F, 0.2F}),
    };
    scene.lights = {{.position = {0, 3, -3}, .color = {1, 0.8F, 0.6F}, .intensity = 10, .range = 12}};
    return scene;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: render_scene OUT.png\n";
        return 2;
    }
    try {
        skylume::Renderer renderer;
        skylume::writeImage(argv[1], renderer.render(makeThreeSphereScene()));
        std::cout << "Rendered on " << renderer.device().name << '\n';
    } catch (const skylume::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
