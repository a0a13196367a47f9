#include <throng/particles/detail/roster.hpp>

namespace throng::detail {

Emitter& Roster::seat(SimulationState& simulation, std::uint32_t index, EmitterDesign design) {
    std::unique_ptr<Emitter> emitter(new Emitter(simulation, index, std::move(design)));
    if (index == size()) {
        by_index_.emplace_back();
        ranks_.push_back(index);
        ranked_.emplace_back();
    }
    ranked_[ranks_[index]] = emitter.get();
    return *(by_index_[index] = std::move(emitter));
}

Emitter& Roster::add(SimulationState& simulation, EmitterDesign design) {
    if (by_name_.size() == limits::emitters) {
        throw Error("a simulation may have at most " + std::to_string(limits::emitters) + " emitters");
    }
    std::uint32_t index = by_name_.size() < size() ? 0 : size();
    while (index < size() && !by_index_[index]->name().empty()) {
        ++index;
    }
    if (design.name.empty()) {
        design.name = "emitter_" + std::to_string(index + 1);
    }
    if (by_name_.contains(design.name)) {
        throw Error("two emitters are named '" + design.name + "'");
    }
    check_parameters(design.name, field_type<EmitterDesign>(), &design);
    Emitter& emitter = seat(simulation, index, std::move(design));
    by_name_.emplace(emitter.name(), &emitter);
    return emitter;
}

void Roster::remove(SimulationState& simulation, std::uint32_t index) {
    by_name_.erase(by_index_[index]->name());
    seat(simulation, index, {});
    while (size() > 0 && by_index_.back()->name().empty() && ranked_.back() == by_index_.back().get()) {
        by_index_.pop_back();
        ranks_.pop_back();
        ranked_.pop_back();
    }
}

Emitter& Roster::operator[](std::size_t index) const {
    if (index >= size()) {
        throw Error("there is no emitter " + std::to_string(index) + ": there are " + std::to_string(size()));
    }
    return *by_index_[index];
}

Emitter& Roster::named(std::string_view name) const {
    Emitter* emitter = find(name);
    if (emitter == nullptr) {
        throw Error("there is no emitter named '" + std::string(name) + "'");
    }
    return *emitter;
}

Emitter* Roster::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : nullptr;
}

std::vector<Emitter*> Roster::all() const {
    std::vector<Emitter*> present;
    for (const std::unique_ptr<Emitter>& emitter : by_index_) {
        if (!emitter->name().empty()) {
            present.push_back(emitter.get());
        }
    }
    return present;
}

void Roster::revert(SimulationState& simulation, std::span<const std::string> names,
                    std::span<const std::uint32_t> ranks) {
    by_index_.resize(names.size());
    ranked_.resize(names.size());
    ranks_.assign(ranks.begin(), ranks.end());
    by_name_.clear();
    for (std::uint32_t index = 0; index < size(); ++index) {
        if (!by_index_[index] || by_index_[index]->name() != names[index]) {
            seat(simulation, index, {.name = names[index]});
        }
        ranked_[ranks_[index]] = by_index_[index].get();
        if (!names[index].empty()) {
            by_name_.emplace(names[index], by_index_[index].get());
        }
    }
}

void Roster::rank_by_name() {
    std::stable_sort(ranked_.begin(), ranked_.end(),
                     [](const Emitter* a, const Emitter* b) { return a->name() < b->name(); });
    for (std::uint32_t rank = 0; rank < size(); ++rank) {
        ranks_[ranked_[rank]->index()] = rank;
    }
}

} // namespace throng::detail
