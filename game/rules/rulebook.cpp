#include <game/rules/rulebook.hpp>

#include <game/rules/data_folder.hpp>

#include <throng/particles/registry.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/reading.hpp>
#include <throng/scene/scene.hpp>
#include <throng/script/script.hpp>

namespace throng::game {
namespace {

template <class Kind>
Named<Kind> kinds_of(const Named<Kind>& own, const Registry& registry) {
    Value stock = Value::of_object();
    for (const detail::CatalogueEntry& entry : registry.catalogue()) {
        if (entry.stock && entry.family == Kind::family) {
            stock.set(entry.name, *entry.stock);
        }
    }
    auto kinds = from_value<Named<Kind>>(stock, registry);
    for (const Kind& kind : own) {
        const Kind* same = kinds.find(kind.name);
        (same != nullptr ? kinds[same - kinds.data()] : kinds.emplace_back()) = kind;
    }
    return kinds;
}

} // namespace

void add_rules(Registry& registry) {
    const std::string folder = data_folder();
    registry.add<Script>().add_section<Level>();
    registry.add_stock(CreepKind::family, load_json(folder + "/creeps.json"));
    registry.add_stock(TowerKind::family, load_json(folder + "/towers.json"));
    registry.add_stock(PowerKind::family, load_json(folder + "/powers.json"));
}

std::vector<std::string> stock_kind_files() {
    const std::string folder = data_folder();
    return {folder + "/creeps.json", folder + "/towers.json", folder + "/powers.json"};
}

Rulebook rulebook_of(const Level& level, const Registry& registry) {
    Rulebook rulebook{kinds_of(level.creeps, registry), kinds_of(level.towers, registry),
                      kinds_of(level.powers, registry)};
    if (const auto& offer = level.offer) {
        std::erase_if(rulebook.towers, [&](const TowerKind& kind) {
            return std::find(offer->begin(), offer->end(), kind.name) == offer->end();
        });
    }
    return rulebook;
}

} // namespace throng::game
