#pragma once

#include <cstdint>

/// Inclusive upper limits. Input that exceeds one throws Error before any work is done.
namespace skylume::limits {

/// Width or height of an image, in pixels.
inline constexpr std::uint32_t imageSide = 65536;
/// Width times height of an image.
inline constexpr std::uint64_t imagePixels = 1ULL << 30U;
/// Side of a cubemap face, in texels.
inline constexpr std::uint32_t faceSize = 8192;
/// Array layers in a DDS or KTX file: Direct3D 11's limit.
inline constexpr std::uint32_t textureLayers = 2048;
/// A file with more than `sparseImagePixels` pixels must store data for at least 1 / `sparseImageRatio` of
/// them.
inline constexpr std::uint64_t sparseImagePixels = 1U << 25U;
inline constexpr std::uint64_t sparseImageRatio = 16;
/// One ICC profile or XMP packet, uncompressed.
inline constexpr std::uint32_t metadataBytes = 1U << 24U;

/// Image files in a directory that is passed as a sky. It does not apply when one face file is passed.
inline constexpr std::uint32_t folderPictures = 4096;
/// Screenshots in one call of `diagnose`.
inline constexpr std::uint32_t screenshots = 1000;
/// Frames in one measurement of the renderer or the viewer.
inline constexpr std::uint32_t timedFrames = 1'000'000;

/// Face size of a baked specular cubemap, and side of a BRDF LUT, in texels.
inline constexpr std::uint32_t bakeSize = 2048;

/// Frames in one call of `saveDay`: one per minute.
inline constexpr std::uint32_t dayFrames = 1440;

/// Totals for one glTF model, counting every instance of a mesh.
inline constexpr std::uint64_t modelVertices = 1U << 25U;
inline constexpr std::uint64_t modelTriangles = 1U << 25U;
inline constexpr std::uint64_t modelParts = 1U << 20U;
/// The range of the 32-bit length fields of a .glb file.
inline constexpr std::uint64_t modelFileBytes = UINT32_MAX;
/// Nesting depth of a model's JSON. The depth of the node hierarchy is unlimited.
inline constexpr std::uint32_t modelNesting = 256;

/// Width or height of a rendered image, in pixels: the largest texture that Direct3D 11 guarantees.
inline constexpr std::uint32_t pictureSide = 16384;

/// A scene file of this size holds about 15 million lights. The light count has no limit of its own.
inline constexpr std::uint64_t sceneFileBytes = 1ULL << 31U;
inline constexpr std::uint32_t sceneObjects = 1U << 20U;
/// Lights that `light.count` may add to a scene.
inline constexpr std::uint32_t scatteredLights = 1U << 24U;
/// Keys and values in one table of a scene file, such as a light or an object.
inline constexpr std::uint32_t sceneTableItems = 1024;
/// Nesting depth of brackets, and of `sky.source` references between scene files.
inline constexpr std::uint32_t sceneNesting = 16;
/// Magnitude of any number in a scene, chosen so that its square is a finite float.
inline constexpr double sceneNumber = 1e15;

}  // namespace skylume::limits
