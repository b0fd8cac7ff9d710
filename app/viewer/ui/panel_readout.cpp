#include <algorithm>

#include "base/math.hpp"
#include "base/text.hpp"
#include "viewer/ui/panel.hpp"
#include "viewer/ui/widgets.hpp"

namespace skylume::viewer {
namespace {

void drawReadoutLine(const std::string& message, ImU32 color) {
    ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(color), "%s", message.c_str());
}

void drawChannelRow(const char* name, const Steps& values, int decimals, ImU32 color) {
    const float startX = ImGui::GetCursorPosX();
    ImGui::TextDisabled("%s", name);
    for (std::size_t channel = 0; channel < values.size(); ++channel) {
        ImGui::SameLine(startX + scalePixels(98 + 62 * static_cast<float>(channel)));
        drawReadoutLine(formatText("{:.{}f}", values[channel], decimals), color);
    }
}

/// Formats the luminance of each non-zero lighting term.
std::string formatLightingTerms(const ExpectedPixel& pixel) {
    std::string sum;
    const auto appendTerm = [&sum](const std::string& name, Rgb term) {
        if (term != Rgb{}) {
            sum += formatText("{}{} {:.2f}", sum.empty() ? "" : " + ", name, computeLuminance(toGlm(term)));
        }
    };
    appendTerm(pixel.object ? "mirrored sky" : "sky", pixel.sky);
    appendTerm("ambient", pixel.ambient);
    appendTerm("sun", pixel.sun);
    appendTerm(pixel.lightCount == 1 ? "light" : formatText("{} lights", pixel.lightCount), pixel.lights);
    return pixel.fog > 0 ? formatText("{}, fog {:.0f}%", sum, 100 * pixel.fog) : sum;
}

void drawPixelReadout(const PixelReadout& readout) {
    const auto [red, green, blue] = readout.bytes;
    const Steps renderedValues{1.0 * red, 1.0 * green, 1.0 * blue};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float right = corner.x + ImGui::GetContentRegionAvail().x;
    ImGui::GetWindowDrawList()->AddRectFilled({right - scalePixels(40), corner.y + scalePixels(2)},
                                              {right, corner.y + scalePixels(17)},
                                              IM_COL32(red, green, blue, 255), scalePixels(4));
    drawReadoutLine(formatText("Pixel {}, {}", readout.x, readout.y), palette::text);
    drawChannelRow("Drawn", renderedValues, 0, palette::text);
    if (!readout.expected) {
        return;
    }
    const ExpectedPixel& expected = *readout.expected;
    if (expected.leftOut) {
        drawReadoutLine(formatText("No formula here: {}", exclusionName(*expected.leftOut)), palette::dim);
        return;
    }
    drawChannelRow("Formula", expected.display, 1,
                   readout.withinTolerance ? palette::success : palette::error);
    drawReadoutLine(formatLightingTerms(expected), palette::dim);
}

void drawFrameTimes(const ViewerState& state) {
    const auto& [times, scale] = state.frameTimeHistory.getSnapshot();
    std::string message = formatText("{:.1f} ms", times.empty() ? 0 : times.back());
    if (scale < 1) {
        message += formatText(" at {:.0f}%", 100 * scale);
    } else if (state.viewport.isRefining() && !state.playback.isPlaying(state.session.getScene())) {
        message += ", refining";
    }
    const float plotMaximum = std::max(times.empty() ? 0 : std::ranges::max(times), 50.0F);
    const float startX = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    drawReadoutLine(message, palette::text);
    ImGui::SameLine(startX + scalePixels(130));
    ImGui::PlotLines("##times", times.data(), static_cast<int>(times.size()), 0, nullptr, 0, plotMaximum,
                     {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()});
}

}  // namespace

void drawReadoutFooter(const ViewerState& state) {
    ImGui::Separator();
    if (state.readout) {
        drawPixelReadout(*state.readout);
    } else {
        ui::drawText("Point at the image to see a pixel beside its formula.");
    }
    ImGui::SetCursorPosY(ImGui::GetWindowHeight() - ImGui::GetStyle().WindowPadding.y -
                         ImGui::GetFrameHeight());
    drawFrameTimes(state);
}

}  // namespace skylume::viewer
