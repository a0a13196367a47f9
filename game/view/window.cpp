#include <game/view/window.hpp>

#include <game/rules/data_folder.hpp>
#include <game/view/ui/ui.hpp>

#include <throng/core/error.hpp>
#include <throng/render/gl_renderer.hpp>

#include <SDL.h>

#include <chrono>
#include <cstdio>
#include <map>
#include <thread>
#include <utility>

namespace throng::view {
namespace {

using Clock = std::chrono::steady_clock;
template <class T>
using Handle = std::unique_ptr<T, void (*)(T*)>;

} // namespace

class Video {
public:
    Video() {
        SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
        SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
        SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
#ifdef __linux__
        // Wayland cannot work without this, and prints an error if it is tried.
        if (game::environment("XDG_RUNTIME_DIR").empty()) {
            SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm");
        }
#endif
        const bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
        // SDL falls back on these, where a window would run for ever and nobody would see it.
        if (started &&
            (!game::environment("SDL_VIDEODRIVER").empty() || (driver() != "offscreen" && driver() != "dummy"))) {
            return;
        }
        const std::string reason =
            started ? "only its " + std::string(driver()) + " driver could start" : std::string(SDL_GetError());
        if (started) {
            SDL_QuitSubSystem(SDL_INIT_VIDEO);
        }
        const std::string display = game::environment("DISPLAY");
        throw Error("there is no display to open a window on (SDL: " + reason + "; DISPLAY is " +
                    (display.empty() ? "not set" : display) +
                    "). `throng sim FILE` runs without one, and its --screenshot shows the result");
    }
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }

    static std::string_view driver() { return SDL_GetCurrentVideoDriver(); }
};

