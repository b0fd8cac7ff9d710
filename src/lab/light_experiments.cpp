#include <map>
#include <ranges>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "lab/experiment_run.hpp"
#include "lab/image_metrics.hpp"
#include "skylume/enum_names.hpp"
#include "skylume/verify.hpp"

namespace skylume::lab {
namespace {

constexpr float floorAlbedo = 0.63F;
constexpr std::size_t floorIndex = 0, redSphereIndex = 1, blueSphereIndex = 2;

constexpr Light linearLight{.intensity = 1, .falloff = Falloff::linear, .marker = true};
constexpr Light inverseSquareLight{.intensity = 6, .falloff = Falloff::inverseSquare, .marker = true};
constexpr Light windowedLight{.intensity = 7, .falloff = Falloff::windowed, .marker = true};
constexpr Light quadraticLight{.intensity = 2.6F, .falloff = Falloff::quadratic, .marker = true};

/// A floor, two spheres and a box. As in the published figures, the output is linear and not tone mapped, and
/// lights cast no shadows.
Scene makeRoomScene(std::vector<Light> lights) {
    for (Light& light : lights) {
        light.shadows = false;
    }
    return {
        .camera = {.position = {0, 4, -9}, .target = {0, 1, 0}},
        .sky = {.source = BuiltinSky::none},
        .ambient = {.mode = AmbientMode::none},
        .lights = std::move(lights),
        .objects =
            {
                {.geometry = Shape::plane,
                 .size = {26, 1, 26},
                 .albedo = {floorAlbedo, floorAlbedo, floorAlbedo}},
                {.position = {-3.6F, 1, 1.5F}, .size = {2, 2, 2}, .albedo = {0.85F, 0.4F, 0.35F}},
                {.position = {3.6F, 1, 1.5F}, .size = {2, 2, 2}, .albedo = {0.35F, 0.5F, 0.82F}},
                {.geometry = Shape::box,
                 .position = {7, 0.75F, 4},
                 .size = {1.5F, 1.5F, 1.5F},
                 .yaw = 30,
                 .albedo = {0.8F, 0.7F, 0.4F}},
            },
        .output = {.samples = 1, .transfer = Transfer::linear, .background = {0.06F, 0.08F, 0.13F}},
    };
}

/// Restricts measurements to the pixels that show only the floor.
class FloorMask {
public:
    explicit FloorMask(ExperimentRun& run)
        : oracle_(run.getRenderer(), makeRoomScene({{.range = 0.1F, .marker = true}})),
          width_(oracle_.size().width),
          mask_(std::size_t{width_} * oracle_.size().height) {
        parallelFor(mask_.size(), width_, [this](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                const auto pixel = oracle_.pixel(static_cast<std::uint32_t>(index % width_),
                                                 static_cast<std::uint32_t>(index / width_));
                mask_[index] = pixel.object == floorIndex && !pixel.leftOut ? 1 : 0;
            }
        });
    }

    [[nodiscard]] double computeLitFraction(const Image& image) const {
        return countPixelsAbove(image, 40) / countPixelsAbove(image, -1);
    }
    [[nodiscard]] double countClippedPixels(const Image& image) const { return countPixelsAbove(image, 254); }

    /// Divides one unclipped pixel in each 0.4 m distance bin by albedo and N.L.
    [[nodiscard]] FalloffCurve measureFalloffCurve(const Image& image, const Light& light) const {
        std::map<int, FalloffSample> samples;
        for (std::uint32_t y = 0; y < image.height(); y += 3) {
            for (std::uint32_t x = 0; x < image.width(); x += 24) {
                const double value = readPixel(image, x, y).g / 255.0;
                if (!isFloor(x, y) || value == 1) {
                    continue;
                }
                const double distance =
                    glm::distance(toGlm(oracle_.pixel(x, y).position), toGlm(light.position));
                FalloffSample& farthest = samples[static_cast<int>(distance / 0.4)];
                if (distance > farthest.distance) {
                    farthest = {distance, value / (floorAlbedo * light.position.y / distance)};
                }
            }
        }
        const auto sortedSamples = std::views::values(samples);
        return {light, {sortedSamples.begin(), sortedSamples.end()}};
    }

private:
    [[nodiscard]] bool isFloor(std::uint32_t x, std::uint32_t y) const {
        return mask_[std::size_t{y} * width_ + x] != 0;
    }
    [[nodiscard]] double countPixelsAbove(const Image& image, int threshold) const {
        return measureRegion(image, [&](PixelRgb8 pixel, std::uint32_t x,
                                        std::uint32_t y) { return pixel.g > threshold && isFloor(x, y); })
            .pixelCount;
    }

