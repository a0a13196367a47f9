// The engine's data in the shapes that throng.d.ts declares.
#pragma once

#include <throng/core/value.hpp>
#include <throng/scene/scene.hpp>

namespace throng::web {

Value report_of(const Scene& scene);
Value report_of(const std::vector<Diagnostic>& diagnostics);
Value report_of(const Census& census);
Value report_of(const Paths& paths);
Value report_of(std::span<const Sprite> sprites);
Value report_of(Vec2 point);

/// An object with these members.
Value record_of(std::initializer_list<std::pair<std::string_view, Value>> members);

} // namespace throng::web