namespace {

/// Whether OpenGL is only imitated by the processor, which makes an empty frame ten times as dear.
bool is_imitation(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(renderer, &info);
    if (!std::string_view(info.name).starts_with("opengl")) {
        return (info.flags & SDL_RENDERER_ACCELERATED) == 0;
    }
    return GlRenderer::is_software(SDL_GL_GetProcAddress);
}

/// Shrinks a window that would not fit, and doubles one that would be lost on a display of very many pixels.
void suit_display(int& width, int& height) {
    SDL_Rect room{};
    if (SDL_GetDisplayUsableBounds(0, &room) == 0 && Video::driver() != "dummy" && Video::driver() != "offscreen") {
        const int factor = room.w > 2 * width && room.h > 2 * height ? 2 : 1;
        width = std::min(factor * width, room.w);
        height = std::min(factor * height, room.h);
    }
}

bool is_digit_key(SDL_Scancode place) {
    return place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0; // which follows the 9
}

/// A character that the layout lacks, as a Russian one lacks every Latin letter, is where a US keyboard has it.
SDL_Keycode latin_of(const SDL_Keysym& key) {
    SDL_Keycode usual = SDLK_UNKNOWN;
    if (key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
        usual = SDLK_a + (key.scancode - SDL_SCANCODE_A);
    } else if (key.scancode == SDL_SCANCODE_MINUS || key.scancode == SDL_SCANCODE_EQUALS) {
        usual = key.scancode == SDL_SCANCODE_MINUS ? SDLK_MINUS : SDLK_EQUALS;
    } else if (key.scancode == SDL_SCANCODE_PERIOD) {
        usual = SDLK_PERIOD;
    }
    if (usual == SDLK_UNKNOWN || (key.sym >= SDLK_a && key.sym <= SDLK_z) || key.sym == SDLK_MINUS) {
        return key.sym;
    }
    const SDL_Scancode own = SDL_GetScancodeFromKey(usual);
    return own == SDL_SCANCODE_UNKNOWN || is_digit_key(own) ? usual : key.sym;
}

/// 0 for one that the game has no use for.
int key_of(const SDL_Keysym& key) {
    if (is_digit_key(key.scancode)) { // on any layout of keyboard
        return '0' + (key.scancode - SDL_SCANCODE_1 + 1) % 10;
    }
    static const std::map<SDL_Keycode, int> named{
        {SDLK_KP_ENTER, enter},     {SDLK_EQUALS, '+'},    {SDLK_KP_PLUS, '+'},     {SDLK_KP_MINUS, '-'},
        {SDLK_F11, fullscreen_key}, {SDLK_LEFT, left_key}, {SDLK_RIGHT, right_key}, {SDLK_UP, up_key},
        {SDLK_DOWN, down_key},      {SDLK_HOME, home_key}, {SDLK_END, end_key}};
    const SDL_Keycode code = latin_of(key);
    return named.contains(code) ? named.at(code) : code < 128 ? code : 0;
}

/// SDL also makes a mouse of the first finger. `ids` go with `fingers`, and `pixels` is the size of the canvas.
void follow_finger(const SDL_TouchFingerEvent& event, Vec2 pixels, std::vector<SDL_FingerID>& ids,
                   std::vector<Vec2>& fingers) {
    if (SDL_GetTouchDeviceType(event.touchId) > SDL_TOUCH_DEVICE_DIRECT) { // a touchpad
        return;
    }
    const auto index = std::find(ids.begin(), ids.end(), event.fingerId) - ids.begin();
    if (index == std::ssize(ids)) {
        ids.push_back(event.fingerId);
        fingers.emplace_back();
    }
    fingers[index] = Vec2(event.x, event.y) * pixels;
    if (event.type == SDL_FINGERUP) {
        ids.erase(ids.begin() + index);
        fingers.erase(fingers.begin() + index);
    }
}

/// Returns whether a button changed.
bool apply(const SDL_Event& event, Vec2 density, Input& input) {
    switch (event.type) {
    case SDL_QUIT:
        input.quit = true;
        break;
    case SDL_TEXTINPUT:
        input.typed += event.text.text;
        break;
    case SDL_DROPFILE:
        input.dropped.emplace_back(event.drop.file);
        SDL_free(event.drop.file);
        break;
    case SDL_KEYDOWN:
        input.strokes.push_back({key_of(event.key.keysym), (event.key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0,
                                 (event.key.keysym.mod & KMOD_SHIFT) != 0});
        if (event.key.repeat == 0 && (event.key.keysym.mod & (KMOD_LALT | KMOD_CTRL | KMOD_GUI)) == 0) {
            input.keys.push_back(key_of(event.key.keysym));
        }
        return event.key.repeat == 0;
    case SDL_MOUSEWHEEL:
        input.wheel += event.wheel.preciseY;
        break;
    case SDL_MOUSEMOTION:
        input.pointer = Vec2(event.motion.x, event.motion.y) * density;
        input.touch = event.motion.which == SDL_TOUCH_MOUSEID;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        input.pointer = Vec2(event.button.x, event.button.y) * density;
        input.touch = event.button.which == SDL_TOUCH_MOUSEID;
        (event.button.button == SDL_BUTTON_LEFT ? input.down : input.dragging) = event.type == SDL_MOUSEBUTTONDOWN;
        return true;
    default:
        break;
    }
    return false;
}

} // namespace

/// The canvas is OpenGL's if there is a `gl`. A bitmap is otherwise the window's own surface, so that nothing is
/// copied, or, where that is slow or missing, `frame`, shown through a texture of SDL's `renderer`.
struct Window::Parts {
    Video video;
    Handle<SDL_Window> window{nullptr, SDL_DestroyWindow};
    Handle<void> context{nullptr, SDL_GL_DeleteContext};
    std::unique_ptr<GlRenderer> gl;
    Handle<SDL_Renderer> renderer{nullptr, SDL_DestroyRenderer};
    Handle<SDL_Texture> texture{nullptr, SDL_DestroyTexture};
    bool in_step = false; ///< Presenting waits for the display.
    Bitmap frame;
    Vec2 density{1, 1}; ///< Pixels to one of the units that the pointer comes in.
    Vec2 pixels{1, 1};
    std::vector<SDL_FingerID> finger_ids;
    bool fullscreen = false;
    Clock::time_point last_frame = Clock::now();

    void open(int width, int height, Uint32 flags = 0) {
        window.reset(SDL_CreateWindow("Throng", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN | flags));
        if (!window) {
            throw Error(std::string("cannot open a window: ") + SDL_GetError());
        }
    }