    Oracle oracle_;
    std::uint32_t width_;
    std::vector<std::uint8_t> mask_;
};

/// The linear value of a white floor 30 m below `light`, before 8-bit quantisation.
double measureFalloffAt30m(ExperimentRun& run, Light light) {
    light.position = {0, 30, 0};
    Scene scene = makeRoomScene({light});
    scene.camera = {.position = {0, 1, 0}, .target = {0, 0, 0}};
    scene.objects[floorIndex].albedo = {1, 1, 1};
    scene.output.size = {1, 1};
    return run.getRenderer().render(scene, {.linear = true}).pixel(0, 0).g;
}

/// The maximum error against `referenceScene`; NaN, which fails any bound, if no pixel was checked.
double measureMaxError(ExperimentRun& run, const Image& image, const Scene& referenceScene,
                       std::optional<std::size_t> object = {}) {
    const Verification result = verify(image, Oracle(run.getRenderer(), referenceScene));
    const ErrorSummary& errors = object ? result.objects[*object] : result.all;
    return errors.pixels > 0 ? errors.maxCentreError : std::nan("");
}

void runFalloffExperiment(ExperimentRun& run) {
    struct FalloffCase {
        Light light;
        std::string_view publishedAt30, publishedArea;
        FigureBounds boundsAt30;
    };
    // In the published order of increasing lit area.
    const std::array<FalloffCase, 4> cases{
        {{inverseSquareLight, "0.0067", "10.3%", requireBetween(0.00665, 0.00675)},
         {windowedLight, "0", "11.2%", requireExactly(0)},
         {linearLight, "0", "50.6%", requireExactly(0)},
         {quadraticLight, "0.08", "67.3%", requireBetween(0.0795, 0.0805)}}};
    const FloorMask floor(run);
    double previousArea = 0;
    for (const auto& [light, publishedAt30, publishedArea, boundsAt30] : cases) {
        const std::string_view name = getEnumName(light.falloff);
        const Scene scene = makeRoomScene({light});
        const Image& image = run.addImage(formatText("{}, I = {}", name, light.intensity), scene);
        const double area = floor.computeLitFraction(image);
        run.addFigure(formatText("{}: floor against the formula", name),
                      makeCodeValue(measureMaxError(run, image, scene, floorIndex)), "at most 0.56/255",
                      requireAtMost(0.6));
        run.addFigure(formatText("{}: at 30 m", name), makeUnitless(measureFalloffAt30m(run, light)),
                      publishedAt30, boundsAt30);
        run.addFigure(formatText("{}: floor above 40/255", name), makePercentage(area), publishedArea,
                      previousArea > 0 ? requireAtLeast(100 * previousArea) : FigureBounds{});
        run.addCurve(floor.measureFalloffCurve(image, light));
        previousArea = area;
    }
}

void runMaskingExperiment(ExperimentRun& run) {
    Scene scene = makeRoomScene({linearLight});
    const Image& image = run.addImage("The image", scene);
    Verification masked = verify(image, Oracle(run.getRenderer(), scene), {.errorMap = true});

    scene.lights[0].marker = false;
    run.addFigure("Error with the marker left in", makeCodeValue(measureMaxError(run, image, scene)),
                  "near 250/255", requireAtLeast(50));
    scene.lights[0].marker = true;
    scene.objects.resize(1);
    Verification unmasked = verify(image, Oracle(run.getRenderer(), scene), {.errorMap = true});
    run.addFigure("Error with the balls and the box left in",
                  makeCodeValue(unmasked.objects[floorIndex].maxCentreError), "near 130/255",
                  requireAtLeast(50));
    run.addFigure("Error with all of them left out", makeCodeValue(masked.objects[floorIndex].maxCentreError),
                  "at most 0.56/255", requireAtMost(0.6));
    run.addImage("Errors (red) against a bare floor", std::move(*unmasked.errorMap));
    run.addImage("With edges and the marker left out (blue)", std::move(*masked.errorMap));
}

void runBlowOutExperiment(ExperimentRun& run) {
    const FloorMask floor(run);
    Scene scene = makeRoomScene({inverseSquareLight});
    const Image& dim = run.addImage("Inverse square, I = 6", scene);
    scene.lights[0].intensity = 40;
    const Image& bright = run.addImage("Inverse square, I = 40", scene);
    run.addFigure("Clipped floor at I = 6", makePixelCount(floor.countClippedPixels(dim)), "0 px",
                  requireExactly(0));
    run.addFigure("Clipped floor at I = 40", makePixelCount(floor.countClippedPixels(bright)), "54,552 px",
                  requireBetween(20000, 99999));
    run.addFigure("Lit floor at I = 6", makePercentage(floor.computeLitFraction(dim)), "10%");
    run.addFigure("Lit floor at I = 40", makePercentage(floor.computeLitFraction(bright)), "64%");
}

void runRangeExperiment(ExperimentRun& run) {
    const FloorMask floor(run);
    Scene scene = makeRoomScene({windowedLight});
    const double wide = floor.computeLitFraction(run.addImage("Windowed, R = 14", scene));
    scene.lights[0].range = 5;
    const double narrow = floor.computeLitFraction(run.addImage("Windowed, R = 5", scene));
    run.addFigure("Lit floor at R = 14", makePercentage(wide), "11.2%");
    run.addFigure("Lit floor at R = 5", makePercentage(narrow), "5.0%");
    run.addFigure("The one over the other", makeRatio(narrow / wide), "0.45×", requireBetween(0.35, 0.65));
}

/// The pixel of `object` whose normal's y is nearest to `normalY`, on a coarse grid.
Extent findPixelByNormal(const Oracle& oracle, std::size_t object, float normalY) {
    Extent best;
    float minDifference = 2;
    for (std::uint32_t y = 0; y < oracle.size().height; y += 3) {
        for (std::uint32_t x = 0; x < oracle.size().width; x += 12) {
            const ExpectedPixel pixel = oracle.pixel(x, y);
            const float difference = std::abs(pixel.normal.y - normalY);
            if (pixel.object == object && !pixel.leftOut && difference < minDifference) {
                minDifference = difference;
                best = {x, y};
            }
        }
    }
    return best;
}

void runHemisphereExperiment(ExperimentRun& run) {
    Scene scene = makeRoomScene({});
    scene.camera = {.position = {0, 1.5F, -5}, .target = {0, 1, 0}, .fov = 35};
    scene.objects.pop_back();
    scene.objects[redSphereIndex].position.x = -1.4F;
    scene.objects[blueSphereIndex].position.x = 1.4F;
    // The report shows an sRGB image, since the linear one that is measured is too dark to view.
    const auto renderLinear = [&run, &scene](std::string caption) {
        Scene srgbScene = scene;
        srgbScene.output.transfer = Transfer::srgb;
        run.addImage(std::move(caption), srgbScene);
        return run.renderScene(scene);
    };
    scene.ambient = {.mode = AmbientMode::uniform, .color = Rgb{0.1F, 0.1F, 0.1F}};
    const Image uniform = renderLinear("Uniform");
    scene.ambient = {.color = scene.ambient.color,
                     .sky = Rgb{0.35F, 0.55F, 1},
                     .ground = Rgb{0.3F, 0.22F, 0.15F},
                     .intensity = 0.55F};
    const Image multiplied = renderLinear("Hemisphere times albedo");
    scene.pitfalls.additiveHemisphere = true;
    const Image added = renderLinear("Hemisphere added after albedo");

    const Oracle oracle(run.getRenderer(), scene);
    const auto makePixelReader = [&oracle](std::size_t object, float normalY) {
        return [position = findPixelByNormal(oracle, object, normalY)](const Image& image) {
            return readPixel(image, position.width, position.height);
        };
    };
    const auto readBlueTop = makePixelReader(blueSphereIndex, 0.6F);
    const auto readBlueUnderside = makePixelReader(blueSphereIndex, -0.6F);
    const auto readRedUnderside = makePixelReader(redSphereIndex, -0.6F);
    const auto readFloor = makePixelReader(floorIndex, 1);
    const auto measureTopToUnderside = [&](const Image& image) {
        return makeCodeValue(computeMaxChannelDifference(readBlueTop(image), readBlueUnderside(image)));
    };
    const auto measureRedToGreen = [&](const Image& image) {
        return makeRatio(1.0 * readRedUnderside(image).r / readRedUnderside(image).g);
    };

    run.addFigure("Uniform: blue ball's top against its underside", measureTopToUnderside(uniform), "0/255",
                  requireExactly(0));
    run.addFigure("Multiplied: the same", measureTopToUnderside(multiplied), "32/255", requireAtLeast(10));
    run.addFigure("Added: blue in the blue ball's underside", makeCodeValue(readBlueUnderside(added).b),
                  "77/255");
    run.addFigure("Uniform: red over green in the red ball's underside", measureRedToGreen(uniform), "2.1×");
    run.addFigure("Multiplied: the same", measureRedToGreen(multiplied), "2.3×", requireAtLeast(2));
    run.addFigure("Added: the same", measureRedToGreen(added), "1.3×", requireAtMost(1.5));
    run.addFigure("Multiplied: blue in the floor", makeCodeValue(readFloor(multiplied).b), "93/255");
    run.addFigure("Added: blue in the floor", makeCodeValue(readFloor(added).b), "157/255");
    run.addFigure("The floor, added over multiplied",
                  makeRatio(1.0 * readFloor(added).getChannelSum() / readFloor(multiplied).getChannelSum()),
                  "1.81×", requireBetween(1.6, 2.4));
}

constexpr auto lightExperiments = std::to_array<ExperimentDefinition>({
    {{"falloff", "A light looks nothing like it does in another engine",
      "Four falloff formulas are in common use. At a similar brightness under the light, their lit areas "
      "differ several times over, and two of them never reach zero.",
      "Use the same formula on both sides. Cull only lights whose formula ends at their range."},
     runFalloffExperiment},
    {{"masking", "A correct shader fails its test by hundreds of steps",
      "The test compares every pixel with the floor's formula, even those that show the light's marker, a "
      "sphere or the box.",
      "Find what each pixel shows first. Leave out markers, and pixels that an edge crosses."},
     runMaskingExperiment},
    {{"blow-out", "A brighter light burns a white hole in the floor",
      "Inverse-square light falls so fast that reaching far means passing 1 nearby, where an 8-bit target "
      "clips.",
      "Light into a float target and tone map it, or reach farther with a flatter falloff or more lights."},
     runBlowOutExperiment},
    {{"range", "A light dims when only its range is cut",
      "The window that takes a light to zero at its range also darkens it well inside that range.",
      "Choose the range where the light is already faint, or raise the intensity as you cut it."},
     runRangeExperiment},
    {{"hemisphere", "Colours look grey and washed out",
      "The hemisphere light is added after the albedo is applied, so every surface gains the same offset.",
      "Add ambient light to the direct light, then multiply the sum by albedo."},
     runHemisphereExperiment},
});

}  // namespace

std::span<const ExperimentDefinition> getLightExperiments() {
    return lightExperiments;
}

}  // namespace skylume::lab
