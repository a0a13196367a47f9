#include <game/cli/account_report.hpp>

#include <game/cli/console.hpp>

#include <throng/core/described.hpp>
#include <throng/core/plain_text.hpp>

#include <fmt/format.h>

namespace throng::cli {
namespace {

using Cells = std::vector<std::string>;

std::string dealer_title(const game::Dealer& dealer) {
    return dealer.kind.empty() ? "nobody" : printable(dealer.kind) + (dealer.tower > 0 ? "" : " (power)");
}

Cells with_harm(Cells row, const game::Harm& harm) {
    row.insert(row.end(), {with_commas(harm.kills), with_commas(std::llround(std::min(harm.damage, 1e18)))});
    return row;
}

Cells with_leakage(Cells row, const game::Leakage& leakage) {
    row.insert(row.end(), {with_commas(leakage.creeps), fmt::format("{:.2f}", leakage.lives)});
    return row;
}

std::string leak_table(const game::Accounts& accounts) {
    std::vector<Cells> rows{{"wave", "leaked", "entrance", "creeps", "lives"}};
    game::Leakage all;
    for (const auto& [wave, account] : accounts.waves) {
        for (const auto& [who, leakage] : account.leaks) {
            rows.push_back(with_leakage({std::to_string(wave), printable(who.first), printable(who.second)}, leakage));
            all += leakage;
        }
    }
    rows.push_back(with_leakage({"all", "", ""}, all));
    return all.creeps > 0 ? table(rows, 3) + "\n" : "";
}

/// The towers of one kind share a row.
std::string harm_table(const game::Accounts& accounts) {
    std::vector<Cells> rows{{"wave", "hurt by", "cause", "kills", "damage"}};
    game::Harm all;
    for (const auto& [wave, account] : accounts.waves) {
        std::map<std::pair<std::string, game::Cause>, game::Harm> by_kind;
        for (const auto& [how, harm] : account.harms) {
            by_kind[{dealer_title(accounts.dealers[how.first]), how.second}] += harm;
            all += harm;
        }
        for (const auto& [how, harm] : by_kind) {
            rows.push_back(with_harm({std::to_string(wave), how.first, std::string(name_of(how.second))}, harm));
        }
    }
    rows.push_back(with_harm({"all", "", ""}, all));
    return rows.size() > 2 ? table(rows, 3) + "\n" : "";
}

/// The most damage first.
std::string dealer_table(const game::Accounts& accounts) {
    std::vector<std::pair<const game::Dealer*, game::Harm>> totals;
    totals.reserve(accounts.dealers.size());
    for (const game::Dealer& dealer : accounts.dealers) {
        totals.emplace_back(&dealer, game::Harm{});
    }
    for (const auto& [wave, account] : accounts.waves) {
        for (const auto& [how, harm] : account.harms) {
            totals[how.first].second += harm;
        }
    }
    std::stable_sort(totals.begin(), totals.end(),
                     [](const auto& a, const auto& b) { return a.second.damage > b.second.damage; });
    std::vector<Cells> rows{{"in all waves", "at", "kills", "damage"}};
    for (const auto& [dealer, harm] : totals) {
        if (!dealer->kind.empty() || harm.damage > 0) {
            const std::string at = dealer->tower > 0 ? fmt::format("[{:g}, {:g}]", dealer->at.x, dealer->at.y) : "";
            const std::string end = dealer->end.empty() ? "" : " (" + printable(dealer->end) + ")";
            rows.push_back(with_harm({dealer_title(*dealer) + end, at}, harm));
        }
    }
    return totals.size() > 1 ? table(rows, 2) + "\n" : "";
}

Value leak_results(const game::WaveAccount& account) {
    Value rows = Value::of_list();
    for (const auto& [who, leakage] : account.leaks) {
        Value& row = rows.items.emplace_back(Value::of_object());
        row.set("creep", Value::of_text(who.first));
        row.set("entrance", Value::of_text(who.second));
        row.set("arrived", to_value(leakage.creeps));
        row.set("lives", to_six_places(leakage.lives));
    }
    return rows;
}

Value harm_results(const game::WaveAccount& account, const std::vector<game::Dealer>& dealers) {
    Value rows = Value::of_list();
    for (const auto& [how, harm] : account.harms) {
        Value& row = rows.items.emplace_back(Value::of_object());
        if (const game::Dealer& dealer = dealers[how.first]; dealer.tower > 0) {
            row.set("tower", Value::of_text(dealer.kind));
            if (!dealer.end.empty()) {
                row.set("end", Value::of_text(dealer.end));
            }
            row.set("number", to_value(dealer.tower));
            row.set("at", to_value(dealer.at));
        } else if (!dealer.kind.empty()) {
            row.set("power", Value::of_text(dealer.kind));
        }
        row.set("cause", to_value(how.second));
        row.set("killed", to_value(harm.kills));
        row.set("damage", to_six_places(harm.damage));
    }
    return rows;
}

} // namespace

Value to_six_places(double amount) {
    return Value::of_number(std::round(amount * 1e6) / 1e6);
}

std::string account_tables(const game::Accounts& accounts) {
    return harm_table(accounts) + dealer_table(accounts) + leak_table(accounts);
}

Value account_results(const game::Accounts& accounts) {
    Value waves = Value::of_list();
    for (const auto& [number, account] : accounts.waves) {
        Value& wave = waves.items.emplace_back(Value::of_object());
        wave.set("wave", to_value(number));
        wave.set("spawned", to_value(account.spawned));
        wave.set("arrived", to_value(account.all_leaks().creeps));
        wave.set("killed", to_value(account.all_harms().kills));
        wave.set("lives", to_six_places(account.all_leaks().lives));
        wave.set("damage", to_six_places(account.all_harms().damage));
        wave.set("healed", to_six_places(account.healed));
        wave.set("leaks", leak_results(account));
        wave.set("harm", harm_results(account, accounts.dealers));
    }
    return waves;
}

} // namespace throng::cli
