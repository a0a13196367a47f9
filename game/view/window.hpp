#pragma once

#include <game/view/input.hpp>

#include <throng/render/bitmap.hpp>

#include <memory>

namespace throng::view {

/// A resizable window that shows a canvas of its true pixels.
class Window {
public:
    /// Throws Error when there is no display.
    Window(int width, int height);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    const Input& poll();
    /// Good until `present` or `poll`.
    Canvas canvas();
    void present();
    /// Sleeps until the display is ready for another frame, and returns the seconds since the last call.
    double await_frame();

    void set_fullscreen(bool fullscreen);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
    Input input_;
};

} // namespace throng::view
