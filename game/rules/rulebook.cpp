#include <game/rules/rulebook.hpp>

#include <game/rules/abilities.hpp>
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
    auto kinds = from_value<Named<Kind>>(registry.stock(Kind::family), registry);
    for (const Kind& kind : own) {
        const Kind* same = kinds.find(kind.name);
        (same != nullptr ? kinds[same - kinds.data()] : kinds.emplace_back()) = kind;
    }
    return kinds;
}

constexpr std::array<std::string_view, 3> stock_families{CreepKind::family, TowerKind::family, PowerKind::family};

std::string file_of(std::string_view family) {
    return data_folder() + '/' + std::string(family) + "s.json";
}

void add_stock_kinds(Registry& registry) {
    for (const std::string_view family : stock_families) {
        registry.add_stock(family, load_json(file_of(family)));
    }
}

} // namespace

void add_rules(Registry& registry) {
    registry.add<Script>().add<Heal>().add<Shield>().add<Summon>().add_section<Level>();
    add_stock_kinds(registry);
}

std::vector<std::string> stock_kind_files() {
    std::vector<std::string> files(stock_families.size());
    std::transform(stock_families.begin(), stock_families.end(), files.begin(), file_of);
    return files;
}

void reload_stock_kinds(Registry& registry) {
    for (const std::string_view family : stock_families) {
        registry.remove_stock(family);
    }
    add_stock_kinds(registry);
    rulebook_of({}, registry); // a registry does not look into its stock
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
