#pragma once

#include <functional>
#include <string>

#include "skylume/scene.hpp"
#include "viewer/session/file_watcher.hpp"
#include "viewer/session/sky_file.hpp"

namespace skylume::viewer {

/// The viewer's document model, independent of window and device. It always holds a valid scene: a failure
/// after construction keeps the last valid scene and sets the error message.
class Session {
public:
    Session(const std::filesystem::path& source, std::vector<std::string> overrides, Observer observer);

    /// A sky file is held as pixels, so the scene stays valid if the file becomes unreadable.
    [[nodiscard]] const Scene& getScene() const { return current_.scene; }
    [[nodiscard]] const std::filesystem::path& getSource() const { return current_.source; }
    [[nodiscard]] const std::optional<SkyFile>& getSkyFile() const { return current_.sky; }
    [[nodiscard]] const std::string& getError() const { return error_; }

    /// Widgets edit the draft; `commitDraft` validates it and makes it the current scene.
    [[nodiscard]] Scene& getDraft() { return draft_; }
    void commitDraft();
    void resetCamera() { draft_.camera = current_.initialCamera; }

    /// A scene file replaces everything, a model everything but the sky, and a sky only the sky.
    void openSource(const std::filesystem::path& source);
    /// Reloads the source, discarding all edits except to the camera.
    void reloadSource();
    /// Reloads files that changed on disk and returns whether any did. Call it a few times per second.
    bool reloadChangedFiles();
    void repairSky();

    /// The scene left of the split line. It is drawn with the current scene's camera.
    [[nodiscard]] const std::optional<Scene>& getPinnedScene() const { return pinned_; }
    void toggleComparison();

    /// Saves the scene with `output.size` set to `size`. A repaired sky is written to the same directory.
    void saveSceneFile(const std::filesystem::path& file, Extent size) const;

    /// Runs `action` and returns whether it succeeded. Failure sets the error message and success clears it.
    bool tryAction(const std::function<void()>& action);
    void dismissError() { error_.clear(); }

    void markDrawn() { lastDrawn_.reset(); }
    /// After a failed draw, restores the last scene that was drawn. Returns false if that is the current
    /// scene.
    [[nodiscard]] bool restoreLastDrawn(std::string cause);

private:
    struct Document {
        std::filesystem::path source;
        std::vector<std::string> overrides;
        Scene scene;
        Camera initialCamera;
        std::optional<SkyFile> sky;
    };

    [[nodiscard]] Document loadDocument(const std::filesystem::path& source,
                                        std::vector<std::string> overrides) const;
    void reloadSky();
    void reloadModels();
    void replaceDocument(Document document);
    void watchFiles();

    Observer observer_;
    Document current_;
    std::optional<Document> lastDrawn_;
    Scene draft_;
    std::optional<Scene> pinned_;
    std::string error_;
    FileWatcher sourceWatcher_;
    FileWatcher skyWatcher_;
    FileWatcher modelWatcher_;
};

}  // namespace skylume::viewer