    /// Returns whether it got a context. SDL_GetError says why not.
    bool open_context(int width, int height) {
        for (const auto& [attribute, value] : {std::pair<SDL_GLattr, int>{SDL_GL_CONTEXT_MAJOR_VERSION, 3},
                                               {SDL_GL_CONTEXT_MINOR_VERSION, 3},
                                               {SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE},
                                               {SDL_GL_RED_SIZE, 8},
                                               {SDL_GL_GREEN_SIZE, 8},
                                               {SDL_GL_BLUE_SIZE, 8},
                                               {SDL_GL_DEPTH_SIZE, 0}}) {
            SDL_GL_SetAttribute(attribute, value);
        }
        try {
            open(width, height, SDL_WINDOW_OPENGL);
            context.reset(SDL_GL_CreateContext(window.get()));
        } catch (const Error&) {
            context.reset();
        }
        return context != nullptr;
    }

    void start_gl() {
        gl = std::make_unique<GlRenderer>(SDL_GL_GetProcAddress);
        in_step = SDL_GL_SetSwapInterval(1) == 0;
    }

    void open_gl(int width, int height) {
        try {
            if (!open_context(width, height)) {
                throw Error(std::string("there is no OpenGL 3.3 on this display (") + SDL_GetError() + ")");
            }
            start_gl();
        } catch (const Error& error) {
            throw Error(std::string("cannot use --renderer gl: ") + error.what() +
                        ". --renderer bitmap needs no OpenGL");
        }
    }

    void open_best(int width, int height) {
        const bool has_context = open_context(width, height);
        const bool imitated = has_context && GlRenderer::is_software(SDL_GL_GetProcAddress);
        if (has_context && !imitated) {
            try {
                start_gl();
                return;
            } catch (const Error& error) {
                std::fprintf(stderr, "warning: %s. Drawing without the graphics card\n", error.what());
            }
        }
        context.reset();
        SDL_GL_ResetAttributes();
        open_bitmap(width, height, imitated);
    }

    /// `imitated` saves finding that out again.
    void open_bitmap(int width, int height, bool imitated) {
        const std::string_view driver = Video::driver();
        const bool has_surfaces = (driver == "x11" || driver == "dummy" || driver == "offscreen") &&
                                  game::environment("SDL_RENDER_DRIVER").empty();
        if (!has_surfaces || !imitated) {
            open(width, height);
            renderer.reset(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC));
        }
        if (has_surfaces && (!renderer || is_imitation(renderer.get()))) {
            renderer.reset();
            SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
            open(width, height);
            if (own_surface().origin == nullptr) { // a display of another depth
                open(width, height);
                renderer.reset(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_SOFTWARE));
            }
        }
        in_step = renderer != nullptr;
    }

    Canvas gl_frame() const {
        int width = 1;
        int height = 1;
        SDL_GL_GetDrawableSize(window.get(), &width, &height);
        return gl->canvas(std::max(width, 1), std::max(height, 1));
    }

    Canvas own_surface() const {
        const SDL_Surface* surface = SDL_GetWindowSurface(window.get());
        if (surface == nullptr || surface->format->BytesPerPixel != 4 || surface->format->Rmask != 0xff0000) {
            return {};
        }
        return {static_cast<Pixel*>(surface->pixels), surface->pitch / 4, {0, 0, surface->w, surface->h}};
    }

    Canvas texture_frame() {
        int width = 1;
        int height = 1;
        SDL_GetRendererOutputSize(renderer.get(), &width, &height);
        if (width != frame.width() || height != frame.height()) {
            frame = Bitmap(width, height);
            texture.reset(
                SDL_CreateTexture(renderer.get(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, width, height));
        }
        return frame.canvas();
    }
};

Window::Window(int width, int height, Renderer renderer) : parts_(std::make_unique<Parts>()) {
    Parts& parts = *parts_;
    suit_display(width, height);
    if (renderer == Renderer::gl) {
        parts.open_gl(width, height);
    } else if (renderer == Renderer::bitmap) {
        parts.open_bitmap(width, height, false);
    } else {
        parts.open_best(width, height);
    }
    SDL_SetWindowMinimumSize(parts.window.get(), static_cast<int>(Ui::least_size.x),
                             static_cast<int>(Ui::least_size.y));
    SDL_ShowWindow(parts.window.get());
    SDL_StopTextInput();
}

