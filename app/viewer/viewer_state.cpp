#include "viewer/viewer_state.hpp"

#include "io/files/paths.hpp"
#include "skylume/image_io.hpp"
#include "viewer/session/output_names.hpp"

namespace skylume::viewer {
namespace {

BlockingTask makeSaveTask(Session& session, const std::string& name, const char* extension,
                          std::function<void(const std::filesystem::path&)> writeOutput) {
    return {"Saving", [&session, name, extension, writeOutput = std::move(writeOutput)] {
                const std::filesystem::path file =
                    findUnusedPath(toPath(name.empty() ? "skylume" : name), extension);
                return session.tryAction([&] { writeOutput(file); }) ? "Saved " + toText(file) : "";
            }};
}

}  // namespace

std::string getDisplayName(const std::filesystem::path& path) {
    return toText((path.has_filename() ? path : path.parent_path()).filename());
}

std::string ViewerState::getTitle() const {
    return getDisplayName(session.getSource());
}

void ViewerState::openSource(const std::filesystem::path& source) {
    pendingTasks.push_back({"Opening " + getDisplayName(source), [this, source] {
                                session.openSource(source);
                                return "";
                            }});
}

void ViewerState::reloadSource() {
    pendingTasks.push_back({"Reloading", [this] {
                                session.reloadSource();
                                return "";
                            }});
}

void ViewerState::repairSky() {
    pendingTasks.push_back({"Repairing", [this] {
                                session.repairSky();
                                return "";
                            }});
}

void ViewerState::saveScreenshot() {
    pendingTasks.push_back(makeSaveTask(session, saveName, ".png", [this](const std::filesystem::path& file) {
        writeImage(file, viewport.captureImage(splitFraction));
    }));
}

void ViewerState::saveScene() {
    pendingTasks.push_back(makeSaveTask(
        session, saveName, ".toml",
        [this](const std::filesystem::path& file) { session.saveSceneFile(file, viewport.getSize()); }));
}

}  // namespace skylume::viewer
