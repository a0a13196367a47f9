#include <throng/scene/detail/tracing.hpp>

#include <throng/core/detail/spelling.hpp>

namespace throng::detail {

Tracing::Tracing(Drawing drawing) : drawing_(std::move(drawing)) {
    for (std::size_t index = 0; index < drawing_.lines.size(); ++index) {
        const DrawnLine& line = drawing_.lines[index];
        by_name_.emplace(line.name, index);
        by_folded_name_.emplace(folded(line.name), index);
        by_folded_name_.emplace(folded(line.label), index);
    }
}

std::size_t Tracing::points() const {
    std::size_t count = 0;
    for (const DrawnLine& line : drawing_.lines) {
        count += line.points.size();
    }
    return count;
}

const DrawnLine& Tracing::line(const std::string& name, const Location& asked) const {
    if (const auto exact = by_name_.find(name); exact != by_name_.end()) {
        return drawing_.lines[exact->second];
    }
    if (const auto alike = by_folded_name_.find(folded(name)); alike != by_folded_name_.end()) {
        return drawing_.lines[alike->second];
    }
    std::vector<std::string_view> names;
    names.reserve(by_name_.size());
    for (const auto& each : by_name_) {
        names.push_back(each.first);
    }
    throw InputError(asked, "there is no line called " + in_quotes(name) + suggestion(name, names));
}

} // namespace throng::detail
