#include "viewer/session/session.hpp"

#include <map>
#include <utility>

#include "skylume/error.hpp"
#include "skylume/model.hpp"
#include "skylume/scene_io.hpp"
#include "viewer/sky_edits.hpp"

namespace skylume::viewer {
namespace {

using SharedModel = std::shared_ptr<const Model>;

/// Copies the sky and its sun overrides from `source`, and keeps the shadow setting. Aerial perspective
/// ends with the physical sky.
void copySky(Scene& scene, const Scene& source) {
    // The output's exposure follows the sky's units.
    setAutoExposure(scene, true);
    scene.sky = source.sky;
    if (!source.sky.autoExposure) {
        scene.output.exposure = source.output.exposure;
    }
    scene.sun = {source.sun.direction, source.sun.color, source.sun.intensity, scene.sun.shadows};
    if (scene.fog.mode == FogMode::atmosphere && scene.sky.source != SkySource(BuiltinSky::physical)) {
        scene.fog.mode = FogMode::none;
    }
}

}  // namespace

Session::Session(const std::filesystem::path& source, std::vector<std::string> overrides, Observer observer)
    : observer_(std::move(observer)),
      current_(loadDocument(source, std::move(overrides))),
      draft_(current_.scene) {
    watchFiles();
}

Session::Document Session::loadDocument(const std::filesystem::path& source,
                                        std::vector<std::string> overrides) const {
    Document document{source, std::move(overrides)};
    document.scene = loadScene(source, document.overrides, observer_);
    document.initialCamera = document.scene.camera;
    if (const auto* path = std::get_if<std::filesystem::path>(&document.scene.sky.source)) {
        document.sky = readSkyFile(*path, getSkyReadOptions(document.scene.sky), observer_);
        document.scene.sky.source = document.sky->pixels;
    }
    return document;
}

void Session::replaceDocument(Document document) {
    if (!lastDrawn_) {
        lastDrawn_ = std::move(current_);
    }
    current_ = std::move(document);
    draft_ = current_.scene;
}

void Session::watchFiles() {
    sourceWatcher_ = isSceneFile(getSource()) ? FileWatcher({getSource()}) : FileWatcher();
    skyWatcher_ = current_.sky ? FileWatcher(current_.sky->files) : FileWatcher();
    // The scene holds the sky as pixels, so these are only the model files.
    modelWatcher_ = FileWatcher(filesOf(getScene()));
}

bool Session::tryAction(const std::function<void()>& action) {
    try {
        action();
        error_.clear();
    } catch (const Error& error) {
        error_ = error.what();
        observer_.note(error_);
    } catch (const std::bad_alloc&) {
        error_ = "not enough memory";
    }
    return error_.empty();
}

void Session::commitDraft() {
    if (draft_ == getScene()) {
        return;
    }
    // A valid edit keeps the error message, which may describe a file that is still invalid.
    try {
        validate(draft_);
        replaceDocument(
            {current_.source, current_.overrides, std::move(draft_), current_.initialCamera, current_.sky});
    } catch (const Error& error) {
        error_ = error.what();
        draft_ = getScene();
    }
}

bool Session::restoreLastDrawn(std::string cause) {
    if (!lastDrawn_) {
        return false;
    }
    current_ = *std::exchange(lastDrawn_, std::nullopt);
    draft_ = getScene();
    error_ = std::move(cause);
    watchFiles();
    return true;
}

void Session::openSource(const std::filesystem::path& source) {
    tryAction([&] {
        Document opened = loadDocument(source, {});
        if (isModelFile(source)) {
            const Sun modelSun = opened.scene.sun;
            copySky(opened.scene, getScene());
            opened.scene.sun = modelSun.direction ? modelSun : opened.scene.sun;
            opened.sky = current_.sky;
        } else if (!isSceneFile(source)) {
            Document merged = current_;
            copySky(merged.scene, opened.scene);
            merged.sky = opened.sky;
            if (!isSceneFile(merged.source) && !isModelFile(merged.source)) {
                merged.source = source;
                merged.overrides.clear();
            }
            opened = std::move(merged);
        }
        replaceDocument(std::move(opened));
        watchFiles();
    });
}

void Session::reloadSource() {
    tryAction([this] {
        Document reloaded = loadDocument(getSource(), current_.overrides);
        if (reloaded.initialCamera == current_.initialCamera) {
            reloaded.scene.camera = getScene().camera;
        }
        replaceDocument(std::move(reloaded));
        watchFiles();
    });
}

void Session::reloadSky() {
    Document document = current_;
    if (document.sky) {
        document.sky = readSkyFile(document.sky->path, getSkyReadOptions(document.scene.sky), observer_);
        document.scene.sky.source = document.sky->pixels;
        skyWatcher_ = FileWatcher(document.sky->files);
        replaceDocument(std::move(document));
    }
}

void Session::reloadModels() {
    std::map<std::filesystem::path, SharedModel> models;
    Document document = current_;
    for (Object& object : document.scene.objects) {
        if (auto* model = std::get_if<SharedModel>(&object.geometry)) {
            SharedModel& reloadedModel = models[(*model)->file];
            if (!reloadedModel) {
                reloadedModel = std::make_shared<const Model>(loadModel((*model)->file, observer_));
            }
            *model = reloadedModel;
        }
    }
    replaceDocument(std::move(document));
    modelWatcher_ = FileWatcher(filesOf(getScene()));
}

bool Session::reloadChangedFiles() {
    if (sourceWatcher_.pollForChange()) {
        reloadSource();
    } else if (skyWatcher_.pollForChange()) {
        tryAction([this] { reloadSky(); });
    } else if (modelWatcher_.pollForChange()) {
        tryAction([this] { reloadModels(); });
    } else {
        return false;
    }
    return true;
}

void Session::repairSky() {
    tryAction([this] {
        Document document = current_;
        if (document.sky) {
            document.sky = repairSkyFile(*document.sky);
            document.scene.sky.source = document.sky->pixels;
            replaceDocument(std::move(document));
        }
    });
}

void Session::toggleComparison() {
    pinned_ = pinned_ ? std::nullopt : std::optional(getScene());
}

void Session::saveSceneFile(const std::filesystem::path& file, Extent size) const {
    Scene saved = getScene();
    saved.output.size = size;
    if (current_.sky) {
        saved.sky.source = ensureSkyOnDisk(*current_.sky, file, observer_);
        saved.sky = current_.sky->isRepaired ? withSkyReadOptions(saved.sky, {}) : saved.sky;
    }
    try {
        saveScene(file, saved);
    } catch (const Error&) {
        // Remove the repaired sky's file, which no scene file references now.
        if (std::error_code ignoredError; current_.sky && current_.sky->isRepaired) {
            std::filesystem::remove(std::get<std::filesystem::path>(saved.sky.source), ignoredError);
        }
        throw;
    }
}

}  // namespace skylume::viewer
