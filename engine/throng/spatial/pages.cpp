#include <throng/spatial/pages.hpp>

#include <throng/core/error.hpp>
#include <throng/core/workers.hpp>

namespace throng::detail {

std::size_t PageDirectory::number_of(const ComponentType& type) const {
    for (std::size_t number = 0; number < asked_for_.size(); ++number) {
        if (listings_[asked_for_[number]].type == &type) {
            return number;
        }
    }
    throw Error("a pass asked for '" + std::string(type.name) + "' without declaring that it reads or writes it");
}

void PageDirectory::open_for_writing(std::size_t number) const {
    const std::uint64_t bit = number < 64 ? std::uint64_t{1} << number : 0;
    if ((opened_.load(std::memory_order_relaxed) & bit) != 0 || (opened_.fetch_or(bit) & bit) != 0) {
        return;
    }
    const ComponentType& type = *listings_[asked_for_[number]].type;
    for (const std::uint32_t index : stamped_) {
        const Rows& page = (*pages_)[index];
        if (const Column* column = awake_.empty() || awake_[index] != 0 ? page.table().find(type) : nullptr) {
            column->touch(page.first(), page.size());
        }
    }
}

void PageDirectory::list(Types types, const Pages& pages, Workers& workers) {
    pages_ = &pages;
    opened_ = 0;
    awake_ = {};
    asked_for_.clear();
    for (const ComponentType* type : types) {
        const auto known = std::find_if(listings_.begin(), listings_.end(),
                                        [type](const Listing& listing) { return listing.type == type; });
        asked_for_.push_back(static_cast<std::size_t>(known - listings_.begin()));
        if (known == listings_.end()) {
            listings_.push_back({type});
            placings_.clear();
        }
    }
    placings_.resize(pages.size());
    for (Listing& listing : listings_) {
        listing.pages.resize(pages.size());
        listing.held.resize(listing.type->transient ? pages.size() : 0);
    }
    stamped_.clear();
    moved_.clear();
    for (std::uint32_t page = 0; page < pages.size(); ++page) {
        const Table& table = pages[page].table();
        if (table.stamp_count() > 0) {
            stamped_.push_back(page);
        }
        if (const std::uint64_t placing = table.placing() + pages[page].first();
            std::exchange(placings_[page], placing) != placing) {
            moved_.push_back(page);
        }
    }
    // Page by page, since each may have a table of its own, far from the last.
    workers.each_of_many(moved_.size(), 256, [&](std::size_t number) {
        const std::size_t page = moved_[number];
        for (Listing& listing : listings_) {
            const Column* column = pages[page].table().find(*listing.type);
            listing.pages[page] = column != nullptr ? const_cast<void*>(column->read(pages[page].first())) : nullptr;
            if (listing.type->transient) {
                listing.held[page] = column != nullptr ? column->held + pages[page].first() : nullptr;
            }
        }
    });
    for (Listing& listing : moved_.empty() ? std::span<Listing>() : listings_) {
        listing.present =
            std::any_of(listing.pages.begin(), listing.pages.end(), [](void* page) { return page != nullptr; });
    }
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
            pages.push_back(rows_of(storage, table, first, std::min(page_size, table.size() - first)));
        }
    }
}

} // namespace throng::detail
