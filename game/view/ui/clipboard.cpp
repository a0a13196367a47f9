#include <game/view/ui/clipboard.hpp>

#include <SDL.h>

#include <memory>

namespace throng::view {

void Clipboard::put(const std::string& text) {
    kept_ = SDL_SetClipboardText(text.c_str()) == 0 ? "" : text;
}

std::string Clipboard::text() const {
    const std::unique_ptr<char, void (*)(void*)> held(SDL_GetClipboardText(), SDL_free);
    return kept_.empty() && held ? held.get() : kept_;
}

} // namespace throng::view
