#include <throng/spatial/pages.hpp>

#include <throng/core/error.hpp>
#include <throng/core/workers.hpp>

namespace throng::detail {

const PageDirectory::Listing& PageDirectory::listing_of(const ComponentType& type) const {
    for (std::size_t i = 0; i < used_; ++i) {
        if (listings_[i].type == &type) {
            return listings_[i];
        }
    }
    throw Error("a pass asked for '" + std::string(type.name) + "' without declaring that it reads or writes it");
}

void PageDirectory::open_for_writing(const Listing& listing) const {
    const auto number = static_cast<std::size_t>(&listing - listings_.data());
    const std::uint64_t bit = number < 64 ? std::uint64_t{1} << number : 0;
    if ((opened_.load(std::memory_order_relaxed) & bit) != 0 || (opened_.fetch_or(bit) & bit) != 0) {
        return;
    }
    for (const Rows& page : *pages_) {
        if (const Column* column = page.table().stamp_count() > 0 ? page.table().find(*listing.type) : nullptr) {
            column->touch(page.first(), page.size());
        }
    }
}

void PageDirectory::list(Types types, const Pages& pages, Workers& workers) {
    pages_ = &pages;
    opened_ = 0;
    used_ = types.size();
    listings_.resize(std::max(listings_.size(), used_));
    const std::span<Listing> added = std::span(listings_).first(used_);
    for (std::size_t i = 0; i < types.size(); ++i) {
        added[i].type = types[i];
        added[i].pages.resize(pages.size());
        added[i].held.resize(types[i]->transient ? pages.size() : 0);
    }
    // Page by page, since each may have a table of its own, far from the last.
    workers.each_of_many(pages.size(), 256, [&](std::size_t page) {
        for (Listing& listing : added) {
            const Column* column = pages[page].table().find(*listing.type);
            listing.pages[page] = column != nullptr ? const_cast<void*>(column->read(pages[page].first())) : nullptr;
            if (listing.type->transient) {
                listing.held[page] = column != nullptr ? column->held + pages[page].first() : nullptr;
            }
        }
    });
}

std::optional<std::uint32_t> PageDirectory::shared_start(std::span<const std::uint32_t> places) const {
    const auto shares_a_table = [this](std::size_t first, std::size_t last) {
        return &(*pages_)[first].table() == &(*pages_)[last].table();
    };
    if (places.empty() || shares_a_table(0, pages_->size() - 1)) {
        return 0;
    }
    // Tables are listed one after another, so the two ends tell. Mixed crowds mostly show in the first and last place.
    if (!shares_a_table(page_of(places.front() & ~spare_bit), page_of(places.back() & ~spare_bit))) {
        return std::nullopt;
    }
    std::int32_t lowest = INT32_MAX;
    std::int32_t highest = 0;
    for (const std::uint32_t place : places) {
        lowest = std::min(lowest, static_cast<std::int32_t>(place & ~spare_bit));
        highest = std::max(highest, static_cast<std::int32_t>(place & ~spare_bit));
    }
    return shares_a_table(page_of(lowest), page_of(highest)) ? std::optional<std::uint32_t>(lowest) : std::nullopt;
}

void list_pages(const Storage& storage, Pages& pages) {
    pages.clear();
    for (std::size_t number = 0; number < storage.table_count(); ++number) {
        const Table& table = storage.table(number);
        for (std::size_t first = 0; table.group() != no_group && first < table.size(); first += page_size) {
            pages.emplace_back(storage, table, first, std::min(page_size, table.size() - first));
        }
    }
}

} // namespace throng::detail
