#pragma once

#include <functional>
#include <string_view>

namespace skylume {

/// Callbacks through which the library reports; it never prints. Either may be empty. They may be called from
/// any thread, but never concurrently.
struct Observer {
    /// Receives a UTF-8 message about an assumption or a change to the data. `text` is valid during the call.
    std::function<void(std::string_view text)> onNote;
    /// Receives the completed `fraction` of a long `task`, from 0 to 1.
    std::function<void(std::string_view task, float fraction)> onProgress;

    void note(std::string_view text) const {
        if (onNote) {
            onNote(text);
        }
    }
    void progress(std::string_view task, float fraction) const {
        if (onProgress) {
            onProgress(task, fraction);
        }
    }
};

}  // namespace skylume
