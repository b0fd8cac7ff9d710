#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <thread>
#include <vector>

#include "cli/program.hpp"
#include "memory_limits.hpp"
#include "skylume/output_files.hpp"

namespace {

/// Handles termination signals on a dedicated thread, because abandonOutputs is not async-signal-safe.
void startSignalThread() {
    sigset_t terminationSignals;
    sigemptyset(&terminationSignals);
    for (const int signalNumber : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU}) {
        // A signal that the parent process ignores, as nohup does, stays ignored.
        if (std::signal(signalNumber, SIG_IGN) != SIG_IGN) {
            std::signal(signalNumber, SIG_DFL);
            sigaddset(&terminationSignals, signalNumber);
        }
    }
    pthread_sigmask(SIG_BLOCK, &terminationSignals, nullptr);
    std::thread([terminationSignals] {
        int signalNumber = 0;
        sigwait(&terminationSignals, &signalNumber);
        skylume::abandonOutputs();
        pthread_sigmask(SIG_UNBLOCK, &terminationSignals, nullptr);
        std::raise(signalNumber);
        std::_Exit(128 + signalNumber);  // PID 1 of a container is not terminated by raise().
    }).detach();
    // Exceeding the file size limit or writing to a closed pipe then fails with an error, like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
}

/// The std::terminate handler. Exceptions on oneTBB's or the driver's threads cannot be caught elsewhere.
[[noreturn]] void handleUncaughtException() {
    skylume::abandonOutputs();
    try {
        if (const std::exception_ptr uncaught = std::current_exception()) {
            std::rethrow_exception(uncaught);
        }
        std::abort();
    } catch (const std::bad_alloc&) {
        std::fputs("skylume: not enough memory to continue\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "skylume: fatal error, possibly from a lack of memory or threads: %s\n",
                     error.what());
    }
    std::_Exit(static_cast<int>(skylume::cli::ExitStatus::error));
}

/// The program may link the C++ runtime statically. Shared libraries then use a second runtime with its own
/// terminate handler, and its current exception is not visible from here.
void installTerminateHandlers() {
    using SetTerminate = std::terminate_handler (*)(std::terminate_handler);
    if (void* symbol = dlsym(RTLD_NEXT, "_ZSt13set_terminatePFvvE")) {  // std::set_terminate
        reinterpret_cast<SetTerminate>(symbol)([] {
            skylume::abandonOutputs();
            std::fputs("skylume: fatal error in a library, possibly from a lack of memory or threads\n",
                       stderr);
            std::_Exit(static_cast<int>(skylume::cli::ExitStatus::error));
        });
    }
    // Last, so that it takes precedence if there is only one runtime.
    std::set_terminate(handleUncaughtException);
}

/// Opens /dev/null on closed standard descriptors. Otherwise an output file could reuse one and receive
/// messages.
void reserveStandardDescriptors() {
    for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    reserveStandardDescriptors();
    skylume::applyMemoryLimits();
    installTerminateHandlers();
    startSignalThread();
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const skylume::cli::Console console{std::cout, std::cerr, isatty(STDERR_FILENO) != 0};
    return static_cast<int>(skylume::cli::runProgram(arguments, console));
}
