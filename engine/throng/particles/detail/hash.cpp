// The hash of a simulation's state.
#include <throng/core/described.hpp>
#include <throng/ecs/detail/layout.hpp>
#include <throng/particles/detail/state.hpp>

#include <cstring>

namespace throng {
namespace {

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

std::uint64_t hash_column(const detail::SimulationState& state, const detail::Column& column, std::size_t rows) {
    if (column.type->describe == nullptr || column.type->transient) {
        return 0;
    }
    Hasher hasher;
    hasher.add(column.type->name);
    if (column.type == &component_type<detail::Fate>()) {
        // A cause's number depends on when it was first used, and its name does not.
        for (std::size_t row = 0; row < rows; ++row) {
            hasher.add(state.causes[detail::as<detail::Fate>(column.at(row)).value]);
        }
        return hasher.result();
    }
    for (const detail::Leaf& leaf : detail::leaves_of(*column.type, column.at(0))) {
        const bool plain = leaf.is_plain();
        for (std::size_t row = 0; row < rows; ++row) {
            const std::byte* member = static_cast<const std::byte*>(column.at(row)) + leaf.offset;
            if (plain) {
                hasher.add_bytes(member, leaf.type->size);
            } else {
                hasher.add(detail::write(*leaf.type, member));
            }
        }
    }
    return hasher.result();
}

} // namespace

std::uint64_t Simulation::hash() const {
    Hasher hasher;
    hasher.add(detail::save_progress(*state_));
    world().each_table([&](const Rows& rows) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            hasher.add(std::uint64_t{rows.entity(row).index} << 32U | rows.entity(row).generation);
        }
        // A sum, since the order of a table's columns is no part of the state.
        std::uint64_t columns = 0;
        for (const detail::Column& column : rows.table().columns()) {
            columns += hash_column(*state_, column, rows.size());
        }
        hasher.add(columns);
    });
    std::uint64_t resources = 0;
    for (const detail::Parcel& resource : world().storage().resources) {
        resources += hash_column(*state_, {&resource.type(), static_cast<std::byte*>(resource.data())}, 1);
    }
    hasher.add(resources);
    return hasher.result();
}

} // namespace throng
