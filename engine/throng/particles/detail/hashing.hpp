// What the hash, and the search for differences, see of a simulation.
#pragma once

#include <throng/core/described.hpp>
#include <throng/ecs/storage/layout.hpp>
#include <throng/particles/detail/state.hpp>

#include <cstring>

namespace throng::detail {

class Hasher {
public:
    std::uint64_t result() const { return Random(state_).bits(); }

    void add(std::uint64_t word) {
        constexpr std::uint64_t odd = 0x9fb21c651e98df25;
        state_ = (state_ ^ word) * odd;
        state_ ^= state_ >> 29U;
    }

    void add_bytes(const void* data, std::size_t size) {
        for (std::size_t done = 0; done < size; done += sizeof(std::uint64_t)) {
            std::uint64_t word = 0;
            std::memcpy(&word, static_cast<const std::byte*>(data) + done, std::min(sizeof word, size - done));
            add(word);
        }
    }

    void add(std::string_view text) {
        add(text.size());
        add_bytes(text.data(), text.size());
    }

    void add(const Value& value) {
        add(static_cast<std::uint64_t>(value.kind) * 2 + (value.boolean ? 1 : 0));
        add_bytes(&value.number, sizeof value.number);
        add(value.text);
        add(value.items.size());
        for (const Value& item : value.items) {
            add(item);
        }
        for (const Value::Member& member : value.members) {
            add(member.key);
            add(member.value);
        }
    }

private:
    std::uint64_t state_ = 0;
};

/// Stands in for the numbers that depend on the order in which things were written or first used.
class Renumbering {
public:
    explicit Renumbering(const SimulationState& state) : state_(state) {
        for (const Sprite& sprite : state.names.sprites) {
            Hasher hasher;
            hasher.add(std::string_view(sprite.name).substr(sprite.name.rfind('/') + 1));
            hasher.add(static_cast<std::uint64_t>(sprite.frames) * 2 + (sprite.additive ? 1 : 0));
            sprites_.push_back(hasher.result());
        }
        std::map<std::string_view, std::span<std::uint32_t>> by_name;
        std::size_t count = 0;
        for (const PathRef& path : state.paths.all()) {
            count += path->waylines().size();
        }
        waylines_.resize(count);
        std::span<std::uint32_t> rest = waylines_;
        for (const PathRef& path : state.paths.all()) {
            by_name[path->name()] = rest.first(path->waylines().size());
            rest = rest.subspan(path->waylines().size());
        }
        std::uint32_t next = 0;
        for (const auto& [name, numbers] : by_name) {
            std::generate(numbers.begin(), numbers.end(), [&] { return next++; });
        }
    }

    /// Returns false, and adds nothing, for a component that is hashed by its fields.
    bool add(Hasher& hasher, const ComponentType& type, const void* component) const {
        if (&type == &component_type<Fate>()) {
            hasher.add(state_.names.causes[meta::as<Fate>(component).value]);
        } else if (&type == &component_type<Image>()) {
            hasher.add(looked_up<std::uint64_t>(sprites_, meta::as<Image>(component).sprite));
        } else if (&type == &component_type<Id>()) {
            const Id id = meta::as<Id>(component);
            hasher.add(looked_up<std::uint32_t>(state_.emitters.ranks(), id.emitter()) << Id::birth_bits | id.birth());
        } else {
            return false;
        }
        return true;
    }

    void add(Hasher& hasher, const Leaf& leaf, const void* member) const {
        const bool counts = leaf.type == &meta::field_type<std::uint32_t>();
        if (counts && (leaf.names == "emitter" || leaf.names == "wayline")) {
            hasher.add(looked_up<std::uint32_t>(leaf.names == "emitter" ? state_.emitters.ranks() : waylines_,
                                                meta::as<std::uint32_t>(member)));
        } else {
            hasher.add_bytes(member, leaf.type->size);
        }
    }

private:
    template <class T>
    static std::uint64_t looked_up(std::span<const T> table, std::uint32_t number) {
        return number < table.size() ? table[number] : number;
    }

    const SimulationState& state_;
    std::vector<std::uint64_t> sprites_;
    std::vector<std::uint32_t> waylines_;
};

/// Whether the type is part of the state.
inline bool is_hashed(const ComponentType& type) {
    return type.describe != nullptr && !type.transient;
}
/// Its name, without what depends on the order of emitters.
inline std::string_view hashed_name(const ComponentType& type) {
    return type.name.starts_with(MotiveMemory::name) ? MotiveMemory::name : type.name;
}

/// Of at least one row. It is 0 for a type that is not hashed.
std::uint64_t hash_rows(const Renumbering& renumbering, const Column& column, std::size_t first, std::size_t count);
/// Of the handles that entities will be given next.
std::uint64_t hash_free_handles(const Storage& storage);

} // namespace throng::detail
