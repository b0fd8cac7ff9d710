#pragma once

#include <utility>
#include <vector>

namespace skylume::viewer {

/// Recent frame times. The panel shows a snapshot, which is updated slowly enough to be readable.
class FrameTimeHistory {
public:
    struct Snapshot {
        std::vector<float> milliseconds;
        float lastScale = 1;
        bool operator==(const Snapshot&) const = default;
    };

    void addFrame(double milliseconds, float scale) {
        constexpr std::size_t maxFrameCount = 90;
        if (latest_.milliseconds.size() == maxFrameCount) {
            latest_.milliseconds.erase(latest_.milliseconds.begin());
        }
        latest_.milliseconds.push_back(static_cast<float>(milliseconds));
        latest_.lastScale = scale;
    }

    /// Updates the snapshot and returns whether it changed.
    bool updateSnapshot() { return std::exchange(snapshot_, latest_) != latest_; }

    [[nodiscard]] const Snapshot& getSnapshot() const { return snapshot_; }

private:
    Snapshot latest_;
    Snapshot snapshot_;
};

}  // namespace skylume::viewer
