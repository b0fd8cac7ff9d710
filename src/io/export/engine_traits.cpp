// The conventions and loader code of each target engine. docs/engines.md cites the engine source for each
// entry.
#include "io/export/engine_traits.hpp"

#include <array>
#include <utility>

namespace skylume {
namespace {

constexpr LoaderTemplates direct3dTemplates{
    .sky = R"(// DirectXTK. Sample it along the world direction.
DirectX::CreateDDSTextureFromFile(device, L$sky, nullptr, &skyView);
)",
    .lighting =
        R"(// DirectXTK. Sample along the world direction, the specular cube at level roughness * $lastLevel.
DirectX::CreateDDSTextureFromFile(device, L$specular, nullptr, &specularView);
DirectX::CreateDDSTextureFromFile(device, L$irradiance, nullptr, &irradianceView);
)",
    .sun = R"(const DirectX::XMFLOAT3 towardsSun($towards), sunColor($color);
const float sunIntensity = $intensity;
)",
    .floatSuffix = "f",
    .escapeStyle = StringEscapeStyle::wide};

constexpr LoaderTemplates openGlTemplates{
    .sky = R"(// libktx. Sample it along the right-handed world direction, with no axis negated.
ktxTexture* file;
GLuint sky = 0;
GLenum target, error;
ktxTexture_CreateFromNamedFile($sky, KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT, &file);
ktxTexture_GLUpload(file, &sky, &target, &error);
ktxTexture_Destroy(file);
glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);  // Leave this out for a file with mips.
glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
)",
    .lighting =
        R"(// libktx. Sample along the right-handed world direction, the specular cube at level roughness * $lastLevel.
const char* names[2] = {$specular, $irradiance};
GLuint cubes[2] = {0, 0};
for (int i = 0; i < 2; ++i) {
    ktxTexture* file;
    GLenum target, error;
    ktxTexture_CreateFromNamedFile(names[i], KTX_TEXTURE_CREATE_LOAD_IMAGE_DATA_BIT, &file);
    ktxTexture_GLUpload(file, &cubes[i], &target, &error);
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, file->numLevels - 1);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    ktxTexture_Destroy(file);
}
glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
)",
    .sun = R"(const float towardsSun[3] = {$towards}, sunColor[3] = {$color};
const float sunIntensity = $intensity;
)",
    .floatSuffix = "f"};

constexpr LoaderTemplates filamentTemplates{
    .sky = R"(// Filament 1.9. Later ones say image::Ktx1Bundle and ktxreader::Ktx1Reader::createTexture.
std::ifstream file($sky, std::ios::binary);
const std::vector<uint8_t> bytes{std::istreambuf_iterator<char>(file), {}};
auto* cube = image::ktx::createTexture(engine, new image::KtxBundle(bytes.data(), bytes.size()), false);
scene->setSkybox(filament::Skybox::Builder().environment(cube).build(*engine));
)",
    .lighting = R"(// Filament 1.9. Later ones say image::Ktx1Bundle and ktxreader::Ktx1Reader::createTexture.
std::ifstream file($specular, std::ios::binary);
const std::vector<uint8_t> bytes{std::istreambuf_iterator<char>(file), {}};
auto* bundle = new image::KtxBundle(bytes.data(), bytes.size());
filament::math::float3 sh[9];
bundle->getSphericalHarmonics(sh);
auto* cube = image::ktx::createTexture(engine, bundle, false);
scene->setIndirectLight(filament::IndirectLight::Builder().reflections(cube).irradiance(3, sh).build(*engine));
scene->setSkybox(filament::Skybox::Builder().environment(cube).build(*engine));
)",
    .sun = R"(const utils::Entity sun = utils::EntityManager::get().create();
filament::LightManager::Builder(filament::LightManager::Type::DIRECTIONAL)
    .direction({$away}).color({$color})
    .intensity(30000 * $illuminance).build(*engine, sun);
scene->addEntity(sun);
)",
    .floatSuffix = "f"};

constexpr LoaderTemplates threeJsTemplates{
    .sky = R"(// three.js, with the file beside the page.
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
const sky = await new HDRLoader().loadAsync($url);
sky.mapping = THREE.EquirectangularReflectionMapping;
scene.background = scene.environment = sky;
)",
    .ldrSky = R"(// three.js, with the file beside the page.
const sky = await new THREE.TextureLoader().loadAsync($url);
sky.colorSpace = THREE.SRGBColorSpace;
sky.mapping = THREE.EquirectangularReflectionMapping;
scene.background = scene.environment = sky;
)",
    .sun = R"(const sun = new THREE.DirectionalLight(new THREE.Color($color), $illuminance);
