#include "reports.hpp"

#include <throng/components/particle.hpp>
#include <throng/components/wayfinding.hpp>

#include <algorithm>
#include <cstring>

namespace throng::web {
namespace {

static_assert(limits::emitters <= std::uint64_t{1} << (53 - Id::birth_bits), "a double holds any id exactly");

std::vector<Rows> tables_by_emitter(const Simulation& simulation) {
    const auto emitter_of = [](const Rows& rows) { return rows.column<const Id>().front().emitter(); };
    std::vector<Rows> tables;
    simulation.world().each_table([&](const Rows& rows) {
        if (!rows.column<const Id>().empty()) {
            tables.push_back(rows);
        }
    });
    std::stable_sort(tables.begin(), tables.end(),
                     [&](const Rows& a, const Rows& b) { return emitter_of(a) < emitter_of(b); });
    return tables;
}

/// `value_of` each particle's component, or `otherwise` for one that has none.
template <class Component, class Result, class Read>
void gather(const Simulation& simulation, std::string& bytes, Result otherwise, const Read& value_of) {
    for (const Rows& rows : tables_by_emitter(simulation)) {
        const std::span<const Component> components = rows.column<const Component>();
        const std::size_t start = bytes.size();
        bytes.resize(start + rows.size() * sizeof(Result));
        char* const to = bytes.data() + start;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const Result value = components.empty() ? otherwise : Result(std::invoke(value_of, components[row]));
            std::memcpy(to + row * sizeof value, &value, sizeof value);
        }
    }
}

} // namespace

void gather_column(const Simulation& simulation, std::string_view name, std::string& bytes) {
    if (name == "id") {
        gather<Id>(simulation, bytes, 0.0, &Id::value);
    } else if (name == "emitter") {
        gather<Id>(simulation, bytes, std::uint32_t{0}, &Id::emitter);
    } else if (name == "position") {
        gather<Position>(simulation, bytes, Vec2{0, 0}, &Position::value);
    } else if (name == "velocity") {
        gather<Velocity>(simulation, bytes, Vec2{0, 0}, &Velocity::value);
    } else if (name == "angle") {
        gather<Heading>(simulation, bytes, 0.F, &Heading::degrees);
    } else if (name == "radius") {
        gather<Body>(simulation, bytes, 0.F, &Body::radius);
    } else if (name == "height") {
        gather<Height>(simulation, bytes, 0.F, &Height::value);
    } else if (name == "age") {
        gather<Age>(simulation, bytes, 0.F, &Age::seconds);
    } else if (name == "scale") {
        gather<Scale>(simulation, bytes, 1.F, &Scale::value);
    } else if (name == "colour") {
        gather<Tint>(simulation, bytes, Colour{}, &Tint::value);
    } else if (name == "sprite") {
        gather<Image>(simulation, bytes, std::int32_t{-1}, &Image::sprite);
    } else if (name == "resting") {
        gather<Plight>(simulation, bytes, false, &Plight::resting);
    } else if (name == "stranded") {
        gather<Plight>(simulation, bytes, false, &Plight::stranded);
    } else if (name == "breaking") {
        gather<Plight>(simulation, bytes, false, &Plight::breaking);
    } else {
        throw Error("there is no column " + std::string(name));
    }
}

} // namespace throng::web
