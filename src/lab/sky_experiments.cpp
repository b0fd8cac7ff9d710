#include <numeric>
#include <utility>

#include "base/math.hpp"
#include "lab/experiment_run.hpp"
#include "lab/image_metrics.hpp"
#include "skylume/repair.hpp"
#include "skylume/verify.hpp"

namespace skylume::lab {
namespace {

/// The classic sky from the origin, with a clear colour that does not occur in the sky.
Scene makeSkyScene(float azimuth, float targetHeight = 0.2F) {
    return {.camera = {.position = {}, .target = toVec3(rotateAboutY({0, targetHeight, 1}, azimuth))},
            .sun = {.direction = Vec3{1, 0.3F, 0.35F}, .shadows = false},
            .output = {.samples = 1, .background = {0.03F, 0, 0.03F}}};
}

Quantity measureClearColorFraction(const Image& image) {
    return makePercentage(measureRegion(image, [](PixelRgb8 pixel, auto... /*position*/) {
                              return pixel.g == 0 && pixel.r == pixel.b && pixel.r > 0;
                          }).fraction);
}

bool isSun(PixelRgb8 pixel) {
    return pixel.r >= 254 && pixel.g >= 252;
}

PixelRegion findSunRegion(const Image& image) {
    return measureRegion(image, [](PixelRgb8 pixel, auto... /*position*/) { return isSun(pixel); });
}

void runCullingExperiment(ExperimentRun& run) {
    Scene scene = makeSkyScene(50);
    run.addFigure("Clear colour with the inside drawn",
                  measureClearColorFraction(run.addImage("The cube's inside drawn", scene)), "0%",
                  requireExactly(0));
    scene.pitfalls.cullBackFaces = true;
    run.addFigure("Clear colour with back faces culled",
                  measureClearColorFraction(run.addImage("Back faces culled", scene)), "100%",
                  requireExactly(100));
}

void runFarPlaneExperiment(ExperimentRun& run) {
    Scene scene = makeSkyScene(50);
    scene.camera.farPlane = 50;
    scene.pitfalls.skyHalfSize = 100;
    run.addFigure("Clear colour, pinned at 1",
                  measureClearColorFraction(run.addImage("Half size 100, far 50, depth pinned", scene)), "0%",
                  requireExactly(0));
    scene.sky.depth = 0.999999F;
    run.addFigure("Clear colour, pinned at 0.999999", measureClearColorFraction(run.renderScene(scene)), "0%",
                  requireExactly(0));
    scene.pitfalls.unpinnedDepth = true;
    run.addFigure("Clear colour, not pinned", measureClearColorFraction(run.addImage("Not pinned", scene)),
                  "100%", requireExactly(100));
    scene.camera.farPlane = 105;
    run.addImage("Not pinned, far 105: the edges go first", scene);
}

void runTranslationExperiment(ExperimentRun& run) {
    Scene originScene = makeSkyScene(0);
    // Exact in float after adding 6, so the view direction is unchanged.
    originScene.camera.target = {1.5F, 0.375F, 1};
    Scene movedScene = originScene;
    movedScene.camera.position.x += 6;
    movedScene.camera.target.x += 6;
    const Image& correctImage = run.addImage("w = 0, wherever the camera is", originScene);
    const auto countChangedPixels = [&correctImage](const Image& image) {
        const auto isChanged = [&](PixelRgb8 pixel, std::uint32_t x, std::uint32_t y) {
            return pixel != readPixel(correctImage, x, y);
        };
        return makePixelCount(measureRegion(image, isChanged).pixelCount);
    };
    run.addFigure("w = 0: changed by moving to x = 6", countChangedPixels(run.renderScene(movedScene)),
                  "0 px", requireExactly(0));
    originScene.pitfalls.keepTranslation = movedScene.pitfalls.keepTranslation = true;
    run.addFigure("w = 1: changed at x = 0", countChangedPixels(run.renderScene(originScene)), "0 px",
                  requireExactly(0));
    const Image& faultyImage = run.addImage("w = 1 at x = 6", movedScene);
    run.addFigure("w = 1: changed at x = 6", countChangedPixels(faultyImage), "many", requireAtLeast(100000));
    run.addFigure("The sun's area, moved over unmoved",
                  makeRatio(findSunRegion(faultyImage).pixelCount / findSunRegion(correctImage).pixelCount),
                  "it grows", requireAtLeast(1.2));
}

/// The mean absolute difference between each pair of adjacent columns, over the rows from `firstRow` down.
std::vector<double> computeColumnDifferences(const Image& image, std::uint32_t firstRow = 0) {
    std::vector<double> differences(image.width() - 1);
    for (std::uint32_t y = firstRow; y < image.height(); ++y) {
        for (std::uint32_t x = 0; x < differences.size(); ++x) {
            differences[x] += computeMaxChannelDifference(readPixel(image, x, y), readPixel(image, x + 1, y));
        }
    }
    for (double& difference : differences) {
        difference /= image.height() - firstRow;
    }
    return differences;
}

/// The difference between the two centre columns, divided by the mean of the other column differences.
Quantity measureSeamRatio(const Image& image) {
    const std::vector<double> differences = computeColumnDifferences(image);
    const double centerDifference = differences[differences.size() / 2];
    return makeRatio(centerDifference * static_cast<double>(differences.size() - 1) /
                     (std::accumulate(differences.begin(), differences.end(), 0.0) - centerDifference));
}

void runMirroredFacesExperiment(ExperimentRun& run) {
    Scene scene = makeSkyScene(45);
    const Image& correctImage = run.addImage("Faces as they should be", scene);
    scene.pitfalls.mirroredFaces = true;
    const Image& faultyImage = run.addImage("Each face flipped left to right", scene);
    const PixelRegion sun = findSunRegion(correctImage);
    const auto isSunInBoth = [&correctImage](PixelRgb8 pixel, std::uint32_t x, std::uint32_t y) {
        return isSun(pixel) && isSun(readPixel(correctImage, x, y));
    };
    run.addFigure("Step across the edge, right", measureSeamRatio(correctImage), "2.1×", requireAtMost(3));
    run.addFigure("Step across the edge, flipped", measureSeamRatio(faultyImage), "71×", requireAtLeast(20));
    run.addFigure("Pixels as bright as the sun, right", makePixelCount(sun.pixelCount), "7,144 px",
                  requireAtLeast(1));
    run.addFigure("Pixels as bright as the sun, flipped",
                  makePixelCount(findSunRegion(faultyImage).pixelCount), "116 px");
    run.addFigure("Of the sun, still in its place",
                  makePercentage(measureRegion(faultyImage, isSunInBoth).pixelCount / sun.pixelCount),
                  "it moves", requireExactly(0));
}

void runFalseSeamExperiment(ExperimentRun& run) {
    // The ridge height is negative between azimuths of 73 and 81 degrees, far from the edges of face +X.
    Scene scene = makeSkyScene(77, -0.05F);
    scene.camera.fov = 40;
    const auto measureMaxColumnDifference = [](const Image& image) {
        return makeCodeValue(std::ranges::max(computeColumnDifferences(image, image.height() / 2)));
    };
    const auto findLineInPlusX = [](const SkyCheck& check) {
        const auto line = std::ranges::find_if(check.lines, [](const InnerLine& candidate) {
            return candidate.face == Face::px && candidate.vertical;
        });
        return line == check.lines.end() ? InnerLine{} : *line;
    };

    const Image& clampedImage = run.addImage("Ridge height at least 0.02", scene);
    const InnerLine clampedLine = findLineInPlusX(checkSky(*run.getRenderer().sky(scene)));
    run.addFigure("With the floor: largest mean step between columns",
                  measureMaxColumnDifference(clampedImage), "at most 1", requireAtMost(1));
    run.addFigure("With the floor: upright line that check finds in +X",
                  makePercentage(clampedLine.to - clampedLine.from), "", requireExactly(0));

    scene.pitfalls.unclampedRidge = true;
    const Image& unclampedImage = run.addImage("Without that floor", scene);
    const SkyCheck check = checkSky(*run.getRenderer().sky(scene));
    const InnerLine line = findLineInPlusX(check);
    const auto brokenEdgeCount = std::ranges::count_if(check.edges, &EdgeCheck::broken);
    run.addFigure("Without: largest mean step between columns", measureMaxColumnDifference(unclampedImage),
                  "a line", requireAtLeast(5));
    run.addFigure("Without: upright line that check finds in +X", makePercentage(line.to - line.from), "",
                  requireAtLeast(25));
    run.addFigure("Without: how far across the face it lies", makePercentage(line.position), "inside a face",
                  requireBetween(5, 95));
    run.addFigure("Without: edges that check finds broken",
                  makeUnitless(static_cast<double>(brokenEdgeCount)), "", requireExactly(0));
}

void runDebugCubeExperiment(ExperimentRun& run) {
    constexpr std::array<Vec3, 6> axes{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    Scene scene = makeSkyScene(0);
    scene.sky.source = BuiltinSky::debug;
    scene.camera.fov = 90;
    scene.output.size = {256, 256};
    double correctMarkCount = 0;
    double correctLineCount = 0;
    for (const Face face : allFaces) {
        scene.camera.target = axes.at(std::to_underlying(face));
        const Image& image = run.addImage(std::string(faceName(face)), scene);
        const PixelRegion mark = measureRegion(
            image, [](PixelRgb8 pixel, auto... /*position*/) { return pixel.getMinChannel() > 240; });
        const PixelRegion line = measureRegion(
            image, [](PixelRgb8 pixel, auto... /*position*/) { return pixel.getMaxChannel() < 15; });
        correctMarkCount += mark.centroidX < -0.5 && mark.centroidY < -0.5 ? 1 : 0;
        correctLineCount += std::abs(line.centroidX) < 0.05 && line.centroidY < -0.25 ? 1 : 0;
    }
    run.addFigure("Faces with the mark at the top left", makeUnitless(correctMarkCount), "6",
                  requireExactly(6));
    run.addFigure("Faces whose line points up", makeUnitless(correctLineCount), "6", requireExactly(6));
}

void runReflectionExperiment(ExperimentRun& run) {
    Scene scene = makeSkyScene(215, 0);
    scene.objects = {{.position = toVec3(toGlm(scene.camera.target) * 2.6F),
                      .size = {2, 2, 2},
                      .material = Material::mirror}};
    const Image& image = run.addImage("A mirror ball", scene);
    Verification result = verify(image, Oracle(run.getRenderer(), scene), {.errorMap = true});
    run.addFigure("Pixels of the ball that were checked",
                  makePixelCount(static_cast<double>(result.objects[0].pixels)), "", requireAtLeast(100000));
    run.addFigure("The ball against the formula", makeCodeValue(result.objects[0].maxError), "",
                  requireAtMost(0.6));
    run.addFigure("The sky against its cube", makeCodeValue(result.sky.maxError), "", requireAtMost(0.6));
    run.addImage("Errors would be red; the silhouette (blue) is left out", std::move(*result.errorMap));
}

constexpr auto skyExperiments = std::to_array<ExperimentDefinition>({
    {{"culling", "The sky is missing, and only the clear colour shows",
      "The camera is inside the cube and sees only back faces, which the usual rasteriser state culls.",
      "Cull front faces, or none, while the sky is drawn."},
     runCullingExperiment},
    {{"far-plane", "The sky is missing, or has holes that move with the view",
      "The cube reaches past the far plane and is clipped there, corners first.",
      "Pin the depth in the vertex shader with z = w, and test with less-or-equal. The cube's size then does "
      "not matter."},
     runFarPlaneExperiment},
    {{"translation", "The mountains slide and warp as the camera moves",
      "The cube is transformed with w = 1, so it stays at the origin while the camera walks up to its wall.",
      "Transform by the view matrix with w = 0, which drops the camera's position."},
     runTranslationExperiment},
    {{"mirrored-faces", "Sharp seams run along the cube's edges, and the sun is in the wrong place",
      "Each face is flipped left to right, as when it is painted as seen from outside the cube.",
      "Fill each face by the API's face table. For a set of files, skylume fix finds the flips from the "
      "edges."},
     runMirroredFacesExperiment},
    {{"false-seam", "A line looks like a seam, but no change to the faces removes it",
      "It is in the sky itself. The mountain's shade is divided by the ridge's height, which passes through "
      "zero.",
      "Run skylume check to learn whether a line lies on an edge. Here, keep the height at 0.02 or more."},
     runFalseSeamExperiment},
    {{"debug-cube", "A face is rotated or swapped, and clouds do not show what",
      "A natural sky hides which way up a face is, most of all +Y and -Y.",
      "Draw the debug sky. Every face must have its mark at the top left and its line pointing up."},
     runDebugCubeExperiment},
    {{"reflection", "A reflection looks plausible, but is it right?",
      "A reversed view vector, or a normal in the wrong space, still gives a shiny sphere.",
      "Reflect the vector from the camera to the surface, in world space. Clouds and ridge belong on the "
      "upper half."},
     runReflectionExperiment},
});

}  // namespace

std::span<const ExperimentDefinition> getSkyExperiments() {
    return skyExperiments;
}

}  // namespace skylume::lab
