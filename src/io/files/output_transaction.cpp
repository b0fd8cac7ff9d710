#include "io/files/output_transaction.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>
#include <mutex>
#include <random>
#include <ranges>
#include <set>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/files/directory_lock.hpp"
#include "io/files/output_manifest.hpp"
#include "io/files/paths.hpp"

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace skylume {

namespace fs = std::filesystem;

/// A temporary file. Hold `mutex` to use the stream.
struct TempFile {
    std::mutex mutex;
    std::ofstream stream;
};

namespace {

/// The temporary files and new directories of uncommitted outputs, for clean-up on SIGINT. Hold `mutex` to
/// create, rename or register one.
struct TempFileRegistry {
    std::mutex mutex;
    std::map<fs::path, std::weak_ptr<TempFile>> paths;
};

TempFileRegistry& getTempFileRegistry() {
    // Never destroyed, because a signal may arrive while the program exits.
    static auto* const registry = new TempFileRegistry;
    return *registry;
}

// In the same directory, because a rename is atomic only within one file system.
fs::path makeTemporaryPath(const fs::path& file) {
    std::random_device random;
    return file.parent_path() / formatText(".skylume-{:08x}{:08x}.tmp", random(), random());
}

fs::path resolveSymlink(const fs::path& file) {
    std::error_code error;
    if (!fs::is_symlink(file, error)) {
        return file;
    }
    const fs::path target = fs::canonical(file, error);
    return error ? file : target;
}

[[noreturn]] void failToWrite(const fs::path& file, std::error_code cause) {
    fail("{}: cannot be written: {}", toText(file), cause.message());
}

/// The nearest existing ancestor must be writable. Windows has no reliable check short of writing.
void checkParentWritable([[maybe_unused]] const fs::path& file) {
#ifndef _WIN32
    fs::path directory = resolveSymlink(file).parent_path();
    for (std::error_code missing; directory.has_relative_path() && !fs::exists(directory, missing);) {
        directory = directory.parent_path();
    }
    if (std::error_code ignoredError; (directory.empty() || fs::is_directory(directory, ignoredError)) &&
                                      access(directory.empty() ? "." : directory.c_str(), W_OK | X_OK) != 0) {
        failToWrite(file, {errno, std::generic_category()});
    }
#endif
}

/// A rename would replace a read-only file, since it needs only the directory's permission.
bool isReadOnly([[maybe_unused]] const fs::path& file, fs::file_status status) {
    using enum fs::perms;
    const bool hasWriteBit = (status.permissions() & (owner_write | group_write | others_write)) != none;
#ifdef _WIN32
    return !hasWriteBit;
#else
    return !hasWriteBit || (access(file.c_str(), W_OK) != 0 && errno == EACCES);
#endif
}

/// Gives `replacement` the mode of `existing`, and as much of its ownership as this process may.
void copyFileMode([[maybe_unused]] const fs::path& existing, [[maybe_unused]] const fs::path& replacement) {
#ifndef _WIN32
    if (struct stat status{}; stat(existing.c_str(), &status) == 0) {
        [[maybe_unused]] const bool keepsGroup =
            chown(replacement.c_str(), status.st_uid, status.st_gid) == 0 ||
            chown(replacement.c_str(), -1, status.st_gid) == 0;
        chmod(replacement.c_str(), status.st_mode & 0777U);
    }
#endif
}

std::string formatFileNames(std::span<const std::string> names) {
    constexpr std::size_t maxNameCount = 6;
    return names.size() <= maxNameCount
               ? joinStrings(names)
               : formatText("{} files, from {} to {}", names.size(), names.front(), names.back());
}

}  // namespace

void checkOutput(const fs::path& output, std::span<const fs::path> inputs) {
    std::error_code error;
    const fs::file_status status = fs::status(output, error);
    if (!output.has_filename() || (fs::exists(status) && !fs::is_regular_file(status))) {
        fail("{}: cannot be written: it is a directory or a device, not a file", toText(output));
    }
    for (const fs::path& input : inputs) {
        if (fs::equivalent(output, input, error)) {
            fail("{}: the output is also an input; choose another output name", toText(output));
        }
    }
    if (fs::exists(status) && isReadOnly(output, status)) {
        fail("{}: cannot be written: it is read-only", toText(output));
    }
    checkParentWritable(output);
}

void abandonOutputs() {
    getTempFileRegistry().mutex.lock();
    // Windows cannot remove an open file.
    for (const auto& [path, writer] : getTempFileRegistry().paths) {
        if (const std::shared_ptr<TempFile> file = writer.lock()) {
            // Never freed or unlocked, so that the writing thread blocks until exit.
            static auto* const lockedFiles = new std::vector<std::shared_ptr<TempFile>>;
            lockedFiles->emplace_back(file)->mutex.lock();
            file->stream.close();
        }
    }
    std::error_code ignored;
    // In reverse order, so that files are removed before their directory.
    std::for_each(getTempFileRegistry().paths.rbegin(), getTempFileRegistry().paths.rend(),
                  [&](const auto& tempFile) { fs::remove(tempFile.first, ignored); });
}

OutputTransaction::~OutputTransaction() {
    const std::lock_guard lock(getTempFileRegistry().mutex);
    std::error_code ignored;
    for (const PendingFile& file : pending_) {
        fs::remove(file.temporary, ignored);
    }
    std::for_each(createdDirectories_.rbegin(), createdDirectories_.rend(),
                  [&](const fs::path& directory) { fs::remove(directory, ignored); });
    unregisterTempFiles();
}

void OutputTransaction::unregisterTempFiles() {
    for (const PendingFile& file : std::exchange(pending_, {})) {
        getTempFileRegistry().paths.erase(file.temporary);
    }
    for (const fs::path& directory : std::exchange(createdDirectories_, {})) {
        getTempFileRegistry().paths.erase(directory);
    }
}

void OutputTransaction::createDirectories(const fs::path& directory) {
    std::error_code error;
    if (!directory.has_relative_path() || fs::is_directory(directory, error)) {
        return;
    }
    createDirectories(directory.parent_path());
    // Register before creating, so that a failed allocation leaves no directory behind.
    createdDirectories_.reserve(createdDirectories_.size() + 1);
    fs::path createdDirectory = directory;
    const auto [entry, isNew] = getTempFileRegistry().paths.try_emplace(directory);
    if (fs::create_directory(directory, error)) {
        createdDirectories_.push_back(std::move(createdDirectory));
    } else if (isNew) {
        getTempFileRegistry().paths.erase(entry);
    }
    if (error) {
        fail("{}: cannot create directory: {}", toText(directory), error.message());
    }
}

std::shared_ptr<TempFile> OutputTransaction::openTempFile(const fs::path& file) {
    const std::lock_guard lock(getTempFileRegistry().mutex);
    // Create the directories first, because "missing/../input.png" names no file until they exist.
    createDirectories(file.parent_path());
    checkOutput(file, inputs_);
    const fs::path target = resolveSymlink(file);
    pending_.push_back({file, target, makeTemporaryPath(target), makeTemporaryPath(target)});
    auto tempFile = std::make_shared<TempFile>();
    getTempFileRegistry().paths.emplace(pending_.back().temporary, tempFile);
    tempFile->stream.open(pending_.back().temporary, std::ios::binary);
    if (!tempFile->stream) {
        failToWrite(file, {errno, std::generic_category()});
    }
    copyFileMode(target, pending_.back().temporary);
    return tempFile;
}

void OutputTransaction::addFile(const fs::path& file, Bytes contents) {
    addFile(file, [&](const ByteSink& sink) { sink(contents); });
}

void OutputTransaction::addFile(const fs::path& file, const std::function<void(const ByteSink&)>& produce) {
    addSeekableFile(file, [&](const ByteSink& sink, const std::function<void()>&) { produce(sink); });
}

void OutputTransaction::addSeekableFile(
    const fs::path& file, const std::function<void(const ByteSink&, const std::function<void()>&)>& produce) {
    const std::shared_ptr<TempFile> tempFile = openTempFile(file);
    const auto withStream = [&](auto use) {
        const std::lock_guard lock(tempFile->mutex);
        use(tempFile->stream);
        if (!tempFile->stream) {
            failToWrite(file, {errno, std::generic_category()});
        }
    };
    const auto write = [&](Bytes chunk) {
        withStream([&](std::ofstream& stream) { stream.write(asText(chunk).data(), std::ssize(chunk)); });
    };
    produce(write, [&] { withStream([](std::ofstream& stream) { stream.seekp(0); }); });
    withStream([](std::ofstream& stream) { stream.close(); });
}

// In reverse order, because symbolic links may give two outputs the same target.
void OutputTransaction::rollBack() {
    std::error_code ignored;
    std::for_each(pending_.rbegin(), pending_.rend(), [&](const PendingFile& file) {
        if (file.backedUp) {
            fs::rename(file.backup, file.target, ignored);
        } else if (file.renamed) {
            fs::remove(file.target, ignored);
        }
    });
}

std::string OutputTransaction::formatChecksums(const fs::path& directory, std::size_t firstFile) {
    std::vector<ManifestEntry> entries;
    for (PendingFile& file : std::span(pending_).subspan(firstFile)) {
        file.checksum = file.checksum ? *file.checksum : computeFileChecksum(file.temporary);
        entries.push_back({file.requested.lexically_relative(directory).generic_string(), *file.checksum});
    }
    std::ranges::sort(entries, {}, &ManifestEntry::name);
    return formatManifest(entries);
}

fs::path OutputTransaction::findCommonDirectory() const {
    fs::path common = pending_.front().requested.parent_path();
    for (const PendingFile& file : pending_) {
        while (std::ranges::mismatch(common, file.requested).in1 != common.end() &&
               common.has_relative_path()) {
            common = common.parent_path();
        }
    }
    std::error_code ignored;
    return fs::canonical(common.empty() ? "." : common, ignored);
}

OutputTransaction::StaleFiles OutputTransaction::scheduleRemovals(const fs::path& manifestFile) {
    const auto requested = pending_ | std::views::transform(&PendingFile::requested);
    const std::set<fs::path> replaced(requested.begin(), requested.end());
    StaleFiles stale;
    std::vector<PendingFile> removals;
    for (const auto& [name, checksum] : readManifest(manifestFile)) {
        const fs::path file = manifestFile.parent_path() / name;
        std::error_code ignored;
        if (replaced.contains(file) || !fs::is_regular_file(fs::symlink_status(file, ignored))) {
            continue;
        }
        const auto isSameFile = [&](const fs::path& input) { return fs::equivalent(file, input, ignored); };
        if (std::ranges::any_of(inputs_, isSameFile) || computeFileChecksum(file) != checksum) {
            stale.kept.push_back(name);
        } else if (!std::ranges::contains(stale.removed, name)) {
            checkOutput(file);
            stale.removed.push_back(name);
            removals.push_back({.target = file, .backup = makeTemporaryPath(file)});
        }
    }
    pending_.insert(pending_.begin(), removals.begin(), removals.end());
    return stale;
}

void OutputTransaction::commit() {
    // One rename is atomic by itself.
    std::optional<DirectoryLock> lock;
    if (pending_.size() > 1) {
        lock.emplace(findCommonDirectory());
    }
    renamePendingFiles();
}

void OutputTransaction::commitReplacingSet(const fs::path& manifestFile, const Observer& observer) {
    const fs::path directory = manifestFile.parent_path();
    StaleFiles stale;
    {
        const DirectoryLock lock(findCommonDirectory());
        stale = scheduleRemovals(manifestFile);
        renamePendingFiles();
        for (const std::string& name : stale.removed) {
            // Fails unless the subdirectory is now empty.
            if (std::error_code ignored;
                name.contains('/') && !fs::is_symlink((directory / name).parent_path(), ignored)) {
                fs::remove((directory / name).parent_path(), ignored);
            }
        }
    }
    if (!stale.removed.empty()) {
        observer.note(formatText("{}: removed from the previous output: {}", toText(directory),
                                 formatFileNames(stale.removed)));
    }
    if (!stale.kept.empty()) {
        observer.note(formatText("{}: kept from the previous output, as modified or an input: {}",
                                 toText(directory), formatFileNames(stale.kept)));
    }
}

void OutputTransaction::renamePendingFiles() {
    const std::lock_guard lock(getTempFileRegistry().mutex);
    std::error_code error;
    const auto move = [&](const fs::path& from, const fs::path& to, const PendingFile& file) {
        fs::rename(from, to, error);
        if (error) {
            rollBack();
            failToWrite(file.target, error);
        }
    };
    for (PendingFile& file : pending_) {
        // Back up each existing file, so that it can be restored if a later rename fails.
        if (&file != &pending_.back() && fs::is_regular_file(file.target, error)) {
            move(file.target, file.backup, file);
            file.backedUp = true;
        }
        if (!file.temporary.empty()) {
            move(file.temporary, file.target, file);
            file.renamed = true;
        }
    }
    for (const PendingFile& file : pending_) {
        if (file.backedUp) {
            fs::remove(file.backup, error);
        }
    }
    unregisterTempFiles();
}

void writeFile(const fs::path& file, Bytes contents) {
    OutputTransaction outputs;
    outputs.addFile(file, contents);
    outputs.commit();
}

}  // namespace skylume
