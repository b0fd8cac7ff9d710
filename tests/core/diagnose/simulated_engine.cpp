#include "core/diagnose/simulated_engine.hpp"

#include <glm/trigonometric.hpp>

#include "core/image/srgb_lut.hpp"
#include "skylume/image_io.hpp"

namespace skylume::test {
namespace {

glm::vec3 readCodes(const Image& image, glm::ivec2 pixel) {
    const std::span<const std::byte> bytes = image.row(pixel.y).subspan(std::size_t{4} * pixel.x);
    return {static_cast<float>(bytes[0]), static_cast<float>(bytes[1]), static_cast<float>(bytes[2])};
}

void writeCodes(Image& image, glm::ivec2 pixel, glm::vec3 codes) {
    const glm::ivec4 rounded(glm::clamp(codes + 0.5F, 0.0F, 255.0F), 255);
    for (int channel = 0; channel < 4; ++channel) {
        image.row(pixel.y)[4 * pixel.x + channel] = static_cast<std::byte>(rounded[channel]);
    }
}

template <typename Fetch>
glm::vec3 interpolateBilinear(glm::vec2 point, Fetch fetch) {
    const glm::ivec2 lower = glm::floor(point - 0.5F);
    const glm::vec2 weight = point - 0.5F - glm::vec2(lower);
    return glm::mix(glm::mix(fetch(lower), fetch(lower + glm::ivec2(1, 0)), weight.x),
                    glm::mix(fetch(lower + glm::ivec2(0, 1)), fetch(lower + 1), weight.x), weight.y);
}

/// `logarithmic` and `highContrast` are deliberately absent from the detector's tone curves.
float applyToneMap(SimulatedToneMap toneMap, float x) {
    const auto applyHable = [](float v) {
        return (v * (0.15F * v + 0.05F) + 0.004F) / (v * (0.15F * v + 0.5F) + 0.06F) - 1 / 15.0F;
    };

    switch (toneMap) {
        case SimulatedToneMap::reinhard:
            return x / (1 + x);
        case SimulatedToneMap::aces:
            return x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F);
        case SimulatedToneMap::hable:
            return applyHable(2 * x) / applyHable(11.2F);
        case SimulatedToneMap::logarithmic:
            return std::log2(1 + 2 * x) / 2;
        case SimulatedToneMap::highContrast:
            return std::tanh(1.4F * std::pow(x, 1.15F));
        default:
            return x;
    }
}

class SimulatedSkybox {
public:
    SimulatedSkybox(const SimulatedEngine& engine, const Cubemap& sky)
        : engine_(&engine), sky_(rearrangeFaces(sky, engine.faces)), size_(static_cast<int>(sky.size())) {
        for (std::size_t code = 0; code < decodeLut_.size(); ++code) {
            decodeLut_[code] =
                engine.decodeCount > 0 ? getSrgb8DecodeLut()[code] : static_cast<float>(code) / 255;
        }
        for (std::size_t step = 0; step < outputLut_.size(); ++step) {
            float value =
                std::pow(static_cast<float>(step) / static_cast<float>(outputLut_.size() - 1), 2.0F);
            value = engine.decodeCount > 1 ? srgbToLinear(value) : value;
            value = std::clamp(applyToneMap(engine.toneMap, value * engine.exposure), 0.0F, 1.0F);
            for (int encode = 0; encode < engine.encodeCount; ++encode) {
                value = linearToSrgb(value);
            }
            outputLut_[step] = 255 * value;
        }
    }

    [[nodiscard]] glm::vec3 sampleCodes(FacePoint point) const {
        const glm::vec2 position = (glm::vec2(point.s, point.t) + 1.0F) * (static_cast<float>(size_) / 2);
        const glm::vec3 value = interpolateBilinear(
            position, [&](glm::ivec2 coordinate) { return fetchTexel(point.face, coordinate); });
        const glm::ivec3 step = glm::sqrt(value) * (static_cast<float>(outputLut_.size()) - 1) + 0.5F;
        const glm::vec3 codes(outputLut_[step.r], outputLut_[step.g], outputLut_[step.b]);
        return engine_->swapsRedAndBlue ? glm::vec3(codes.b, codes.g, codes.r) : codes;
    }

private:
    [[nodiscard]] glm::vec3 fetchTexel(Face face, glm::ivec2 coordinate) const {
        if (std::min(coordinate.x, coordinate.y) < 0 || std::max(coordinate.x, coordinate.y) >= size_) {
            if (engine_->edgeFilter == EdgeFilter::blackBorder) {
                return glm::vec3(0);
            }
            if (engine_->edgeFilter == EdgeFilter::seamless) {
                const glm::vec2 outside =
                    (2.0F * glm::vec2(coordinate) + 1.0F) / static_cast<float>(size_) - 1.0F;
                const FacePoint adjacent = projectToFace(computeFaceDirection({face, outside.x, outside.y}));
                face = adjacent.face;
                coordinate = (glm::vec2(adjacent.s, adjacent.t) + 1.0F) * (static_cast<float>(size_) / 2);
            }
        }
        const glm::ivec3 codes = readCodes(sky_.face(face), glm::clamp(coordinate, 0, size_ - 1));
        return {decodeLut_[codes.r], decodeLut_[codes.g], decodeLut_[codes.b]};
    }

