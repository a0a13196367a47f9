#include <throng/scene/detail/tracing.hpp>

#include <throng/core/spelling.hpp>

namespace throng::detail {

Tracing::Tracing(Drawing drawing) : drawing_(std::move(drawing)) {
    for (const DrawnLine* line : drawing_.all_lines()) {
        points_ += line->points.size();
        if (!line->doubt.empty()) {
            continue;
        }
        by_name_.emplace(line->name, line);
        by_folded_name_.emplace(folded(line->name), line);
        by_folded_name_.emplace(folded(line->label), line);
    }
}

const DrawnLine* Tracing::line_called(const std::string& name) const {
    const auto near = by_folded_name_.find(folded(name));
    return by_name_.contains(name) ? by_name_.at(name) : near != by_folded_name_.end() ? near->second : nullptr;
}

const DrawnLine& Tracing::line_for(const PathEntry& entry) const {
    const std::string& name = entry.line.empty() ? entry.name : entry.line;
    if (const DrawnLine* const line = entry.layer.empty() ? line_called(name) : nullptr) {
        line->expect_sound();
        std::vector<const DrawnLine*> namesakes =
            drawing_.pages.empty() ? std::vector<const DrawnLine*>() : drawing_.all_lines();
        std::erase_if(namesakes, [&](const DrawnLine* other) { return !same_word(other->label, name); });
        if (!namesakes.empty() && namesakes.front()->page != namesakes.back()->page) {
            ask_for_choice(entry.location, "several levels have a line of this name", namesakes);
        }
        return *line;
    }
    const auto asked = [](const std::string& word) { return std::span(&word, word.empty() ? 0 : 1); };
    if (entry.line.empty() && entry.layer.empty() && drawing_.lines.size() == 1) {
        return drawing_.lines.front();
    }
    const std::vector<const DrawnLine*> lines =
        drawing_.choose(asked(entry.layer.empty() ? name : entry.line), asked(entry.layer), entry.location);
    for (const std::string DrawnLine::*const word : {&DrawnLine::name, &DrawnLine::label}) {
        for (const DrawnLine* line : lines) {
            if (same_word(line->*word, name)) {
                return *line;
            }
        }
    }
    if (lines.size() != 1) {
        ask_for_choice(entry.location, "a path takes one line, and several answer", lines);
    }
    return *lines.front();
}

} // namespace throng::detail
