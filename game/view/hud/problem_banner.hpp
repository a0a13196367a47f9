#pragma once

#include <game/view/ui/ui.hpp>

#include <throng/core/error.hpp>

namespace throng::view {

/// Fills the screen with all of them. Returns whether the player has closed it.
bool problem_page(Ui& ui, std::span<const Diagnostic> problems);

/// Along the top of `room`: the first few problems, each with its place, its cause and its line of the file, and under
/// them the `footer`. Returns the box that it took, which has no height if there are none.
Box problem_banner(Ui& ui, const Box& room, std::span<const Diagnostic> problems, std::string_view footer);

} // namespace throng::view