    const SimulatedEngine* engine_;
    Cubemap sky_;
    int size_;
    std::array<float, 256> decodeLut_{};
    std::array<float, 2048> outputLut_{};  ///< Indexed by the square root of the filtered value.
};

/// The ray parameter at which `ray` from the eye intersects the sky mesh.
float intersectSkyMesh(const SimulatedEngine& engine, glm::vec3 ray) {
    if (engine.usesSphereMesh) {
        const float halfB = glm::dot(engine.eye, ray) / glm::dot(ray, ray);
        return std::sqrt(halfB * halfB + (1 - glm::dot(engine.eye, engine.eye)) / glm::dot(ray, ray)) - halfB;
    }
    const glm::vec3 signs(std::copysign(1.0F, ray.x), std::copysign(1.0F, ray.y), std::copysign(1.0F, ray.z));
    const glm::vec3 distances = (1.0F - signs * engine.eye) / glm::max(glm::abs(ray), 1e-9F);
    return std::min({distances.x, distances.y, distances.z});
}

/// Whether two adjacent pixels straddle a cube edge whose texels span at least two pixels.
bool crossesMagnifiedEdge(FacePoint a, FacePoint b, std::uint32_t size) {
    const auto getEdgeDistance = [](FacePoint point) {
        return 1 - std::max(std::abs(point.s), std::abs(point.t));
    };
    return a.face != b.face && (getEdgeDistance(a) + getEdgeDistance(b)) * static_cast<float>(size) < 1 &&
           std::min(std::abs(a.s), std::abs(a.t)) < 0.85F;
}

}  // namespace

glm::vec3 SimulatedEngine::getForward() const {
    return rotateAboutY({0, std::sin(glm::radians(pitch)), std::cos(glm::radians(pitch))}, heading);
}

SimulatedFrame renderSimulatedFrame(const SimulatedEngine& engine, const Cubemap& sky) {
    const SimulatedSkybox skybox(engine, sky);
    const glm::vec2 size(engine.size.width, engine.size.height);
    const glm::vec3 forward = engine.getForward();
    const glm::vec3 horizontalRight = rotateAboutY({1, 0, 0}, engine.heading);
    const glm::vec3 right = std::cos(glm::radians(engine.roll)) * horizontalRight +
                            std::sin(glm::radians(engine.roll)) * glm::cross(forward, horizontalRight);
    const glm::vec3 up = glm::cross(forward, right);
    const float scale = 2 * std::tan(glm::radians(engine.fov) / 2) / size.y;
    const float pixelFraction = 1 / (size.x * size.y);

    SimulatedFrame frame{Image(engine.size, PixelFormat::srgb8)};
    std::vector<std::optional<FacePoint>> previousRow(engine.size.width);
    float horizontalCrossings = 0;
    float verticalCrossings = 0;
    for (std::uint32_t y = 0; y < engine.size.height; ++y) {
        for (std::uint32_t x = 0; x < engine.size.width; ++x) {
            const glm::vec2 pixel = glm::vec2(x, y) + 0.5F;
            const glm::vec2 offset = (pixel - size / 2.0F) * scale;
            const glm::vec3 ray = forward + right * (offset.x / engine.aspectScale) - up * offset.y;
            const float depth = intersectSkyMesh(engine, ray);
            const FacePoint point = projectToFace(engine.lookupTransform * (engine.eye + ray * depth));
            const auto occluderColor = engine.foreground ? engine.foreground(pixel / size) : std::nullopt;
            if (occluderColor || depth > engine.farPlane) {
                (occluderColor ? frame.occludedFraction : frame.clippedFractions[getFaceIndex(point.face)]) +=
                    pixelFraction;
                writeCodes(frame.image, {x, y}, 255.0F * occluderColor.value_or(engine.clearColor));
                previousRow[x].reset();
                continue;
            }
            frame.visibleFractions[getFaceIndex(point.face)] += pixelFraction;
            writeCodes(frame.image, {x, y}, skybox.sampleCodes(point));
            const auto countCrossing = [&](const std::optional<FacePoint>& other) {
                return other && crossesMagnifiedEdge(point, *other, sky.size()) ? 1.0F : 0.0F;
            };
            verticalCrossings += countCrossing(previousRow[x]);
            horizontalCrossings += x > 0 ? countCrossing(previousRow[x - 1]) : 0;
            previousRow[x] = point;
        }
    }
    frame.magnifiedEdgeLength = std::max(horizontalCrossings, verticalCrossings) / size.y;
    return frame;
}

Image resizeBilinear(const Image& image, Extent size) {
    const glm::ivec2 source(image.width(), image.height());
    const glm::vec2 scale = glm::vec2(source) / glm::vec2(size.width, size.height);
    Image result(size, PixelFormat::srgb8);
    for (std::uint32_t y = 0; y < size.height; ++y) {
        for (std::uint32_t x = 0; x < size.width; ++x) {
            writeCodes(result, {x, y},
                       interpolateBilinear((glm::vec2(x, y) + 0.5F) * scale, [&](glm::ivec2 coordinate) {
                           return readCodes(image, glm::clamp(coordinate, glm::ivec2(0), source - 1));
                       }));
        }
    }
    return result;
}

Image roundTripJpeg(const Image& image, int quality) {
    return decodeImage(encodeImage(image, ImageType::jpeg, {}, {.jpegQuality = quality}), "screenshot");
}

}  // namespace skylume::test
