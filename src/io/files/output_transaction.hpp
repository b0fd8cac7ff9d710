#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "skylume/observer.hpp"
#include "skylume/output_files.hpp"

namespace skylume {

struct TempFile;

/// Writes a set of files atomically, creating missing directories. Without commit(), the destructor removes
/// the temporary files and leaves existing files unchanged.
class OutputTransaction {
public:
    explicit OutputTransaction(std::vector<std::filesystem::path> inputs = {}) : inputs_(std::move(inputs)) {}
    OutputTransaction(const OutputTransaction&) = delete;
    OutputTransaction& operator=(const OutputTransaction&) = delete;
    ~OutputTransaction();

    /// Writes to a temporary file. Thread-safe.
    void addFile(const std::filesystem::path& file, Bytes contents);
    void addFile(const std::filesystem::path& file, const std::function<void(const ByteSink&)>& produce);
    /// For a header that is known last: `produce` may call `rewind` and then overwrite the start.
    void addSeekableFile(
        const std::filesystem::path& file,
        const std::function<void(const ByteSink&, const std::function<void()>& rewind)>& produce);

    [[nodiscard]] std::size_t getFileCount() const { return pending_.size(); }
    /// The manifest (output_manifest.hpp) of the added files from index `firstFile`, which are in
    /// `directory`.
    [[nodiscard]] std::string formatChecksums(const std::filesystem::path& directory,
                                              std::size_t firstFile = 0);

    /// Commits to one directory are serialized, so concurrent processes leave one whole set of files.
    void commit();
    /// Also removes the files that the existing `manifestFile` lists, unless they are replaced, are inputs,
    /// or have been modified.
    void commitReplacingSet(const std::filesystem::path& manifestFile, const Observer& observer);

private:
    struct PendingFile {
        std::filesystem::path requested;
        std::filesystem::path target;     ///< `requested`, or the file that it links to.
        std::filesystem::path temporary;  ///< Empty if `target` is to be removed.
        std::filesystem::path backup;     ///< Holds the existing file during commit().
        std::optional<std::uint32_t> checksum;
        bool backedUp = false;
        bool renamed = false;
    };

    std::shared_ptr<TempFile> openTempFile(const std::filesystem::path& file);
    void createDirectories(const std::filesystem::path& directory);
    void unregisterTempFiles();
    void rollBack();
    /// Returns the innermost directory that contains every file.
    [[nodiscard]] std::filesystem::path findCommonDirectory() const;
    struct StaleFiles {
        std::vector<std::string> removed, kept;
    };
    StaleFiles scheduleRemovals(const std::filesystem::path& manifestFile);
    void renamePendingFiles();

    std::vector<std::filesystem::path> inputs_;
    std::vector<PendingFile> pending_;
    std::vector<std::filesystem::path> createdDirectories_;
};

/// Writes one file atomically.
void writeFile(const std::filesystem::path& file, Bytes contents);

}  // namespace skylume
