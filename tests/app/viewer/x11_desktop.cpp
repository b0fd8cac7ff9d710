#include "app/viewer/x11_desktop.hpp"

#include <array>
#include <memory>

#include "app/viewer/wait_until.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/files/paths.hpp"

// Last, because of its macros.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace skylume::test {
namespace {

class X11Connection {
public:
    explicit X11Connection(const std::string& name) : display_(XOpenDisplay(name.c_str()), XCloseDisplay) {
        if (!display_) {
            fail("cannot open display {}", name);
        }
    }

    [[nodiscard]] Display* get() const { return display_.get(); }
    [[nodiscard]] ::Window getRootWindow() const { return XDefaultRootWindow(get()); }
    [[nodiscard]] Atom internAtom(const char* name) const { return XInternAtom(get(), name, False); }

    /// The topmost window: GLFW creates a hidden helper window before it.
    [[nodiscard]] ::Window findProgramWindow() const {
        ::Window unused = 0;
        ::Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(get(), getRootWindow(), &unused, &unused, &children, &count);
        const ::Window window = count > 0 ? children[count - 1] : 0;
        XFree(children);
        return window;
    }

    void setTextProperty(::Window window, Atom property, Atom type, std::string_view text) const {
        XChangeProperty(get(), window, property, type, 8, PropModeReplace,
                        reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
    }

    void sendClientMessage(::Window window, const char* type,
                           const std::array<unsigned long, 3>& payload) const {
        XEvent event{
            .xclient = {
                .type = ClientMessage, .window = window, .message_type = internAtom(type), .format = 32}};
        for (std::size_t i = 0; i < payload.size(); ++i) {
            event.xclient.data.l[i] = static_cast<long>(payload[i]);
        }
        XSendEvent(get(), window, False, NoEventMask, &event);
    }

private:
    std::unique_ptr<Display, int (*)(Display*)> display_;
};

}  // namespace

void setDisplayScale(const std::string& display, int scale) {
    const X11Connection connection(display);
    connection.setTextProperty(connection.getRootWindow(), XA_RESOURCE_MANAGER, XA_STRING,
                               formatText("Xft.dpi:\t{}\n", 96 * scale));
}

void setMinimised(const std::string& display, bool minimised) {
    const X11Connection connection(display);
    const ::Window window = connection.findProgramWindow();
    const std::array<long, 2> state{minimised ? IconicState : NormalState, 0};
    XChangeProperty(connection.get(), window, connection.internAtom("WM_STATE"),
                    connection.internAtom("WM_STATE"), 32, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(state.data()), 2);
    minimised ? XUnmapWindow(connection.get(), window) : XMapWindow(connection.get(), window);
}

void dropFile(const std::string& display, const std::filesystem::path& file) {
    const X11Connection connection(display);
    const ::Window target = connection.findProgramWindow();
    const ::Window source =
        XCreateSimpleWindow(connection.get(), connection.getRootWindow(), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(connection.get(), connection.internAtom("XdndSelection"), source, CurrentTime);
    constexpr unsigned long protocolVersion = 5UL << 24U;
    connection.sendClientMessage(target, "XdndEnter",
                                 {source, protocolVersion, connection.internAtom("text/uri-list")});
    connection.sendClientMessage(target, "XdndDrop", {source, 0, CurrentTime});

    XEvent event{};
    const auto waitForEvent = [&](int type) {
        return waitUntil([&] { return XCheckTypedEvent(connection.get(), type, &event) != 0; });
    };
    if (!waitForEvent(SelectionRequest)) {
        fail("the window did not request the XDND selection");
    }
    const XSelectionRequestEvent request = event.xselectionrequest;
    connection.setTextProperty(request.requestor, request.property, request.target,
                               "file://" + toText(file) + "\r\n");
    event.xselection = {.type = SelectionNotify,
                        .requestor = request.requestor,
                        .selection = request.selection,
                        .target = request.target,
                        .property = request.property};
    XSendEvent(connection.get(), request.requestor, False, NoEventMask, &event);
    // Keep the source window alive until the target sends XdndFinished.
    if (!waitForEvent(ClientMessage)) {
        fail("the window did not send XdndFinished");
    }
}

}  // namespace skylume::test
