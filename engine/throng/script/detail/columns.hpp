// What a script can name of a particle.
#pragma once

#include <throng/ecs/storage/layout.hpp>
#include <throng/script/detail/kernel.hpp>

#include <map>

namespace throng::detail {

/// The values of Image::sprite, by the names that a script knows them by.
using ScriptSprites = std::map<std::string, std::uint16_t>;

/// A number or a vector that a script keeps for each particle. Scripts that use one name share it.
struct OwnColumn {
    std::string name;
    std::size_t width = 1;
    Vec2 start{0, 0};

    /// Throws Error if another script gave the name another width.
    const ComponentType& type_in(Plan& plan) const;
    /// Gives it to the particles.
    void provide(Plan& plan) const;
};

/// Described members by the path that follows `p.`: "health.value", or "position" where a component has only one.
class Columns {
public:
    /// Adjacent slots: one for a number, two for a vector, four for a colour.
    struct Column {
        std::string_view path;
        std::uint32_t first = 0;
        std::size_t width = 1;
        bool writable = true;
    };
    static constexpr std::uint32_t ending_slot = 0;
    static constexpr std::uint32_t failure_slot = 1;
    static constexpr std::uint32_t sprite_slot = 2;

    explicit Columns(Plan& plan);

    /// Throws Error if particles have something else of that name. Adding it again changes nothing.
    void add(const OwnColumn& column);

    /// The slot for how many of a kind are summoned. Throws Error for too many kinds.
    std::uint32_t summons_slot(const std::string& kind);

    const Column* find(const std::string& path) const;
    /// What may follow a path that is empty or ends in a dot.
    std::vector<std::string_view> names_after(const std::string& prefix) const;

    bool has_teams() const { return has_teams_; }
    std::span<const Slot> slots() const { return slots_; }
    const std::vector<OwnColumn>& own() const { return own_; }

private:
    void add_component(const ComponentType& type, const std::string& name);
    void add_member(const std::string& path, const ComponentType& type, const Leaf& leaf);
    /// `slot` is its first part, and the others follow at that stride. A path that is known stays as it is.
    void add_column(const std::string& path, Slot slot, std::size_t width, std::size_t stride, bool writable);

    Plan* plan_;
    std::vector<Slot> slots_;
    std::map<std::string, Column> columns_;
    std::vector<OwnColumn> own_;
    bool has_teams_ = false;
};

/// Tells the engine what a kernel uses. Like any action, it gives the particles the engine's common components. It
/// gives them none of those that belong to some behaviour or to the host, which only those know how to set up.
void declare_uses(const Kernel& kernel, PassOptions options);

} // namespace throng::detail
