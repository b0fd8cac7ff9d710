#include <algorithm>
#include <utility>

#include "base/memory.hpp"
#include "base/text.hpp"
#include "core/diagnose/pattern/stroke_font.hpp"
#include "skylume/diagnose.hpp"

namespace skylume {
namespace probe {
namespace {

const glm::vec3 faultColor{255, 64, 96};
const glm::vec3 successColor{96, 240, 160};
const glm::vec3 textColor{240, 244, 255};
const glm::vec3 shadowColor{6, 8, 18};

/// Draws antialiased strokes on an 8-bit image, blending in sRGB codes.
class AnnotationCanvas {
public:
    explicit AnnotationCanvas(Image& image) : image_(&image), size_(image.width(), image.height()) {}

    /// Takes the maximum coverage over `strokes` and blends once, so that joints are not blended twice.
    void drawStrokes(const std::vector<Stroke>& strokes, float radius, glm::vec3 color, float opacity = 1) {
        for (const Stroke& stroke : strokes) {
            forEachPixelNear(stroke, radius, [&](glm::ivec2 pixel, float& coverage) {
                const float distance = stroke.computeDistance(glm::vec2(pixel) + 0.5F);
                coverage = std::max(coverage, std::min(radius + 0.5F - distance, 1.0F));
            });
        }
        for (const Stroke& stroke : strokes) {
            forEachPixelNear(stroke, radius, [&](glm::ivec2 pixel, float& coverage) {
                blendPixel(pixel, color, opacity * std::exchange(coverage, 0.0F));
            });
        }
    }

    void darkenRows(int top) {
        for (int y = std::max(top, 0); y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) {
                blendPixel({x, y}, shadowColor, 0.93F);
            }
        }
    }

private:
    template <typename Visit>
    void forEachPixelNear(const Stroke& stroke, float radius, Visit visit) {
        const glm::ivec2 minPixel =
            glm::clamp(glm::min(stroke.from, stroke.to) - radius - 1.0F, glm::vec2(0), glm::vec2(size_));
        const glm::ivec2 maxPixel =
            glm::clamp(glm::max(stroke.from, stroke.to) + radius + 2.0F, glm::vec2(0), glm::vec2(size_));
        for (int y = minPixel.y; y < maxPixel.y; ++y) {
            for (int x = minPixel.x; x < maxPixel.x; ++x) {
                visit({x, y}, coverage_[static_cast<std::size_t>(y) * size_.x + x]);
            }
        }
    }

    void blendPixel(glm::ivec2 pixel, glm::vec3 color, float alpha) {
        const std::span<std::byte> codes = image_->row(pixel.y).subspan(std::size_t{4} * pixel.x);
        for (int channel = 0; alpha > 0 && channel < 3; ++channel) {
            const float mixed = glm::mix(static_cast<float>(codes[channel]), color[channel], alpha);
            codes[channel] = static_cast<std::byte>(std::lround(mixed));
        }
    }

    Image* image_;
    glm::ivec2 size_;
    std::vector<float> coverage_ = std::vector<float>(static_cast<std::size_t>(size_.x) * size_.y);
};

std::vector<Stroke> makeStrokes(const std::vector<ScreenLine>& lines) {
    std::vector<Stroke> strokes;
    strokes.reserve(lines.size());
    for (const ScreenLine& line : lines) {
        strokes.push_back({{line.fromX, line.fromY}, {line.toX, line.toY}});
    }
    return strokes;
}

struct Caption {
    std::string text;
    glm::vec3 color;
};

std::vector<Caption> makeCaptions(const Diagnosis& diagnosis, std::size_t columnCount) {
    std::vector<Caption> captions;
    const auto appendWrappedText = [&](std::string_view text, glm::vec3 color) {
        while (!text.empty()) {
            const std::size_t end =
                text.size() > columnCount ? std::min(text.rfind(' ', columnCount), columnCount) : text.size();
            captions.push_back({std::string(text.substr(0, end)), color});
            text.remove_prefix(std::min(end + 1, text.size()));
        }
    };
    for (const Finding& finding : diagnosis.findings) {
        appendWrappedText(formatText("{}: {}", findingName(finding.kind), finding.summary), faultColor);
    }
    if (diagnosis.ok()) {
        appendWrappedText("no mistake found", successColor);
    }
    if (const auto& view = diagnosis.view) {
        appendWrappedText(formatText("fov {:.1f}   heading {}   pitch {}", view->fov,
                                     std::lround(view->heading), std::lround(view->pitch)),
                          textColor);
    }
    return captions;
}

}  // namespace
}  // namespace probe

Image annotated(const Image& screenshot, const Diagnosis& diagnosis) try {
    using namespace probe;
    Image image = screenshot.converted(PixelFormat::srgb8);
    // Many engines leave the back buffer's alpha at 0, which most image viewers display as transparent.
    for (std::size_t index = 3; index < image.bytes().size(); index += 4) {
        image.bytes()[index] = std::byte{255};
    }
    AnnotationCanvas canvas(image);
    const glm::vec2 size(image.width(), image.height());
    const float fontHeight = std::max(std::min(std::sqrt(size.x * size.y) / 48, size.x / 40), 7.0F);
    if (diagnosis.view && diagnosis.ok()) {
        canvas.drawStrokes(makeStrokes(diagnosis.view->edges), fontHeight / 8, successColor);
    }
    for (const Finding& finding : diagnosis.findings) {
        canvas.drawStrokes(makeStrokes(finding.marks), fontHeight / 3.2F, shadowColor, 0.8F);
        canvas.drawStrokes(makeStrokes(finding.marks), fontHeight / 5.5F, faultColor);
    }

    const auto columnCount = static_cast<std::size_t>(std::max(size.x / fontHeight - 2, 8.0F));
    const std::vector<Caption> captions = makeCaptions(diagnosis, columnCount);
    const float lineSpacing = 1.7F * fontHeight;
    float y = size.y - lineSpacing * static_cast<float>(captions.size());
    canvas.darkenRows(static_cast<int>(y - 1.3F * fontHeight));
    for (const Caption& caption : captions) {
        const glm::vec2 center(fontHeight + measureTextWidth(caption.text, fontHeight) / 2,
                               y + 0.2F * fontHeight);
        canvas.drawStrokes(makeTextStrokes(caption.text, center, fontHeight), fontHeight / 12, caption.color);
        y += lineSpacing;
    }
    return image;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to annotate the screenshot");
}

}  // namespace skylume
