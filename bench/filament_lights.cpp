// Renders the light field scene in Filament and Skylume, alternating frames in one process. Needs an X
// display. The optional argument is a path for Filament's frame, to check that it rendered the lights.
#include <backend/PixelBufferDescriptor.h>
#include <filament/Camera.h>
#include <filament/Engine.h>
#include <filament/IndexBuffer.h>
#include <filament/LightManager.h>
#include <filament/Material.h>
#include <filament/RenderableManager.h>
#include <filament/Renderer.h>
#include <filament/Scene.h>
#include <filament/VertexBuffer.h>
#include <filament/View.h>
#include <filament/Viewport.h>
#include <utils/EntityManager.h>

#include <algorithm>
#include <array>
#include <iostream>
#include <numbers>

#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "light_field.hpp"
#include "skylume/image_io.hpp"
#include "skylume/renderer.hpp"
#include "timing.hpp"

namespace {

using filament::math::float3;

/// Filament's world is right-handed.
float3 toRightHanded(skylume::Vec3 v) {
    return {v.x, v.y, -v.z};
}

utils::Entity makeFloor(filament::Engine& engine) {
    static constexpr float half = std::numbers::sqrt2_v<float> / 2;
    // Per vertex: position, then the tangent frame quaternion, which rotates +Z to the normal.
    static constexpr std::array<std::array<float, 7>, 4> vertices{{{-50, 0, 50, -half, 0, 0, half},
                                                                   {50, 0, 50, -half, 0, 0, half},
                                                                   {50, 0, -50, -half, 0, 0, half},
                                                                   {-50, 0, -50, -half, 0, 0, half}}};
    static constexpr std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
    using filament::VertexBuffer;
    auto* vertexBuffer = VertexBuffer::Builder()
                             .vertexCount(4)
                             .bufferCount(1)
                             .attribute(filament::POSITION, 0, VertexBuffer::AttributeType::FLOAT3, 0, 28)
                             .attribute(filament::TANGENTS, 0, VertexBuffer::AttributeType::FLOAT4, 12, 28)
                             .build(engine);
    vertexBuffer->setBufferAt(engine, 0, {vertices.data(), sizeof(vertices)});
    auto* indexBuffer = filament::IndexBuffer::Builder().indexCount(6).build(engine);
    indexBuffer->setBuffer(engine, {indices.data(), sizeof(indices)});
    const auto package = skylume::readFile(FLOOR_MATERIAL);
    auto* material = filament::Material::Builder()
                         .package(package.getBytes().data(), package.getBytes().size())
                         .build(engine);

    const utils::Entity floor = utils::EntityManager::get().create();
    filament::RenderableManager::Builder(1)
        .boundingBox({{0, 0, 0}, {50, 0.1F, 50}})
        .material(0, material->getDefaultInstance())
        .geometry(0, filament::RenderableManager::PrimitiveType::TRIANGLES, vertexBuffer, indexBuffer)
        .build(engine, floor);
    return floor;
}

filament::View* makeView(filament::Engine& engine, const skylume::Scene& field) {
    filament::Scene* scene = engine.createScene();
    scene->addEntity(makeFloor(engine));
    for (const skylume::Light& light : field.lights) {
        const utils::Entity entity = utils::EntityManager::get().create();
        filament::LightManager::Builder(filament::LightManager::Type::POINT)
            .position(toRightHanded(light.position))
            .color({light.color.r, light.color.g, light.color.b})
            .intensityCandela(light.intensity * 2)
            .falloff(light.range)
            .build(engine, entity);
        scene->addEntity(entity);
    }
    const auto [width, height] = field.output.size;
    filament::Camera* camera = engine.createCamera(utils::EntityManager::get().create());
    camera->setProjection(field.camera.fov, static_cast<double>(width) / height, field.camera.nearPlane,
                          field.camera.farPlane);
    camera->lookAt(toRightHanded(field.camera.position), toRightHanded(field.camera.target), {0, 1, 0});
    camera->setExposure(1);

    filament::View* view = engine.createView();
    view->setScene(scene);
    view->setCamera(camera);
    view->setViewport({0, 0, width, height});
    // Filament's fastest path, which also skips the sRGB encoding that Skylume applies.
    view->setPostProcessingEnabled(false);
    view->setShadowingEnabled(false);
    return view;
}

/// A readback is the only way to wait for the OpenGL backend to finish the frame.
void drawFrame(filament::Engine& engine, filament::Renderer& renderer, filament::SwapChain* swapChain,
               const filament::View* view, skylume::Image& pixels) {
    while (!renderer.beginFrame(swapChain)) {
        engine.flushAndWait();
    }
    renderer.render(view);
    bool isReadbackDone = false;
    const auto onReadbackDone = [](void*, std::size_t, void* flag) { *static_cast<bool*>(flag) = true; };
    renderer.readPixels(
        0, 0, pixels.width(), pixels.height(),
        {pixels.bytes().data(), pixels.bytes().size(), filament::backend::PixelDataFormat::RGBA,
         filament::backend::PixelDataType::UBYTE, onReadbackDone, &isReadbackDone});
    renderer.endFrame();
    while (!isReadbackDone) {
        engine.flushAndWait();
    }
}

}  // namespace

int main(int argc, char** argv) try {
    using namespace skylume::bench;
    const skylume::Scene field = makeLightFieldScene(255);
    filament::Engine* engine = filament::Engine::create(filament::Engine::Backend::OPENGL);
    filament::SwapChain* swapChain =
        engine->createSwapChain(field.output.size.width, field.output.size.height);
    filament::Renderer* filamentRenderer = engine->createRenderer();
    filamentRenderer->setClearOptions({.clear = true});
    filament::View* view = makeView(*engine, field);
    skylume::Renderer skylumeRenderer;

    skylume::Image onePixel({1, 1}, skylume::PixelFormat::srgb8);
    std::array<double, 31> filamentTimes{};
    std::array<double, 31> skylumeTimes{};
    for (std::size_t i = 0; i < skylumeTimes.size(); ++i) {
        filamentTimes[i] =
            measureMilliseconds([&] { drawFrame(*engine, *filamentRenderer, swapChain, view, onePixel); });
        skylumeTimes[i] = skylumeRenderer.measure(field, 1).frame;
    }
    std::ranges::sort(filamentTimes);
    std::ranges::sort(skylumeTimes);
    printHeader({"lights", "Skylume ms", "Filament ms", "faster by"});
    printRow({"255", formatMeasurement(skylumeTimes[15]), formatMeasurement(filamentTimes[15]),
              skylume::formatText("{:.1f}x", filamentTimes[15] / skylumeTimes[15])});
    if (argc > 1) {
        skylume::Image image(field.output.size, skylume::PixelFormat::srgb8);
        drawFrame(*engine, *filamentRenderer, swapChain, view, image);
        skylume::writeImage(argv[1], image);
    }
    filament::Engine::destroy(&engine);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
