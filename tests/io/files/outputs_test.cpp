#include "io/files/output_transaction.hpp"

#include <chrono>
#include <thread>

#include "base/fail.hpp"
#include "io/files/directory_lock.hpp"
#include "io/files/paths.hpp"
#include "support/files.hpp"

namespace skylume {
namespace {

std::ptrdiff_t countEntries(const test::TempDirectory& directory) {
    return std::distance(std::filesystem::recursive_directory_iterator(directory.getPath()), {});
}

TEST(OutputTransaction, FilesBecomeVisibleOnCommit) {
    const test::TempDirectory directory;
    const auto existingFile = directory.writeFile("a.txt", "old");
    OutputTransaction outputs;
    outputs.addFile(existingFile, asBytes("new"));
    outputs.addFile(directory / "deep/er/b.txt", asBytes("second"));
    EXPECT_EQ(readFile(existingFile).getText(), "old");
    outputs.commit();
    EXPECT_EQ(readFile(existingFile).getText(), "new");
    EXPECT_EQ(readFile(directory / "deep/er/b.txt").getText(), "second");
    EXPECT_EQ(countEntries(directory), 4);
}

TEST(OutputTransaction, DiscardsAllFilesIfOneWriteFails) {
    const test::TempDirectory directory;
    const auto existingFile = directory.writeFile("a.txt", "old");
    const auto writeOutputs = [&] {
        OutputTransaction outputs;
        outputs.addFile(existingFile, asBytes("new"));
        outputs.addFile(directory / "new/b.txt", [](const ByteSink& sink) {
            sink(asBytes("half"));
            fail("write failed");
        });
        outputs.commit();
    };
    EXPECT_EQ(test::captureErrorMessage(writeOutputs), "write failed");
    EXPECT_EQ(readFile(existingFile).getText(), "old");
    EXPECT_EQ(countEntries(directory), 1);
}

TEST(OutputTransaction, RestoresExistingFilesIfTheCommitFails) {
    const test::TempDirectory directory;
    const auto existingFile = directory.writeFile("a.txt", "old");
    const auto writeOutputs = [&] {
        OutputTransaction outputs;
        for (const char* name : {"a.txt", "b.txt", "c.txt"}) {
            outputs.addFile(directory / name, asBytes("new"));
        }
        std::filesystem::create_directories(directory / "c.txt/obstruction");
        outputs.commit();
    };
    EXPECT_CONTAINS(test::captureErrorMessage(writeOutputs), "c.txt: cannot be written");
    EXPECT_EQ(readFile(existingFile).getText(), "old");
    EXPECT_EQ(countEntries(directory), 3);
}

TEST(OutputTransaction, NeverOverwritesAnInputThroughAnyPath) {
    const test::TempDirectory directory;
    const auto input = directory.writeFile("in.txt", "original");
    std::filesystem::create_directory(directory / "sub");
    std::filesystem::create_hard_link(input, directory / "link.txt");
    for (const char* name : {"in.txt", "sub/../in.txt", "missing/../in.txt", "link.txt"}) {
        const auto writeOutputs = [&] {
            OutputTransaction outputs({input});
            outputs.addFile(directory / name, asBytes("new"));
            outputs.commit();
        };
        EXPECT_CONTAINS(test::captureErrorMessage(writeOutputs), "the output is also an input") << name;
    }
    EXPECT_EQ(readFile(input).getText(), "original");
}

TEST(OutputTransaction, RefusesAReadOnlyFileAndChangesNothing) {
    const test::TempDirectory directory;
    const auto writable = directory.writeFile("a.txt", "old");
    const auto readOnly = directory.writeFile("b.txt", "old");
    std::filesystem::permissions(readOnly, std::filesystem::perms{0444});
    const auto writeOutputs = [&] {
        OutputTransaction outputs;
        outputs.addFile(writable, asBytes("new"));
        outputs.addFile(readOnly, asBytes("new"));
        outputs.commit();
    };
    EXPECT_CONTAINS(test::captureErrorMessage(writeOutputs), "b.txt: cannot be written: it is read-only");
    EXPECT_EQ(readFile(writable).getText(), "old");
    EXPECT_EQ(readFile(readOnly).getText(), "old");
    EXPECT_EQ(countEntries(directory), 2);
    std::filesystem::permissions(readOnly, std::filesystem::perms{0644});
}

#ifndef _WIN32
TEST(OutputTransaction, KeepsTheModeOfAReplacedFile) {
    const test::TempDirectory directory;
    const auto file = directory.writeFile("a.txt", "old");
    for (const auto mode : {std::filesystem::perms{0600}, std::filesystem::perms{0775}}) {
        std::filesystem::permissions(file, mode);
        writeFile(file, asBytes("new"));
        EXPECT_EQ(std::filesystem::status(file).permissions(), mode);
    }
}
#endif

TEST(OutputTransaction, WaitsForTheDirectoryLockBeforeItRenamesAnyFile) {
    const test::TempDirectory directory;
    OutputTransaction outputs;
    outputs.addFile(directory / "a.txt", asBytes("new"));
    outputs.addFile(directory / "sub/b.txt", asBytes("new"));
    std::jthread committer;
    {
        const DirectoryLock lock(std::filesystem::canonical(directory.getPath()));
        committer = std::jthread([&] { outputs.commit(); });
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        EXPECT_FALSE(std::filesystem::exists(directory / "a.txt"));
    }
    committer.join();
    EXPECT_EQ(readFile(directory / "sub/b.txt").getText(), "new");
}

/// Writes the files `names` and set.json, which lists them. Returns the notes.
std::string writeListedSet(const test::TempDirectory& directory, const std::vector<std::string>& names,
                           std::vector<std::filesystem::path> inputs = {}) {
    OutputTransaction outputs(std::move(inputs));
    for (const std::string& name : names) {
        outputs.addFile(directory / name, asBytes("123456789"));
    }
    outputs.addFile(directory / "set.json", asBytes(outputs.formatChecksums(directory.getPath())));
    std::string notes;
    outputs.commitReplacingSet(directory / "set.json", {[&](std::string_view text) { notes += text; }});
    return notes;
}

TEST(OutputTransaction, RemovesOnlyTheUnmodifiedFilesOfThePreviousSet) {
    const test::TempDirectory directory;
    EXPECT_EQ(writeListedSet(directory, {"a", "stale", "edited", "input", "000/stale", "001/stale"}), "");
    // The check value of CRC-32.
    EXPECT_CONTAINS(std::string(readFile(directory / "set.json").getText()),
                    R"("000/stale": "crc32:cbf43926")");
    for (const char* name : {"edited", "unlisted", "001/unlisted"}) {
        directory.writeFile(name, "the user's");
    }
    const std::string notes = writeListedSet(directory, {"a"}, {directory / "input"});
    EXPECT_CONTAINS(notes, "removed from the previous output: 000/stale, 001/stale, stale");
    EXPECT_CONTAINS(notes, "as modified or an input: edited, input");
    for (const char* name : {"a", "set.json", "edited", "input", "unlisted", "001", "001/unlisted"}) {
        EXPECT_TRUE(std::filesystem::exists(directory / name)) << name;
    }
    EXPECT_EQ(countEntries(directory), 7);
}

TEST(OutputTransaction, RemovesNoFileOutsideTheManifestsDirectory) {
    const test::TempDirectory directory;
    const auto outside = directory.writeFile("outside", "123456789");
    std::filesystem::create_directory(directory / "set");
    directory.writeFile("set/set.json", R"({"../outside": "crc32:cbf43926"})");
    OutputTransaction outputs;
    outputs.addFile(directory / "set/set.json", asBytes("{}"));
    outputs.commitReplacingSet(directory / "set/set.json", {});
    EXPECT_TRUE(std::filesystem::exists(outside));
}

TEST(Files, ReadAndWriteErrorsStateTheCause) {
    const test::TempDirectory directory;
    EXPECT_CONTAINS(test::captureErrorMessage([&] { return readFile(directory / "gone.png"); }),
                    "gone.png: no such file");
    EXPECT_CONTAINS(test::captureErrorMessage([&] { return readFile(directory.getPath()); }),
                    "is a directory, not a file");
    EXPECT_CONTAINS(test::captureErrorMessage([&] { writeFile(directory.getPath(), {}); }),
                    "it is a directory or a device");
    EXPECT_CONTAINS(
        test::captureErrorMessage([&] { writeFile(directory.writeFile("file", "") / "a.txt", {}); }),
        "cannot create directory");
}

}  // namespace
}  // namespace skylume
