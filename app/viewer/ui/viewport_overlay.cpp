#include "viewer/ui/viewport_overlay.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "viewer/camera_motion.hpp"
#include "viewer/ui/theme.hpp"

namespace skylume::viewer {
namespace {

/// Draws a rounded label. `pivot`, from (0, 0) to (1, 1), is the point of the label that is placed at
/// `anchor`.
void drawBadge(glm::vec2 anchor, glm::vec2 pivot, const std::string& message, ImU32 color) {
    const float wrapWidth = std::max(ImGui::GetWindowWidth() - scalePixels(64), scalePixels(64));
    const ImVec2 extent = ImGui::CalcTextSize(message.c_str(), nullptr, false, wrapWidth);
    const glm::vec2 padding(scalePixels(11), scalePixels(5));
    const glm::vec2 size = glm::vec2(extent.x, extent.y) + 2.0F * padding;
    const glm::vec2 corner = glm::round(anchor - pivot * size);
    ImDrawList& drawList = *ImGui::GetWindowDrawList();
    drawList.AddRectFilled({corner.x, corner.y}, {corner.x + size.x, corner.y + size.y}, palette::panel,
                           scalePixels(6));
    drawList.AddText(nullptr, 0, {corner.x + padding.x, corner.y + padding.y}, color, message.c_str(),
                     nullptr, wrapWidth);
}

void drawSplitLine(float& splitFraction, glm::vec2 size) {
    const float handleRadius = scalePixels(10);
    ImGui::SetCursorScreenPos({splitFraction * size.x - handleRadius, 0});
    ImGui::InvisibleButton("split", {2 * handleRadius, size.y});
    if (ImGui::IsItemActive()) {
        splitFraction = std::clamp(ImGui::GetIO().MousePos.x / size.x, 0.0F, 1.0F);
    }
    const float x = std::round(splitFraction * size.x);
    const ImU32 color = ImGui::IsItemHovered() || ImGui::IsItemActive() ? palette::accent : palette::text;
    ImDrawList& drawList = *ImGui::GetWindowDrawList();
    drawList.AddRectFilled({x - scalePixels(1), 0}, {x + scalePixels(1), size.y}, color);
    drawList.AddCircleFilled({x, size.y / 2}, handleRadius, color);
    drawList.AddCircleFilled({x, size.y / 2}, handleRadius - scalePixels(3), palette::panel);
    drawBadge({x - handleRadius, handleRadius}, {1, 0}, "Pinned", palette::text);
    drawBadge({x + handleRadius, handleRadius}, {0, 0}, "Current", palette::accent);
}

void applyMouseInput(Camera& camera, CameraMode mode, float height) {
    const ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 drag = glm::vec2(io.MouseDelta.x, -io.MouseDelta.y) / height;
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && drag != glm::vec2(0)) {
        if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
            // The viewport is 2 tan(fov / 2) target distances high, so points at the target's depth follow
            // the pointer.
            camera = translateCamera(camera, {-2 * std::tan(glm::radians(camera.fov / 2)) * drag, 0});
        } else if (mode == CameraMode::orbit) {
            camera = orbitCamera(camera, 180.0F * drag);
        } else {
            camera = rotateCamera(camera, 1.5F * camera.fov * drag);
        }
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        camera = mode == CameraMode::orbit ? dollyCamera(camera, std::pow(0.88F, io.MouseWheel))
                                           : translateCamera(camera, {0, 0, 0.1F * io.MouseWheel});
    }
}

}  // namespace

void drawViewportOverlay(ViewerState& state, Extent size) {
    const glm::vec2 area(size.width, size.height);
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize({area.x, area.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("overlay", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();

    // Submitted first, because the first item under the pointer captures it.
    if (state.session.getPinnedScene()) {
        drawSplitLine(state.splitFraction, area);
    }
    ImGui::SetCursorScreenPos({0, 0});
    ImGui::InvisibleButton("viewport", {area.x, area.y},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    applyMouseInput(state.session.getDraft().camera, state.cameraMode, area.y);
    state.hoveredPixel.reset();
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        state.hoveredPixel = glm::uvec2(ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y);
    }

    if (!state.session.getError().empty()) {
        drawBadge({area.x / 2, scalePixels(48)}, {0.5F, 0}, state.session.getError(), palette::error);
    }
    if (!state.statusMessage.empty()) {
        drawBadge({area.x / 2, area.y - scalePixels(16)}, {0.5F, 1}, state.statusMessage, palette::text);
    }
    ImGui::End();
}

}  // namespace skylume::viewer
