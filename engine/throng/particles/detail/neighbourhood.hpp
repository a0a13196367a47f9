#pragma once

#include <throng/spatial/pages.hpp>
#include <throng/spatial/side_grids.hpp>

#include <optional>

namespace throng::detail {

/// What a neighbour pass sees of the others: copies from before it, in which each particle has a number.
class Neighbourhood {
public:
    /// The side of those with no Team. The others' is their team.
    static constexpr std::uint8_t no_team = SideGrids::most_sides - 1;
    /// Added to the side of one that has been killed, whom nobody sees.
    static constexpr std::uint8_t gone = 0x80;

    /// One component, by number.
    struct Copy {
        const ComponentType* type = nullptr;
        ColumnVector<std::byte> values;
        std::vector<std::uint8_t> held; ///< 1 for those who have it.
        bool held_by_all = false;
    };

    /// Copies these components, beside those that every search needs. The grids are built again only if someone has
    /// moved, come, gone or changed sides. Throws Error for a Team out of bounds.
    void freeze(const Storage& storage, const Pages& pages, Types types, Workers& workers);

    /// Throws Error for a type that the pass did not declare.
    const Copy& copy_of(const ComponentType& type) const;
    const SideGrids& grids() const { return grids_; }

    /// Of the first of these rows. The others follow.
    std::uint32_t number_of(const Rows& rows) const;
    /// SideGrids::nobody for what is no living particle.
    std::uint32_t number_of(Entity entity) const;

    std::span<const Vec2> positions() const { return positions_; }
    Vec2 position(std::uint32_t number) const { return positions_[number]; }
    float radius(std::uint32_t number) const { return radii_[number]; }
    std::uint8_t side(std::uint32_t number) const { return sides_[number] & (gone - 1U); }
    Entity entity(std::uint32_t number) const { return entities_[number]; }
    std::uint32_t group(std::uint32_t number) const { return groups_[number]; }

    /// The sides of a particle's allies, and of its enemies. Throw Error if it has no team.
    std::uint64_t allies_of(std::uint32_t number) const {
        if (side(number) == no_team) [[unlikely]] {
            refuse_teamless();
        }
        return std::uint64_t{1} << side(number);
    }
    std::uint64_t enemies_of(std::uint32_t number) const {
        return ((std::uint64_t{1} << no_team) - 1) ^ allies_of(number);
    }
    /// Throws Error for a number that no team has.
    static std::uint64_t sides_of_team(int team);

private:
    [[noreturn]] static void refuse_teamless();
    /// Returns whether the grids must be built again.
    bool copy_page(const Rows& page, std::size_t first);

    const Storage* storage_ = nullptr;
    std::vector<std::uint32_t> table_starts_; ///< The first number of each table, and of each page.
    std::vector<std::uint32_t> page_starts_;
    std::vector<std::uint8_t> changed_; ///< For each page.
    std::vector<Vec2> positions_;
    std::vector<float> radii_;
    std::vector<std::uint8_t> sides_;
    std::vector<std::uint16_t> groups_;
    std::vector<Entity> entities_;
    std::vector<Copy> copies_;
    std::size_t copies_used_ = 0;
    SideGrids grids_;
    bool built_ = false;
};

/// Finds the nearest for the rows of one batch. Where row after row asks alike, it searches for many at once, which is
/// several times as fast, and changes no answer.
class Scout {
public:
    /// `end` is the number after the batch's last.
    Scout(const Neighbourhood& all, std::uint32_t end) : all_(&all), end_(end) {}

    std::uint32_t nearest(const SideGrids::Search& search) {
        if (search.self - first_ >= count_) [[unlikely]] {
            look_ahead(search);
        }
        const SideGrids::Closest known = found_[search.self - first_];
        if (search.sides != sides_ || search.at != all_->position(search.self) ||
            (search.radius > radius_ && known.number == SideGrids::nobody)) [[unlikely]] {
            return all_->grids().nearest(search);
        }
        ++used_;
        return known.square <= search.radius * search.radius ? known.number : SideGrids::nobody;
    }

private:
    void look_ahead(const SideGrids::Search& search);

    const Neighbourhood* all_;
    std::uint32_t end_;
    std::uint32_t first_ = 0;
    std::uint32_t count_ = 0;
    std::uint32_t used_ = 0;
    float radius_ = 0;
    std::uint64_t sides_ = 0;
    std::array<SideGrids::Closest, SideGrids::most_at_once> found_;
};

} // namespace throng::detail
