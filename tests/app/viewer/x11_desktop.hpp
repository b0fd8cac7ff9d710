#pragma once

#include <filesystem>
#include <string>

// Emulates the desktop environment that a bare X server lacks. `display` is a name such as ":1".
namespace skylume::test {

/// Sets Xft.dpi, which affects programs that start afterwards.
void setDisplayScale(const std::string& display, int scale);

/// Sets WM_STATE and maps or unmaps the program's window, as a window manager would.
void setMinimised(const std::string& display, bool minimised);

/// Drops `file` on the program's window with the XDND protocol.
void dropFile(const std::string& display, const std::filesystem::path& file);

}  // namespace skylume::test
