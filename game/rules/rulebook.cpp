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

bool is_asked_for(const Level& level, const TowerKind& kind) {
    return !level.offer || std::ranges::count(*level.offer, kind.name) > 0;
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
    registry.add<Script>().add<Heal>().add<Shield>().add<Summon>().add<Feud>().add_section<Level>();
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

const TowerKind* Rulebook::find_tower(std::string_view kind, std::string_view end) const {
    const TowerKind* found = all_towers.find(kind);
    return found != nullptr && !end.empty() ? found->form(end) : found;
}

Shooter Rulebook::shooter_of(const Shot& shot) const {
    return shot.tower > 0 ? Shooter{find_tower(shot.kind, shot.end), shot.grade}
                          : Shooter{.power = powers.find(shot.kind)};
}

void Rulebook::make_offer(const Level& level, bool maze, bool endless) {
    towers = all_towers;
    std::erase_if(towers, [&](const TowerKind& kind) {
        if (!level.offer) {
            return kind.wall && !maze && level.towers.find(kind.name) == nullptr;
        }
        const bool comes_with_endless = endless && (maze || !kind.wall);
        return !is_asked_for(level, kind) && !comes_with_endless;
    });
    // The level's towers keep their keys.
    std::ranges::stable_partition(towers, [&](const TowerKind& kind) { return is_asked_for(level, kind); });
}

Rulebook rulebook_of(const Level& level, const Registry& registry) {
    Rulebook rulebook{.creeps = kinds_of(level.creeps, registry),
                      .powers = kinds_of(level.powers, registry),
                      .all_towers = kinds_of(level.towers, registry)};
    // Those that are always there, such as a level's own, get the first keys.
    std::ranges::stable_sort(rulebook.powers, {}, &PowerKind::stars);
    for (TowerKind& kind : rulebook.all_towers) {
        kind.work_out_forms();
    }
    // A level's own that it does not offer is there only for others to be like.
    const Value stock = registry.stock(TowerKind::family);
    std::erase_if(rulebook.all_towers, [&](const TowerKind& kind) {
        return !is_asked_for(level, kind) && stock.find(kind.name) == nullptr;
    });
    return rulebook;
}

std::vector<Art> art_of(const Rulebook& rulebook) {
    std::vector<Art> all;
    for (const TowerKind& kind : rulebook.all_towers) {
        for (int grade = 0; grade <= std::ssize(kind.upgrades); ++grade) {
            all.push_back(kind.art_at(grade));
        }
        for (const TowerKind& form : kind.forms) {
            all.push_back(form.art_at(0));
        }
    }
    for (const PowerKind& kind : rulebook.powers) {
        all.push_back(kind.art());
    }
    return all;
}

std::string title_of(std::string_view name) {
    std::string title(name);
    std::replace(title.begin(), title.end(), '_', ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') {
        title[0] = static_cast<char>(title[0] - 'a' + 'A');
    }
    return title;
}

} // namespace throng::game
