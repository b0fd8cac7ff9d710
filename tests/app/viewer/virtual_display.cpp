#include "app/viewer/virtual_display.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>

#include "app/viewer/wait_until.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/files/paths.hpp"

namespace skylume::test {

ChildProcess::ChildProcess(const std::filesystem::path& directory, const std::string& command) {
    std::array<std::string, 4> argumentStrings{"sh", "-c", "cd \"$0\" && exec " + command, toText(directory)};
    const std::array<char*, 5> arguments{argumentStrings[0].data(), argumentStrings[1].data(),
                                         argumentStrings[2].data(), argumentStrings[3].data(), nullptr};
    if (posix_spawnp(&pid_, "sh", nullptr, nullptr, arguments.data(), environ) != 0) {
        fail("cannot start {}", command);
    }
}

ChildProcess::~ChildProcess() {
    if (!pollExitStatus()) {
        kill(pid_, SIGTERM);
        waitpid(pid_, nullptr, 0);
    }
}

std::optional<int> ChildProcess::pollExitStatus() {
    if (int status = 0; !status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
    return status_;
}

long ChildProcess::getCpuTime() const {
    std::ifstream stat(formatText("/proc/{}/stat", pid_));
    std::string skipped;
    for (int field = 1; field < 14; ++field) {
        stat >> skipped;
    }
    long user = 0;
    long system = 0;
    stat >> user >> system;
    return user + system;
}

bool isInstalled(const std::string& program) {
    return std::system(formatText("command -v {} >/dev/null", program).c_str()) == 0;
}

Rgb8 getPixelBytes(const Image& image, std::uint32_t x, std::uint32_t y) {
    const auto bytes = image.row(y).subspan(std::size_t{4} * x);
    return {std::to_integer<int>(bytes[0]), std::to_integer<int>(bytes[1]), std::to_integer<int>(bytes[2])};
}

VirtualDisplay::VirtualDisplay()
    : server_(directory_.getPath(),
              "Xvfb -displayfd 1 -screen 0 1000x800x24 -fbdir . -nocursor -noreset -nolisten tcp >display "
              "2>log") {
    // The server picks a free display and prints its number once it is ready.
    if (!waitUntil(
            [this] { return static_cast<bool>(std::ifstream(directory_ / "display") >> displayNumber_); })) {
        fail("Xvfb did not start: {}", readFile(directory_ / "log").getText());
    }
}

std::string VirtualDisplay::wrapCommand(const std::string& command) const {
    return formatText("env -u WAYLAND_DISPLAY DISPLAY={} {}", getName(), command);
}

void VirtualDisplay::runXdotool(const std::string& arguments) const {
    EXPECT_EQ(std::system(wrapCommand("xdotool " + arguments).c_str()), 0) << arguments;
}

Image VirtualDisplay::readFramebuffer() const {
    // An XWD file: big-endian header fields, a colour map, and rows of blue, green, red and padding.
    const Buffer file = readFile(directory_ / "Xvfb_screen0");
    const auto readHeaderField = [&file](std::size_t index) {
        std::uint32_t value = 0;
        for (const std::byte byte : file.getBytes().subspan(4 * index, 4)) {
            value = value << 8U | std::to_integer<std::uint32_t>(byte);
        }
        return value;
    };
    Image image({readHeaderField(4), readHeaderField(5)}, PixelFormat::srgb8);
    const std::span<std::byte> bytes = image.bytes();
    const Bytes rows =
        file.getBytes().subspan(readHeaderField(0) + std::size_t{12} * readHeaderField(19), bytes.size());
    for (std::size_t offset = 0; offset < bytes.size(); offset += 4) {
        std::ranges::copy(std::array{rows[offset + 2], rows[offset + 1], rows[offset], std::byte{255}},
                          &bytes[offset]);
    }
    return image;
}

}  // namespace skylume::test
