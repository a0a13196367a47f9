#include <throng/particles/registry.hpp>

#include <throng/core/error.hpp>

namespace throng {

Registry& Registry::add_entry(const detail::CatalogueEntry& entry) {
    for (const detail::CatalogueEntry& known : entries_) {
        if (known.family == entry.family && known.name == entry.name) {
            throw Error("the " + std::string(entry.family) + " '" + std::string(entry.name) +
                        "' is registered already");
        }
    }
    entries_.push_back(entry);
    return *this;
}

} // namespace throng
