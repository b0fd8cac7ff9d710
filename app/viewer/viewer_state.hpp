#pragma once

#include "viewer/frame_time_history.hpp"
#include "viewer/playback.hpp"
#include "viewer/viewport/viewport.hpp"

namespace skylume::viewer {

enum class CameraMode : std::uint8_t { orbit, fly };

/// A blocking task. `run` is called after `label` has been presented, and returns the next status message.
struct BlockingTask {
    std::string label;
    std::function<std::string()> run;
};

/// The state that the panel, the viewport overlay and the keyboard shortcuts share.
struct ViewerState {
    Session& session;
    Viewport& viewport;

    bool panelVisible = true;
    std::size_t tabIndex = 0;
    std::size_t skyPageIndex = 0;  ///< Within the Sky tab, for the physical sky.
    CameraMode cameraMode = CameraMode::orbit;
    Playback playback;
    DebugOverlays overlays;
    float splitFraction = 0.5F;
    int selectedLightIndex = 0;
    std::string openPath;
    std::string saveName = "skylume";

    std::optional<glm::uvec2> hoveredPixel;  ///< The viewport pixel under the pointer.
    std::optional<PixelReadout> readout;
    FrameTimeHistory frameTimeHistory;
    std::string statusMessage;
    std::vector<BlockingTask> pendingTasks;
    bool quitRequested = false;

    [[nodiscard]] std::string getTitle() const;

    void openSource(const std::filesystem::path& source);
    void reloadSource();
    void repairSky();
    void saveScreenshot();
    void saveScene();
};

/// The last component of `path`, ignoring a trailing separator.
[[nodiscard]] std::string getDisplayName(const std::filesystem::path& path);

/// A pitfall's row in the panel. The number keys toggle them in table order.
struct PitfallToggle {
    const char* name;
    bool Pitfalls::* flag;
    const char* symptom;
};

inline constexpr std::array<PitfallToggle, 6> pitfallToggles{{
    {"Cull back faces", &Pitfalls::cullBackFaces, "The sky vanishes: the camera is inside it."},
    {"Unpinned depth", &Pitfalls::unpinnedDepth, "No sky if Half size exceeds Far plane."},
    {"Keep translation", &Pitfalls::keepTranslation, "The mountains slide as you move."},
    {"Mirrored faces", &Pitfalls::mirroredFaces, "Seams open along the cube's edges."},
    {"Unclamped ridge", &Pitfalls::unclampedRidge, "A false seam in the classic sky."},
    {"Additive hemisphere", &Pitfalls::additiveHemisphere, "Colours wash out to grey."},
}};

}  // namespace skylume::viewer
