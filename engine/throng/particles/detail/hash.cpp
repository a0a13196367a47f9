// The hash of a simulation.
#include <throng/particles/detail/hashing.hpp>
#include <throng/particles/detail/set_up.hpp>

namespace throng {

std::uint64_t detail::hash_rows(const Renumbering& renumbering, const Column& column, std::size_t first,
                                std::size_t count) {
    const ComponentType& type = *column.type;
    if (!is_hashed(type)) {
        return 0;
    }
    Hasher hasher;
    hasher.add(hashed_name(type));
    if (renumbering.add(hasher, type, column.at(first))) {
        for (std::size_t row = first + 1; row < first + count; ++row) {
            renumbering.add(hasher, type, column.at(row));
        }
        return hasher.result();
    }
    for (const Leaf& leaf : leaves_of(type, column.at(first))) {
        const bool plain = leaf.is_plain();
        for (std::size_t row = first; row < first + count; ++row) {
            const std::byte* member = static_cast<const std::byte*>(column.read(row)) + leaf.offset;
            if (plain && leaf.names.empty()) {
                hasher.add_bytes(member, leaf.type->size);
            } else if (plain) {
                renumbering.add(hasher, leaf, member);
            } else {
                hasher.add(meta::write(*leaf.type, member));
            }
        }
    }
    return hasher.result();
}

std::uint64_t detail::hash_free_handles(const Storage& storage) {
    Hasher hasher;
    hasher.add(storage.slots().size());
    for (const std::uint32_t index : storage.free_slots()) {
        hasher.add(std::uint64_t{index} << 32U | static_cast<std::uint32_t>(storage.slots()[index].generation));
    }
    return hasher.result();
}

std::uint64_t detail::digest_of(const Value& value) {
    Hasher hasher;
    hasher.add(value);
    return hasher.result();
}

std::uint64_t Simulation::hash() const {
    detail::Hasher hasher;
    hasher.add(detail::progress_of(*state_));
    hasher.add(detail::SetUp::outline_of(*state_));
    hasher.add(hash_free_handles(world().storage()));
    const detail::Renumbering renumbering(*state_);
    world().for_tables([&](const Rows& rows) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            hasher.add(std::uint64_t{rows.entity(row).index} << 32U | rows.entity(row).generation);
        }
        // A sum, since the order of a table's columns is no part of the state.
        std::uint64_t columns = 0;
        for (const detail::Column& column : rows.table().columns()) {
            columns += hash_rows(renumbering, column, 0, rows.size());
        }
        hasher.add(columns);
    });
    std::uint64_t resources = 0;
    for (const detail::Parcel& resource : world().storage().resources) {
        resources += hash_rows(renumbering, {&resource.type(), static_cast<std::byte*>(resource.data())}, 0, 1);
    }
    hasher.add(resources);
    return hasher.result();
}

} // namespace throng
