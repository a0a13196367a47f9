#include <game/rules/orders.hpp>

#include <game/rules/seal.hpp>

#include <throng/core/described.hpp>
#include <throng/io/text_file.hpp>
#include <throng/scene/json.hpp>

namespace throng::game {
namespace {

/// In the order of Deed.
std::array<bool, choices_of(Deed{}).size()> deeds_of(const Order& order) {
    return {!order.build.empty(),    order.upgrade.has_value(),
            order.sell.has_value(),  order.aim.has_value(),
            !order.power.empty(),    order.call,
            order.crowd.has_value(), order.endless};
}

bool says_nothing(const Value::Member& member) {
    const Value& value = member.value;
    return (value.kind == Value::Kind::text && value.text.empty()) ||
           (value.kind == Value::Kind::boolean && !value.boolean);
}

constexpr std::string_view record_seal = "$recorded";

std::string record_text(const Orders& orders) {
    Value written = to_value(orders);
    std::vector<Value> lines;
    for (const Order& order : orders.orders) {
        lines.push_back(to_value(order));
        std::erase_if(lines.back().members, says_nothing);
    }
    written.set("orders", Value::of_list(std::move(lines)));
    return to_json(written);
}

} // namespace

Deed Order::deed() const {
    const auto deeds = deeds_of(*this);
    if (std::count(deeds.begin(), deeds.end(), true) != 1) {
        throw Error("an order needs exactly one of build, upgrade, sell, aim, power, call, crowd and endless");
    }
    return static_cast<Deed>(std::find(deeds.begin(), deeds.end(), true) - deeds.begin());
}

void Order::describe(Parameters& p) {
    p("wave", wave, "It is given just before this wave").at_least(1);
    p("after", after, "It is given this long after that wave's start instead").unit("s").at_least(0);
    p("build", build, "The kind of tower to build");
    p("upgrade", upgrade, "A point of the tower to upgrade");
    p("sell", sell, "A point of the tower to sell");
    p("aim", aim, "A point of the tower whose targeting to set");
    p("power", power, "The power to set off");
    p("call", call, "Calls the next wave");
    p("crowd", crowd, "The size of a sandbox's crowd").between(0, largest_crowd);
    p("endless", endless, "After the victory, the battle carries on as an endless one");
    p("into", into, "The end that a tower with every upgrade becomes");
    p("targeting", targeting, "Whom the tower aims at");
    p("at", at, "Where the tower is built, the power strikes, or the spot is");
    p("toward", toward, "Where a power that rolls heads; without it, up the nearest road");
}

void Order::validate() const {
    const Deed what = deed();
    const std::string key(name_of(what));
    const bool at_spot = what == Deed::aim && targeting.value_or(Targeting::spot) == Targeting::spot;
    const bool placed = what == Deed::build || what == Deed::power || at_spot;
    if (placed && !at) {
        throw Error("'" + key + (at_spot ? "' needs a 'targeting', or a spot 'at'" : "' needs a place 'at'"));
    }
    if (!placed && at) {
        throw Error("'at' means nothing in this '" + key + "' order");
    }
    if (targeting && what != Deed::build && what != Deed::aim) {
        throw Error("'targeting' goes with 'build' or 'aim', and not with '" + key + "'");
    }
    if (!into.empty() && what != Deed::upgrade) {
        throw Error("'into' goes with 'upgrade', and not with '" + key + "'");
    }
    if (toward && what != Deed::power) {
        throw Error("'toward' goes with 'power', and not with '" + key + "'");
    }
}

void Orders::describe(Parameters& p) {
    constexpr double largest_seed = 0x1p64;
    p("version", version, "Of the format").between(1, 1);
    p("seed", seed, "The seed that the battle had").between(0, largest_seed);
    p("hz", hz, "Its steps a second").between(1, limits::steps_per_second);
    p("difficulty", difficulty, "Its difficulty");
    p("endless", endless, "Whether it was endless");
    p("orders", orders, "Those due at the same moment are given as written").required();
}

Orders load_orders(const std::string& file) {
    const Value written = load_json(file);
    if (const Value* version = written.find("version"); version != nullptr && version->number >= 2) {
        throw InputError(version->location, "these orders are of a later version than 1: they need a newer Throng");
    }
    return from_value<Orders>(written);
}

void save_orders(const std::string& file, const Orders& orders) {
    save_text(file, sealed_json(record_seal, record_text(orders)));
}

bool is_record(const std::string& file) {
    try {
        return is_sealed_json(record_seal, read_bytes(file));
    } catch (const Error&) {
        return false;
    }
}

} // namespace throng::game
