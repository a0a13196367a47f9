#pragma once

#include <throng/core/parameters.hpp>
#include <throng/core/value.hpp>

#include <optional>
#include <string>

namespace throng {

/// One of a scene's `sprites`: how a picture is cut into frames, and how they are shown. Its name serves wherever a
/// stock sprite's does, and hides the stock one of that name. It never touches the simulation.
struct SpriteDesign {
    static constexpr auto family = "sprite";
    static constexpr int most_frames = 256;
    std::string name;
    std::string file;
    std::optional<int> frames;
    std::optional<int> columns;
    std::optional<int> rows;
    int first = 0;
    std::optional<float> frame_rate;
    std::optional<float> size;
    std::optional<float> body;
    std::optional<float> shadow;
    bool upright = false;
    bool pixelated = false;
    Location location;

    /// Wherever they were written.
    bool operator==(const SpriteDesign& other) const;

    void describe(Parameters& p);
    void validate() const;
};

} // namespace throng
