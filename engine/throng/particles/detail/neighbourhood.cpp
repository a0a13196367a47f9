#include <throng/particles/detail/neighbourhood.hpp>

#include <throng/components/team.hpp>
#include <throng/core/error.hpp>
#include <throng/core/limits.hpp>
#include <throng/core/workers.hpp>
#include <throng/particles/batch.hpp>

#include <cstring>

namespace throng::detail {
namespace {

static_assert(Team::count == Neighbourhood::no_team && limits::emitters <= UINT16_MAX);

std::string no_such_team(int team) {
    return "teams are numbered from 0 to " + std::to_string(Team::count - 1) + ", so there is none of " +
           std::to_string(team);
}

/// Returns whether that changed anything.
bool copy_if_other(void* to, const void* from, std::size_t bytes) {
    const bool differs = std::memcmp(to, from, bytes) != 0;
    if (differs) {
        std::memcpy(to, from, bytes);
    }
    return differs;
}

void find_sides(const Rows& page, std::uint8_t* __restrict sides) {
    const std::size_t count = page.size();
    if (const Team* const teams = page.column<const Team>().data()) {
        std::uint32_t all = 0;
        for (std::size_t row = 0; row < count; ++row) {
            all |= static_cast<std::uint32_t>(teams[row].value);
            sides[row] = static_cast<std::uint8_t>(teams[row].value);
        }
        for (std::size_t row = 0; all >= Team::count && row < count; ++row) {
            Neighbourhood::sides_of_team(teams[row].value);
        }
    } else {
        std::fill_n(sides, count, Neighbourhood::no_team);
    }
    const Fate* const fates = page.column<const Fate>().data();
    const Position* const positions = page.column<const Position>().data();
    for (std::size_t row = 0; row < count; ++row) {
        const float zero_if_finite = positions[row].value.x * 0 + positions[row].value.y * 0;
        const int there = static_cast<int>(fates[row].value == Fate::alive) & static_cast<int>(zero_if_finite == 0);
        sides[row] |= there != 0 ? 0 : Neighbourhood::gone;
    }
}

} // namespace

bool Neighbourhood::copy_page(const Rows& page, std::size_t first) {
    const std::size_t count = page.size();
    for (Copy& copy : std::span(copies_).first(copies_used_)) {
        const Column* const column = page.table().find(*copy.type);
        if (column != nullptr) {
            std::memcpy(copy.values.data() + first * copy.type->size, column->read(page.first()),
                        count * copy.type->size);
        }
        if (column != nullptr && column->held != nullptr) {
            std::memcpy(&copy.held[first], column->held + page.first(), count);
        } else {
            std::memset(&copy.held[first], column != nullptr ? 1 : 0, count);
        }
    }
    Entity* const entities = &entities_[first];
    const std::uint32_t* const indices = &page.table().slots()[page.first()];
    const Storage::Slot* const slots = page.storage().slots().data();
    for (std::size_t row = 0; row < count; ++row) {
        entities[row] = {indices[row], static_cast<std::uint32_t>(slots[indices[row]].generation)};
    }
    std::fill_n(&groups_[first], count, static_cast<std::uint16_t>(page.table().group()));
    if (const std::span<const Body> bodies = page.column<const Body>(); !bodies.empty()) {
        std::transform(bodies.begin(), bodies.end(), &radii_[first], [](const Body& body) { return body.radius; });
    } else {
        std::fill_n(&radii_[first], count, 0.F);
    }
    std::array<std::uint8_t, page_size> sides;
    find_sides(page, sides.data());
    const bool moved = copy_if_other(&positions_[first], page.column<const Position>().data(), count * sizeof(Vec2));
    return copy_if_other(&sides_[first], sides.data(), count) || moved;
}

void Neighbourhood::freeze(const Storage& storage, const Pages& pages, Types types, Workers& workers) {
    storage_ = &storage;
    table_starts_.resize(storage.table_count());
    page_starts_.clear();
    std::uint32_t total = 0;
    for (const Rows& page : pages) {
        if (page.first() == 0) {
            table_starts_[storage.slot(page.entity(0)).table] = total;
        }
        page_starts_.push_back(total);
        total += static_cast<std::uint32_t>(page.size());
    }
    const bool was_built = std::exchange(built_, false) && total == positions_.size();
    positions_.resize(total);
    radii_.resize(total);
    sides_.resize(total);
    groups_.resize(total);
    entities_.resize(total);
    copies_used_ = types.size();
    copies_.resize(std::max(copies_.size(), copies_used_));
    for (std::size_t index = 0; index < copies_used_; ++index) {
        Copy& copy = copies_[index];
        copy.type = types[index];
        copy.values.resize(std::max(copy.values.size(), total * copy.type->size));
        copy.held.resize(total);
        copy.held_by_all = !copy.type->transient && std::all_of(pages.begin(), pages.end(), [&](const Rows& page) {
            return page.table().find(*copy.type) != nullptr;
        });
    }
    changed_.resize(pages.size());
    workers.each(pages.size(), [&](std::size_t page, std::size_t /*worker*/) {
        changed_[page] = copy_page(pages[page], page_starts_[page]) ? 1 : 0;
    });
    if (!was_built || std::find(changed_.begin(), changed_.end(), 1) != changed_.end()) {
        grids_.build(positions_, sides_, workers);
    }
    built_ = true;
}

const Neighbourhood::Copy& Neighbourhood::copy_of(const ComponentType& type) const {
    for (const Copy& copy : std::span(copies_).first(copies_used_)) {
        if (copy.type == &type) {
            return copy;
        }
    }
    throw Error("a pass asked for its neighbours' '" + std::string(type.name) + "' without declaring that it does");
}

std::uint32_t Neighbourhood::number_of(const Rows& rows) const {
    const std::size_t table = rows.size() > 0 ? rows.storage().slot(rows.entity(0)).table : 0;
    if (!built_ || table >= table_starts_.size() ||
        table_starts_[table] + rows.first() + rows.size() > positions_.size()) {
        throw Error("a pass asked for neighbours without declaring that it does");
    }
    return table_starts_[table] + static_cast<std::uint32_t>(rows.first());
}

std::uint32_t Neighbourhood::number_of(Entity entity) const {
    if (!storage_->alive(entity) || storage_->table_of(entity).group() == no_group) {
        return SideGrids::nobody;
    }
    const Storage::Slot slot = storage_->slot(entity);
    const std::uint32_t number = table_starts_[slot.table] + static_cast<std::uint32_t>(slot.row);
    return sides_[number] < gone ? number : SideGrids::nobody;
}

std::uint64_t Neighbourhood::sides_of_team(int team) {
    if (team < 0 || team >= Team::count) {
        throw Error(no_such_team(team));
    }
    return std::uint64_t{1} << static_cast<unsigned>(team);
}

void Neighbourhood::refuse_teamless() {
    throw Error("a particle with no Team has neither allies nor enemies: give it one with SetTeam, or take "
                "`With<Team>` to leave it out");
}

void Scout::look_ahead(const SideGrids::Search& search) {
    const bool paid = search.sides == sides_ && search.self - first_ <= count_ + 1 && 2 * used_ > count_;
    count_ = std::min(paid ? std::min<std::uint32_t>(4 * count_, SideGrids::most_at_once) : 1, end_ - search.self);
    first_ = search.self;
    used_ = 0;
    radius_ = search.radius;
    sides_ = search.sides;
    all_->grids().nearest(all_->positions().subspan(first_, count_), search, found_.data());
}

} // namespace throng::detail
