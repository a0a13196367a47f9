#pragma once

#include <string>

namespace throng::view {

/// The desktop's clipboard. Where there is none, it keeps the text itself.
class Clipboard {
public:
    void put(const std::string& text);
    /// Empty if it holds no text.
    std::string text() const;

private:
    std::string kept_; ///< What the desktop would not take.
};

} // namespace throng::view