sun.position.set($towards);
scene.add(sun);
)"};

constexpr LoaderTemplates bevyTemplates{.sky = R"(// Bevy, with the file in assets/.
let image: Handle<Image> = asset_server.load($sky);
commands.spawn((Camera3d::default(), Skybox { image: image.into(), brightness: 1000.0, ..default() }));
)",
                                        .lighting = R"(// Bevy, with the files in assets/.
let specular_map: Handle<Image> = asset_server.load($specular);
commands.spawn((
    Camera3d::default(),
    Skybox { image: specular_map.clone().into(), brightness: 1000.0, ..default() },
    EnvironmentMapLight { diffuse_map: asset_server.load($irradiance), specular_map, intensity: 1000.0, ..default() },
));
)",
                                        .sun = R"(commands.spawn((
    DirectionalLight { color: Color::linear_rgb($color), illuminance: 1000.0 * $illuminance, ..default() },
    Transform::default().looking_to(Vec3::new($away), Vec3::Y),
));
)",
                                        .escapeStyle = StringEscapeStyle::rust};

constexpr LoaderTemplates godotTemplates{
    .sky = R"(# Godot 4, in a Node3D's _ready(), with the file at the project's root.
var panorama := PanoramaSkyMaterial.new()
panorama.panorama = load("res://" + $sky)
var environment := Environment.new()
environment.background_mode = Environment.BG_SKY
environment.sky = Sky.new()
environment.sky.sky_material = panorama
get_world_3d().environment = environment
)",
    .sun = R"(var sun := DirectionalLight3D.new()
sun.light_color = Color($color).linear_to_srgb()
sun.light_energy = $intensity
sun.quaternion = Quaternion(Vector3.FORWARD, Vector3($away))
add_child(sun)
)",
    .escapeStyle = StringEscapeStyle::utf16};

constexpr LoaderTemplates unityTemplates{
    .sky = R"(// Unity, with the file in Assets/Resources, imported as a 2D texture without mipmaps.
var sky = new Material(Shader.Find("Skybox/Panoramic"));
sky.SetTexture("_MainTex", Resources.Load<Texture2D>($stem));
RenderSettings.skybox = sky;
DynamicGI.UpdateEnvironment();
)",
    .sun = R"(var sun = new GameObject("Sun").AddComponent<Light>();
sun.type = LightType.Directional;
sun.color = new Color($color).gamma;
sun.intensity = $intensity;
sun.transform.forward = new Vector3($away);
)",
    .floatSuffix = "f",
    .escapeStyle = StringEscapeStyle::utf16};

// Indexed by Engine.
constexpr std::array<EngineTraits, 7> engineTraitsTable{{
    {.id = Engine::d3d, .extensions = ".dds", .templates = direct3dTemplates},
    {.id = Engine::gl,
     .rightHanded = true,
     .skyLayout = EngineSkyLayout::cubeMirroredInZ,
     .extensions = ".ktx2 .ktx",
     .templates = openGlTemplates},
    {.id = Engine::filament,
     .rightHanded = true,
     .skyLayout = EngineSkyLayout::cubeMirroredInZ,
     .extensions = ".ktx",
     .mapping = RoughnessMapping::quadratic,
     .requiresFp16 = true,
     .supportsPackedFormats = false,
     .readsShMetadata = true,
     .templates = filamentTemplates},
    {.id = Engine::three,
     .rightHanded = true,
     .skyLayout = EngineSkyLayout::panorama,
     .yaw = -90,
     .extensions = ".hdr .png .jpg .jpeg .webp",
     .requiresFp16 = true,
     .templates = threeJsTemplates},
    {.id = Engine::bevy,
     .rightHanded = true,
     .extensions = ".ktx2",
     .requiresFp16 = true,
     .templates = bevyTemplates},
    {.id = Engine::godot,
     .rightHanded = true,
     .skyLayout = EngineSkyLayout::panorama,
     .yaw = 180,
     .extensions = ".exr .hdr .png .jpg .jpeg .webp .tga .bmp",
     .requiresFp16 = true,
     .templates = godotTemplates},
    {.id = Engine::unity,
     .skyLayout = EngineSkyLayout::panorama,
     .yaw = -90,
     .extensions = ".exr .hdr .png .jpg .jpeg .tga .bmp",
     .requiresFp16 = true,
     .templates = unityTemplates},
}};

}  // namespace

const EngineTraits& getEngineTraits(Engine engine) {
    return engineTraitsTable.at(std::to_underlying(engine));
}

}  // namespace skylume