Window::~Window() = default;

Renderer Window::renderer() const {
    return parts_->gl ? Renderer::gl : Renderer::bitmap;
}

const Input& Window::poll() {
    input_.keys.clear();
    input_.strokes.clear();
    input_.typed.clear();
    input_.dropped.clear();
    input_.wheel = 0;
    input_.quit = false;
    SDL_Event event;
    while (SDL_PollEvent(&event) != 0 && !apply(event, parts_->density, input_)) {
        if (event.type == SDL_FINGERDOWN || event.type == SDL_FINGERMOTION || event.type == SDL_FINGERUP) {
            follow_finger(event.tfinger, parts_->pixels, parts_->finger_ids, input_.fingers);
        }
    }
    input_.hidden = (SDL_GetWindowFlags(parts_->window.get()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
    input_.shift = (SDL_GetModState() & KMOD_SHIFT) != 0;
    const Uint8* held = SDL_GetKeyboardState(nullptr);
    input_.arrows =
        Vec2(held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT], held[SDL_SCANCODE_DOWN] - held[SDL_SCANCODE_UP]);
    return input_;
}

Canvas Window::canvas() {
    const Canvas canvas = parts_->gl         ? parts_->gl_frame()
                          : parts_->renderer ? parts_->texture_frame()
                                             : parts_->own_surface();
    if (canvas.origin == nullptr && !parts_->gl) {
        throw Error(std::string("cannot draw in the window: ") + SDL_GetError());
    }
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(parts_->window.get(), &width, &height);
    parts_->pixels = Vec2(canvas.clip.right, canvas.clip.bottom);
    parts_->density = parts_->pixels / Vec2(std::max(width, 1), std::max(height, 1));
    input_.density = parts_->density.x;
    return canvas;
}

Bitmap Window::picture() {
    if (parts_->gl) {
        return parts_->gl->picture();
    }
    const Canvas drawn = canvas();
    Bitmap picture(drawn.clip.right, drawn.clip.bottom);
    for (int y = 0; y < picture.height(); ++y) {
        std::copy_n(drawn.row(y), picture.width(), picture.canvas().row(y));
    }
    return picture;
}

void Window::present() {
    Parts& parts = *parts_;
    if (parts.gl) {
        SDL_GL_SwapWindow(parts.window.get());
        return;
    }
    if (!parts.renderer) {
        SDL_UpdateWindowSurface(parts.window.get());
        return;
    }
    SDL_UpdateTexture(parts.texture.get(), nullptr, parts.frame.row(0), parts.frame.width() * 4);
    SDL_RenderCopy(parts.renderer.get(), parts.texture.get(), nullptr, nullptr);
    SDL_RenderPresent(parts.renderer.get());
}

double Window::await_frame() {
    Parts& parts = *parts_;
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(parts.window.get()), &mode);
    // Presenting may wait for the display, but not while the window is hidden.
    const double period = (parts.in_step ? 0.75 : 1.) / std::max(mode.refresh_rate, 60);
    std::this_thread::sleep_until(parts.last_frame + std::chrono::duration<double>(period));
    const Clock::time_point before = std::exchange(parts.last_frame, Clock::now());
    return std::chrono::duration<double>(parts.last_frame - before).count();
}

void Window::set_fullscreen(bool fullscreen) {
    if (fullscreen != parts_->fullscreen) {
        parts_->fullscreen = fullscreen;
        SDL_SetWindowFullscreen(parts_->window.get(), fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

void Window::grant(const Wishes& wishes) {
    const bool typing = SDL_EventState(SDL_TEXTINPUT, SDL_QUERY) == SDL_ENABLE;
    if (wishes.typing) {
        const glm::vec<2, int> low(wishes.typing->min / parts_->density);
        const glm::vec<2, int> high(wishes.typing->max / parts_->density);
        SDL_Rect field{low.x, low.y, high.x - low.x, high.y - low.y};
        SDL_SetTextInputRect(&field);
    }
    if (wishes.typing.has_value() != typing) {
        typing ? SDL_StopTextInput() : SDL_StartTextInput();
    }
    wishes.awake ? SDL_DisableScreenSaver() : SDL_EnableScreenSaver();
}

} // namespace throng::view
