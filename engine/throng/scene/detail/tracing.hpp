#pragma once

#include <throng/scene/drawing.hpp>
#include <throng/scene/scene_file.hpp>

#include <map>

namespace throng::detail {

/// A drawing from which a scene's paths take their lines, each without a search through all of them.
class Tracing {
public:
    explicit Tracing(Drawing drawing);
    Tracing(const Tracing&) = delete;
    Tracing& operator=(const Tracing&) = delete;

    const Drawing& drawing() const { return drawing_; }
    std::size_t points() const { return points_; }
    /// The line that Drawing::choose gives for the entry's name and layer: of several, the one that is called as the
    /// path is, or the first with the label that was asked for. Throws InputError.
    const DrawnLine& line_for(const PathEntry& entry) const;

private:
    /// Null if there is none.
    const DrawnLine* line_called(const std::string& name) const;

    Drawing drawing_;
    std::size_t points_ = 0;
    std::map<std::string, const DrawnLine*> by_name_;
    std::map<std::string, const DrawnLine*> by_folded_name_; ///< Labels too.
};

} // namespace throng::detail
