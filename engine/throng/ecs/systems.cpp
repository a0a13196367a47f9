#include <throng/ecs/systems.hpp>

#include <throng/core/spelling.hpp>

#include <algorithm>

namespace throng {

void detail::System::add_pieces(World& world, const Rows& rows) {
    constexpr std::size_t rows_in_a_piece = 4096;
    for (std::size_t first = 0; first < rows.size(); first += rows_in_a_piece) {
        pieces.push_back({rows.part(first, std::min(rows_in_a_piece, rows.size() - first)), &world});
    }
}

void detail::System::share_out(World& world, Workers* workers, Workers::Job job) const {
    const ShapeLock lock(world.storage());
    if (workers != nullptr) {
        workers->run(pieces.size(), job);
        return;
    }
    for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        job(piece, 0);
    }
}

std::size_t Systems::position(std::string_view name) const {
    for (std::size_t at = 0; at < entries_.size(); ++at) {
        if (entries_[at].name == name) {
            return at;
        }
    }
    std::vector<std::string_view> known(entries_.size());
    std::transform(entries_.begin(), entries_.end(), known.begin(),
                   [](const Entry& entry) -> std::string_view { return entry.name; });
    throw Error("there is no system " + in_quotes(name) + suggestion(name, known));
}

void Systems::insert(std::size_t at, std::string_view name, std::shared_ptr<detail::System> system) {
    if (std::any_of(entries_.begin(), entries_.end(), [&](const Entry& entry) { return entry.name == name; })) {
        throw Error("two systems are named " + in_quotes(name));
    }
    entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(at), {std::string(name), std::move(system)});
    next_ += at < next_ ? 1 : 0;
}

void Systems::remove(std::string_view name) {
    const std::size_t at = position(name);
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(at));
    next_ -= at < next_ ? 1 : 0;
}

void* Systems::address(std::string_view name, const std::type_info& type) {
    void* system = entries_[position(name)].system->address(type);
    if (system == nullptr) {
        throw Error("the system " + in_quotes(name) + " is of another type");
    }
    return system;
}

void Systems::run(World& world, Workers* workers) {
    if (running_) {
        throw Error("cannot run the systems from within one of them");
    }
    const auto finish = [](Systems* self) {
        self->running_ = false;
        self->next_ = 0;
    };
    const std::unique_ptr<Systems, decltype(finish)> at_exit(this);
    running_ = true;
    while (next_ < entries_.size()) {
        if (const Entry& entry = entries_[next_++]; entry.enabled) {
            last_begun_ = entry.name;
            // The copy keeps alive a system that replaces or removes itself.
            std::shared_ptr(entry.system)->run(world, workers);
        }
    }
}

} // namespace throng
