#include "viewer/session/session.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "app/viewer/skies.hpp"
#include "io/files/paths.hpp"
#include "skylume/model.hpp"
#include "skylume/scene_io.hpp"
#include "support/files.hpp"
#include "support/images.hpp"
#include "viewer/session/output_names.hpp"

namespace skylume::viewer {
namespace {

class ViewerSession : public testing::Test {
protected:
    /// The first poll detects the change, and the second finds the file stable and reloads it.
    bool pollUntilStable() {
        EXPECT_FALSE(session.reloadChangedFiles());
        return session.reloadChangedFiles();
    }

    [[nodiscard]] const Cubemap& getCurrentSky() const {
        return *std::get<std::shared_ptr<const Cubemap>>(session.getScene().sky.source);
    }

    test::TempDirectory directory;
    Session session{directory.writeFile("空.toml", "[[light]]\nrange = 3"), {"sky.yaw=45"}, {}};
};

bool haveSameFaces(const Cubemap& a, const Cubemap& b) {
    return std::ranges::all_of(allFaces,
                               [&](Face face) { return test::haveSamePixels(a.face(face), b.face(face)); });
}

TEST_F(ViewerSession, CommitsOnlyValidEdits) {
    session.getDraft().lights[0].range = 5;
    session.commitDraft();
    session.getDraft().lights[0].range = -1;
    session.commitDraft();
    EXPECT_EQ(session.getScene().lights[0].range, 5);
    EXPECT_EQ(session.getDraft(), session.getScene());
    EXPECT_CONTAINS(session.getError(), "range");
}

TEST_F(ViewerSession, ReloadingKeepsTheViewAndTheOverrides) {
    session.getDraft().camera.position = {1, 2, 3};
    session.commitDraft();
    EXPECT_FALSE(pollUntilStable());
    directory.writeFile("空.toml", "[[light]]\nrange = 30");
    EXPECT_TRUE(pollUntilStable());
    EXPECT_EQ(session.getScene().lights.at(0).range, 30);
    EXPECT_EQ(session.getScene().sky.yaw, 45);
    EXPECT_EQ(session.getScene().camera.position, (Vec3{1, 2, 3}));

    directory.writeFile("空.toml", "[camera]\nposition = [7, 7, 7]");
    EXPECT_TRUE(pollUntilStable());
    EXPECT_EQ(session.getScene().camera.position, (Vec3{7, 7, 7}));
}

TEST_F(ViewerSession, KeepsTheLastValidSceneWhileTheFileIsInvalid) {
    const Scene before = session.getScene();
    directory.writeFile("空.toml", "[[light]]\nrnage = 30");
    EXPECT_TRUE(pollUntilStable());
    EXPECT_EQ(session.getScene(), before);
    EXPECT_CONTAINS(session.getError(), "rnage");

    directory.writeFile("空.toml", "[[light]]\nrange = 300");
    EXPECT_TRUE(pollUntilStable());
    EXPECT_EQ(session.getScene().lights.at(0).range, 300);
    EXPECT_EQ(session.getError(), "");
}

TEST_F(ViewerSession, ADroppedSkyReplacesOnlyTheSkyAndSurvivesACorruptFile) {
    saveSky(directory / "sky.dds", test::makeWaveSky());
    session.openSource(directory / "sky.dds");
    EXPECT_EQ(session.getScene().lights.size(), 1U);
    EXPECT_TRUE(haveSameFaces(getCurrentSky(), test::makeWaveSky()));

    directory.writeFile("sky.dds", "DDS truncated");
    EXPECT_TRUE(pollUntilStable());
    EXPECT_CONTAINS(session.getError(), "sky.dds");
    EXPECT_TRUE(haveSameFaces(getCurrentSky(), test::makeWaveSky()));

    saveSky(directory / "sky.dds", test::makeWaveSky(), {.size = 8});
    EXPECT_TRUE(pollUntilStable());
    EXPECT_EQ(getCurrentSky().size(), 8U);
}

TEST_F(ViewerSession, ADroppedModelKeepsTheSkyAndReloadsOnChange) {
    const Buffer lantern = readFile(test::getProjectFile("examples/models/lantern.glb"));
    session.openSource("debug");
    session.openSource(directory.writeFile("lantern.glb", lantern.getText()));
    EXPECT_EQ(session.getScene().sky.source, SkySource(BuiltinSky::debug));
    const Object before = session.getScene().objects.at(0);
    EXPECT_FALSE(std::holds_alternative<Shape>(before.geometry));

    std::filesystem::last_write_time(directory / "lantern.glb",
                                     std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
    EXPECT_TRUE(pollUntilStable());
    EXPECT_NE(session.getScene().objects.at(0).geometry, before.geometry);
}

TEST_F(ViewerSession, AModelReloadsWhenAnExternalBufferChanges) {
    const auto writeTriangle = [this](const char* name, float height) {
        const std::array<float, 9> positions{0, 0, 0, 1, 0, 0, 0, height, 0};
        std::string bytes(sizeof positions, '\0');
        std::memcpy(bytes.data(), positions.data(), sizeof positions);
        // The size is unchanged and timestamps may be coarse, so set a distinct modification time.
        std::filesystem::last_write_time(
            directory.writeFile(name, bytes),
            std::filesystem::file_time_type::clock::now() - std::chrono::hours(std::lround(height)));
    };
    const auto writeModel = [this](const std::string& buffer) {
        return directory.writeFile("model.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"byteLength": 36, "uri": ")" +
                                                     buffer + R"("}]})");
    };
    const auto getHeight = [this] {
        return std::get<std::shared_ptr<const Model>>(session.getScene().objects.at(0).geometry)->upper.y;
    };
    writeTriangle("a.bin", 1);
    session.openSource(writeModel("a.bin"));
    writeTriangle("a.bin", 2);
    EXPECT_TRUE(pollUntilStable());
    EXPECT_EQ(getHeight(), 2);

    // The watcher switches to the files that the new version references.
    writeTriangle("other.bin", 3);
    writeModel("other.bin");
    EXPECT_TRUE(pollUntilStable());
    writeTriangle("other.bin", 4);
    EXPECT_TRUE(pollUntilStable());
    EXPECT_EQ(getHeight(), 4);
}

