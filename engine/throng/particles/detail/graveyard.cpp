#include <throng/particles/detail/graveyard.hpp>

#include <throng/core/error.hpp>
#include <throng/particles/events.hpp>

#include <algorithm>
#include <cstring>

namespace throng::detail {

void Graveyard::clear() {
    for (const Plot& plot : std::span(plots_).first(plots_filled_)) {
        for (const Part& part : std::span(parts_).subspan(plot.first_part, plot.parts)) {
            const std::size_t size = (part.held - part.values) / plot.count;
            for (std::size_t grave = 0; part.destroy != nullptr && grave < plot.count; ++grave) {
                if (bytes_[part.held + grave] != std::byte{0}) {
                    part.destroy(&bytes_[part.values + grave * size]);
                }
            }
        }
    }
    plots_filled_ = 0;
    plots_.clear();
    parts_.clear();
    dead_.clear();
}

std::size_t Graveyard::lay_out() {
    std::size_t bytes = 0;
    for (std::size_t first = 0, end = 0; first < dead_.size(); first = end) {
        const Table& table = storage_->table_of(dead_[first]);
        while (end < dead_.size() && &storage_->table_of(dead_[end]) == &table) {
            ++end;
        }
        const std::size_t count = end - first;
        plots_.push_back({first, count, parts_.size(), table.columns().size()});
        for (const Column& column : table.columns()) {
            const std::size_t size = column.type->size;
            const std::size_t alignment = std::min(size & (0 - size), column_alignment);
            bytes = (bytes + alignment - 1) & (0 - alignment);
            parts_.push_back({column.type, column.type->destroy, bytes, bytes + count * size});
            bytes += count * (size + 1);
        }
    }
    return bytes;
}

void Graveyard::fill(const Plot& plot, const Part& part, const Column& column) {
    const ComponentType& type = *part.type;
    for (std::size_t grave = 0; grave < plot.count; ++grave) {
        const std::size_t row = storage_->slot(dead_[plot.first + grave]).row;
        std::byte* const to = &bytes_[part.values + grave * type.size];
        bool held = column.has(row);
        if (held && type.relocate == nullptr) {
            std::memcpy(to, column.at(row), type.size);
        } else if (held && type.construct != nullptr) {
            type.relocate(to, column.at(row));
            type.construct(column.at(row));
        } else if (held && type.copy != nullptr) {
            type.copy(to, column.at(row));
        } else {
            held = false;
        }
        bytes_[part.held + grave] = static_cast<std::byte>(held);
    }
}

void Graveyard::bury(std::span<const Entity> doomed) {
    clear();
    dead_.assign(doomed.begin(), doomed.end());
    const std::size_t bytes = lay_out();
    // The deaths of a million at once should not hold their memory for the rest of the run.
    constexpr std::size_t most_bytes_held = std::size_t{8} << 20U;
    if (bytes > bytes_.size() || (bytes_.size() > most_bytes_held && bytes < bytes_.size() / 8)) {
        bytes_ = ColumnVector<std::byte>();
        bytes_.resize(bytes + bytes / 2);
    }
    for (const Plot& plot : plots_) {
        const std::span<const Column> columns = storage_->table_of(dead_[plot.first]).columns();
        for (std::size_t index = 0; index < plot.parts; ++index) {
            fill(plot, parts_[plot.first_part + index], columns[index]);
        }
        ++plots_filled_;
    }
}

void Graveyard::copy(const Graveyard& other) {
    clear();
    dead_ = other.dead_;
    plots_ = other.plots_;
    parts_ = other.parts_;
    bytes_.resize(std::max(bytes_.size(), parts_.empty() ? 0 : parts_.back().held + plots_.back().count));
    for (const Plot& plot : std::span(plots_).first(other.plots_filled_)) {
        for (const Part& part : std::span(parts_).subspan(plot.first_part, plot.parts)) {
            std::memcpy(&bytes_[part.values], &other.bytes_[part.values], part.held + plot.count - part.values);
            for (std::size_t grave = 0; part.destroy != nullptr && grave < plot.count; ++grave) {
                const std::size_t at = part.values + grave * part.type->size;
                if (std::byte& held = bytes_[part.held + grave]; held != std::byte{0} && part.type->copy != nullptr) {
                    part.type->copy(&bytes_[at], &other.bytes_[at]);
                } else {
                    held = std::byte{0};
                }
            }
        }
        ++plots_filled_;
    }
}

const void* Graveyard::find(Entity entity, std::uint32_t grave, const ComponentType& type) const {
    if (storage_->alive(entity)) {
        const Column* const column = storage_->table_of(entity).find(type);
        const std::size_t row = storage_->slot(entity).row;
        return column != nullptr && column->has(row) ? column->at(row) : nullptr;
    }
    if (grave >= dead_.size() || dead_[grave] != entity) {
        throw Error("the components of the dead are kept for one step, and these are gone");
    }
    const Plot& plot = *std::partition_point(plots_.begin(), plots_.end(),
                                             [&](const Plot& one) { return one.first + one.count <= grave; });
    for (const Part& part : std::span(parts_).subspan(plot.first_part, plot.parts)) {
        if (part.type == &type && bytes_[part.held + grave - plot.first] != std::byte{0}) {
            return &bytes_[part.values + (grave - plot.first) * type.size];
        }
    }
    return nullptr;
}

const void* Grave::find(Entity entity, const ComponentType& type, bool needed) const {
    const void* const component = graveyard != nullptr ? graveyard->find(entity, number, type) : nullptr;
    if (component == nullptr && needed) {
        throw Error("entity " + std::to_string(entity.index) + "v" + std::to_string(entity.generation) + " had no '" +
                    std::string(type.name) + "' when it was removed");
    }
    return component;
}

} // namespace throng::detail
