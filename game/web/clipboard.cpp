#include <game/view/ui/clipboard.hpp>

#include <emscripten.h>

namespace throng::view {

void Clipboard::put(const std::string& text) {
    kept_ = text;
    EM_ASM({ Module.hands.copy(UTF8ToString($0)); }, text.c_str());
}

/// A page may not read it at will. What the player pastes arrives as typed text.
std::string Clipboard::text() const {
    return kept_;
}

} // namespace throng::view