TEST_F(ViewerSession, ARepairedSkyIsSavedWithTheSceneAndItsFileIsKept) {
    const Cubemap broken = test::rotateOneFace(test::makeWaveSky(), Face::py);
    saveSky(directory / "sky.dds", broken);
    session.openSource(directory / "sky.dds");
    const SkyFile skyFile = session.getSkyFile().value_or(SkyFile{});
    EXPECT_TRUE(skyFile.isRepairable());
    EXPECT_CONTAINS(skyFile.check.faults.at(0).text, "+Y");

    session.repairSky();
    EXPECT_TRUE(haveSameFaces(getCurrentSky(), test::makeWaveSky()));
    session.saveSceneFile(directory / "saved.toml", {64, 48});
    const Scene saved = loadScene(directory / "saved.toml");
    EXPECT_EQ(saved.output.size, (Extent{64, 48}));
    EXPECT_TRUE(
        haveSameFaces(loadSky(std::get<std::filesystem::path>(saved.sky.source)), test::makeWaveSky()));
    EXPECT_TRUE(haveSameFaces(loadSky(directory / "sky.dds"), broken));
}

TEST_F(ViewerSession, PinnedSettingsIgnoreLaterEdits) {
    const Scene before = session.getScene();
    session.toggleComparison();
    session.getDraft().pitfalls.mirroredFaces = true;
    session.commitDraft();
    EXPECT_EQ(session.getPinnedScene(), before);
    session.toggleComparison();
    EXPECT_FALSE(session.getPinnedScene());
}

TEST_F(ViewerSession, ASceneThatCannotBeDrawnIsRolledBackOnce) {
    const Scene before = session.getScene();
    session.openSource("debug");
    session.openSource("probe");
    EXPECT_TRUE(session.restoreLastDrawn("too large"));
    EXPECT_EQ(session.getScene(), before);
    EXPECT_EQ(session.getError(), "too large");
    EXPECT_FALSE(session.restoreLastDrawn("device lost"));
}

TEST_F(ViewerSession, SavedFilesGetUnusedNames) {
    directory.writeFile("a.b-001.png", "");
    EXPECT_EQ(findUnusedPath(directory / "a.b", ".png"), directory / "a.b-002.png");
}

}  // namespace
}  // namespace skylume::viewer
