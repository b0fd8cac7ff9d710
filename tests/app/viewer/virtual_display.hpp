#pragma once

#include <sys/types.h>

#include <array>
#include <optional>

#include "skylume/image.hpp"
#include "support/files.hpp"

namespace skylume::test {

/// A child process that runs in `directory` and is terminated by the destructor.
class ChildProcess {
public:
    ChildProcess(const std::filesystem::path& directory, const std::string& command);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Returns nullopt while the process is running.
    [[nodiscard]] std::optional<int> pollExitStatus();
    /// User and system time of all threads, in clock ticks.
    [[nodiscard]] long getCpuTime() const;

private:
    pid_t pid_ = 0;
    std::optional<int> status_;
};

[[nodiscard]] bool isInstalled(const std::string& program);

using Rgb8 = std::array<int, 3>;
[[nodiscard]] Rgb8 getPixelBytes(const Image& image, std::uint32_t x, std::uint32_t y);

/// A private Xvfb server whose framebuffer is mapped to a file.
class VirtualDisplay {
public:
    VirtualDisplay();

    [[nodiscard]] std::string getName() const { return ":" + std::to_string(displayNumber_); }
    /// Returns a shell command that runs `command` on this display.
    [[nodiscard]] std::string wrapCommand(const std::string& command) const;
    /// Sends real pointer and key events.
    void runXdotool(const std::string& arguments) const;
    [[nodiscard]] Image readFramebuffer() const;
    [[nodiscard]] Rgb8 readPixel(std::uint32_t x, std::uint32_t y) const {
        return getPixelBytes(readFramebuffer(), x, y);
    }

private:
    TempDirectory directory_;
    ChildProcess server_;
    int displayNumber_ = 0;
};

}  // namespace skylume::test
