// Runs Skylume's generated loader code, then renders each view from standard input to N.rgba as linear
// floats. clients.py compiles this file, because it includes that code.
#include <backend/PixelBufferDescriptor.h>
#include <filament/Camera.h>
#include <filament/Engine.h>
#include <filament/IndexBuffer.h>
#include <filament/IndirectLight.h>
#include <filament/LightManager.h>
#include <filament/Material.h>
#include <filament/RenderTarget.h>
#include <filament/RenderableManager.h>
#include <filament/Renderer.h>
#include <filament/Scene.h>
#include <filament/Skybox.h>
#include <filament/TransformManager.h>
#include <filament/VertexBuffer.h>
#include <filament/View.h>
#include <filament/Viewport.h>
#include <image/KtxUtility.h>
#include <utils/EntityManager.h>

#include <array>
#include <fstream>
#include <iostream>
#include <vector>

namespace {

using filament::math::mat4f;

struct ViewSettings {
    uint32_t width, height;
    float yaw, pitch, fov;
    bool showCard;
    float metallic, roughness;
};

void loadSky(filament::Engine* engine, filament::Scene* scene) {
#include "loading_code.inc"
}

/// Creates a 1 m square at z = -4 that faces the origin.
utils::Entity makeCard(filament::Engine& engine, const filament::MaterialInstance* material) {
    // Position, then the identity tangent frame quaternion (normal along +Z).
    static constexpr std::array<std::array<float, 7>, 4> corners{{{-0.5F, -0.5F, -4, 0, 0, 0, 1},
                                                                  {0.5F, -0.5F, -4, 0, 0, 0, 1},
                                                                  {-0.5F, 0.5F, -4, 0, 0, 0, 1},
                                                                  {0.5F, 0.5F, -4, 0, 0, 0, 1}}};
    static constexpr std::array<uint32_t, 6> quadIndices{0, 1, 2, 2, 1, 3};
    using Type = filament::VertexBuffer::AttributeType;
    auto* vertices = filament::VertexBuffer::Builder()
                         .vertexCount(4)
                         .bufferCount(1)
                         .attribute(filament::POSITION, 0, Type::FLOAT3, 0, 28)
                         .attribute(filament::TANGENTS, 0, Type::FLOAT4, 12, 28)
                         .build(engine);
    vertices->setBufferAt(engine, 0, {corners.data(), sizeof(corners)});
    auto* indices = filament::IndexBuffer::Builder().indexCount(6).build(engine);
    indices->setBuffer(engine, {quadIndices.data(), sizeof(quadIndices)});
    const utils::Entity card = utils::EntityManager::get().create();
    filament::RenderableManager::Builder(1)
        .boundingBox({{0, 0, -4}, {1, 1, 1}})
        .material(0, material)
        .geometry(0, filament::RenderableManager::PrimitiveType::TRIANGLES, vertices, indices)
        .build(engine, card);
    return card;
}

filament::RenderTarget* makeRenderTarget(filament::Engine& engine, const ViewSettings& settings) {
    using filament::Texture;
    const auto makeTexture = [&](Texture::InternalFormat format, Texture::Usage usage) {
        return Texture::Builder()
            .width(settings.width)
            .height(settings.height)
            .format(format)
            .usage(usage)
            .build(engine);
    };
    using Point = filament::RenderTarget::AttachmentPoint;
    return filament::RenderTarget::Builder()
        .texture(Point::COLOR,
                 makeTexture(Texture::InternalFormat::RGBA16F, Texture::Usage::COLOR_ATTACHMENT))
        .texture(Point::DEPTH,
                 makeTexture(Texture::InternalFormat::DEPTH24, Texture::Usage::DEPTH_ATTACHMENT))
        .build(engine);
}

std::vector<float> renderView(filament::Engine& engine, filament::View& view, const ViewSettings& settings) {
    filament::Renderer* renderer = engine.createRenderer();
    filament::SwapChain* swapChain = engine.createSwapChain(settings.width, settings.height);
    filament::RenderTarget* target = makeRenderTarget(engine, settings);
    view.setRenderTarget(target);
    view.setViewport({0, 0, settings.width, settings.height});
    while (!renderer->beginFrame(swapChain)) {
        engine.flushAndWait();
    }
    renderer->render(&view);
    std::vector<float> pixels(4 * std::size_t{settings.width} * settings.height);
    bool isReadbackComplete = false;
    renderer->readPixels(
        target, 0, 0, settings.width, settings.height,
        {pixels.data(), pixels.size() * sizeof(float), filament::backend::PixelDataFormat::RGBA,
         filament::backend::PixelDataType::FLOAT,
         [](void*, std::size_t, void* flag) { *static_cast<bool*>(flag) = true; }, &isReadbackComplete});
    renderer->endFrame();
    while (!isReadbackComplete) {
        engine.flushAndWait();
    }
    return pixels;
}

}  // namespace

int main() {
    filament::Engine* engine = filament::Engine::create(filament::Engine::Backend::OPENGL);
    filament::Scene* scene = engine->createScene();
    loadSky(engine, scene);

    std::ifstream packageFile("card.filamat", std::ios::binary);
    const std::vector<char> package{std::istreambuf_iterator<char>(packageFile), {}};
    auto* material = filament::Material::Builder()
                         .package(package.data(), package.size())
                         .build(*engine)
                         ->createInstance();
    const utils::Entity card = makeCard(*engine, material);

    filament::Camera* camera = engine->createCamera(utils::EntityManager::get().create());
    // This exposure cancels Filament's default environment intensity of 30,000 lux.
    camera->setExposure(10, 1.0F / 250, 100);
    filament::View* view = engine->createView();
    view->setScene(scene);
    view->setCamera(camera);
    view->setPostProcessingEnabled(false);

    ViewSettings settings{};
    for (int index = 0; std::cin >> settings.width >> settings.height >> settings.yaw >> settings.pitch >>
                        settings.fov >> settings.showCard >> settings.metallic >> settings.roughness;
         ++index) {
        constexpr float radiansPerDegree = 0.017453292F;
        const mat4f rotation =
            mat4f::rotation(-settings.yaw * radiansPerDegree, filament::math::float3(0, 1, 0)) *
            mat4f::rotation(settings.pitch * radiansPerDegree, filament::math::float3(1, 0, 0));
        camera->setProjection(settings.fov, static_cast<double>(settings.width) / settings.height, 0.1, 100);
        camera->setModelMatrix(rotation);
        filament::TransformManager& transforms = engine->getTransformManager();
        transforms.setTransform(transforms.getInstance(card), rotation);
        material->setParameter("metallic", settings.metallic);
        material->setParameter("roughness", settings.roughness);
        settings.showCard ? scene->addEntity(card) : scene->remove(card);

        const std::vector<float> pixels = renderView(*engine, *view, settings);
        std::ofstream(std::to_string(index) + ".rgba", std::ios::binary)
            .write(reinterpret_cast<const char*>(pixels.data()),
                   static_cast<std::streamsize>(pixels.size() * sizeof(float)));
    }
    filament::Engine::destroy(&engine);
}
