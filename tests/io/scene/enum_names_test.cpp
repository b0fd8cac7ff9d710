#include "skylume/enum_names.hpp"

#include <gtest/gtest.h>

#include <utility>

namespace skylume {
namespace {

/// The tables are indexed by value, so an enumerator that is inserted without a name shifts the last one.
template <typename Enum>
void expectNameTable(Enum lastValue, std::string_view lastName) {
    ASSERT_EQ(enumNames<Enum>.size(), std::to_underlying(lastValue) + 1U) << lastName;
    EXPECT_EQ(getEnumName(lastValue), lastName);
    for (std::size_t index = 0; index < enumNames<Enum>.size(); ++index) {
        EXPECT_EQ(parseEnum<Enum>(enumNames<Enum>[index]), static_cast<Enum>(index)) << lastName;
    }
}

TEST(EnumNames, RoundTripForEveryEnumerator) {
    expectNameTable(AmbientMode::sky, "sky");
    expectNameTable(Backend::d3d11, "d3d11");
    expectNameTable(BuiltinSky::probe, "probe");
    expectNameTable(CubeContainer::ktx, "ktx");
    expectNameTable(Engine::unity, "unity");
    expectNameTable(Falloff::gltf, "gltf");
    expectNameTable(FogMode::atmosphere, "atmosphere");
    expectNameTable(Material::pbr, "pbr");
    expectNameTable(PixelEncoding::rgbe, "rgbe");
    expectNameTable(ShaderLanguage::glsl, "glsl");
    expectNameTable(Shape::box, "box");
    expectNameTable(SkyDiffuse::sh, "sh");
    expectNameTable(SkyFormat::bc6h, "bc6h");
    expectNameTable(SkyLayout::stereo, "stereo");
    expectNameTable(SkyOrder::last, "last");
    expectNameTable(ToneMap::agx, "agx");
    expectNameTable(Transfer::linear, "linear");
}

TEST(EnumNames, RejectUnknownNamesAndValues) {
    EXPECT_EQ(parseEnum<Falloff>("Linear"), std::nullopt);
    EXPECT_EQ(parseEnum<Falloff>(""), std::nullopt);
    EXPECT_EQ(getEnumName(static_cast<Falloff>(enumNames<Falloff>.size())), "");
}

}  // namespace
}  // namespace skylume
