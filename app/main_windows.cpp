#include <windows.h>

#include <iostream>
#include <sstream>
#include <vector>

#include "cli/program.hpp"
#include "io/files/paths.hpp"
#include "skylume/error.hpp"
#include "skylume/output_files.hpp"

#ifdef __MINGW32__
// Windows shells do not expand wildcards such as `*.hdr`; this makes MinGW's start-up code do so.
int _dowildcard = -1;  // NOLINT(readability-identifier-naming): the C runtime's name
#endif

namespace {

/// During its lifetime, converts a stream that is attached to a console to UTF-16, which is independent of
/// the code page. A file or a pipe receives UTF-8 unchanged.
class Utf16ConsoleBuffer final : public std::stringbuf {
public:
    Utf16ConsoleBuffer(std::ostream& stream, DWORD standardHandle)
        : stream_(stream), original_(stream.rdbuf()), handle_(GetStdHandle(standardHandle)) {
        if (GetConsoleMode(handle_, &originalMode_) != 0) {
            supportsAnsiEscapes_ =
                SetConsoleMode(handle_, originalMode_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
            stream_.rdbuf(this);
        }
    }
    Utf16ConsoleBuffer(const Utf16ConsoleBuffer&) = delete;
    Utf16ConsoleBuffer& operator=(const Utf16ConsoleBuffer&) = delete;

    ~Utf16ConsoleBuffer() override {
        stream_.flush();
        stream_.rdbuf(original_);
        if (supportsAnsiEscapes_) {
            SetConsoleMode(handle_, originalMode_);
        }
    }

    [[nodiscard]] bool supportsAnsiEscapes() const { return supportsAnsiEscapes_; }

private:
    int sync() override {
        const std::string text = str();
        str({});
        const auto byteCount = static_cast<int>(text.size());
        std::wstring wide(text.size(), L'\0');
        const int length = MultiByteToWideChar(CP_UTF8, 0, text.data(), byteCount, wide.data(), byteCount);
        DWORD writtenCount = 0;
        return length == 0 || WriteConsoleW(handle_, wide.data(), length, &writtenCount, nullptr) != 0 ? 0
                                                                                                       : -1;
    }

    std::ostream& stream_;
    std::streambuf* original_;
    HANDLE handle_;
    DWORD originalMode_ = 0;
    bool supportsAnsiEscapes_ = false;
};

/// Windows calls this on a new thread for Ctrl-C, Ctrl-Break and console close. Returning FALSE runs the
/// default handler, which terminates the process.
BOOL WINAPI handleConsoleControl(DWORD /*event*/) {
    skylume::abandonOutputs();
    return FALSE;
}

}  // namespace

int wmain(int argc, wchar_t** argv) {
    SetConsoleCtrlHandler(handleConsoleControl, TRUE);
    std::vector<std::string> arguments;
    try {
        for (int index = 1; index < argc; ++index) {
            arguments.push_back(skylume::toText(argv[index]));
        }
    } catch (const skylume::Error& error) {
        std::cerr << "skylume: " << error.what() << '\n';
        return static_cast<int>(skylume::cli::ExitStatus::error);
    }
    Utf16ConsoleBuffer out(std::cout, STD_OUTPUT_HANDLE);
    Utf16ConsoleBuffer err(std::cerr, STD_ERROR_HANDLE);
    return static_cast<int>(
        skylume::cli::runProgram(arguments, {std::cout, std::cerr, err.supportsAnsiEscapes()}));
}
