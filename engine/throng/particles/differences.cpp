#include <throng/particles/differences.hpp>

#include <throng/particles/detail/hashing.hpp>
#include <throng/particles/detail/set_up.hpp>

#include <fmt/format.h>

namespace throng {
namespace {

using detail::Column;

std::string brief(const Value* value) {
    constexpr std::size_t longest = 40;
    if (value == nullptr || value->kind == Value::Kind::null) {
        return "missing";
    }
    if (value->kind == Value::Kind::text) {
        return "'" + value->text.substr(0, longest) + (value->text.size() > longest ? "...'" : "'");
    }
    return value->kind == Value::Kind::number    ? fmt::format("{}", value->number)
           : value->kind == Value::Kind::boolean ? fmt::format("{}", value->boolean)
                                                 : "present";
}

/// The first place within two values where they differ, and what each has there. Empty if there is none.
std::string contrast(const Value* here, const Value* there, const std::string& place) { // NOLINT(misc-no-recursion)
    if (here != nullptr && there != nullptr && detail::digest_of(*here) == detail::digest_of(*there)) {
        return "";
    }
    if (here == nullptr || there == nullptr || here->kind != there->kind ||
        (here->kind != Value::Kind::list && here->kind != Value::Kind::object)) {
        return fmt::format("{} is {} here, and {} there", place.empty() ? "it" : place, brief(here), brief(there));
    }
    std::string found;
    for (std::size_t i = 0; found.empty() && i < std::max(here->items.size(), there->items.size()); ++i) {
        const auto item = [i](const Value* list) { return i < list->items.size() ? &list->items[i] : nullptr; };
        found = contrast(item(here), item(there), fmt::format("{}[{}]", place, i));
    }
    for (const Value* side : {here, there}) {
        for (auto member = side->members.begin(); found.empty() && member != side->members.end(); ++member) {
            found = contrast(here->find(member->key), there->find(member->key),
                             place.empty() ? member->key : place + "." + member->key);
        }
    }
    return !found.empty() ? found : (place.empty() ? "the parts" : "the parts of " + place) + " are in another order";
}

/// One of the two simulations.
struct Party {
    explicit Party(const Simulation& simulation)
        : state(state_of(simulation)), progress(progress_of(state)), renumbering(state) {}

    const detail::SimulationState& state;
    const detail::Storage& storage = state.world.storage();
    Value progress; ///< This makes the plans, so it comes before the renumbering.
    detail::Renumbering renumbering;
};

/// What a party has of one name, for an entity or among its resources. That is one value, but for motives' memories.
struct Holding {
    std::uint64_t hash = 0;
    Column column;
    std::size_t row = 0;

    Value value() const {
        return column.type == nullptr
                   ? Value()
                   : meta::write({.kind = meta::FieldType::Kind::object, .describe = column.type->describe},
                                 column.at(row));
    }
};

class Comparison {
public:
    Comparison(const Simulation& here, const Simulation& there) : parties_{Party(here), Party(there)} {}

    std::vector<Difference> all() && {
        compare("set-up", detail::SetUp::outline_of(parties_[0].state), detail::SetUp::outline_of(parties_[1].state));
        const auto first_of_entities = std::ssize(found_);
        compare_entities();
        std::stable_sort(found_.begin() + first_of_entities, found_.end(),
                         [](const Difference& a, const Difference& b) { return a.count < b.count; });
        compare_resources();
        compare("state", *parties_[0].progress.find("actions"), *parties_[1].progress.find("actions"));
        compare("clock", *parties_[0].progress.find("clock"), *parties_[1].progress.find("clock"));
        if (found_.empty() && parties_[0].state.owner->hash() != parties_[1].state.owner->hash()) {
            found_.push_back({.part = "entities",
                              .text = "the entities are alike, but lie in another order or leave other handles free"});
        }
        for (Difference& difference : found_) {
            difference.text += difference.count > 1 ? fmt::format(" ({} more differ so)", difference.count - 1) : "";
        }
        return std::move(found_);
    }

private:
    void compare(const std::string& part, const Value& here, const Value& there) {
        if (const std::string text = contrast(&here, &there, ""); !text.empty()) {
            found_.push_back({.part = part, .text = "the " + part + ": " + text});
        }
    }

    /// `words()` is asked only for the first entity.
    template <class F>
    void note(std::string_view part, Entity entity, const F& words) {
        const auto known = std::find_if(found_.begin(), found_.end(),
                                        [&](const Difference& one) { return one.entity && one.part == part; });
        if (known != found_.end() && entity) {
            ++known->count;
        } else {
            found_.push_back({.part = std::string(part), .entity = entity, .text = words()});
        }
    }

    static std::string label_of(const Party& party, Entity entity) {
        const std::uint32_t group = party.storage.table_of(entity).group();
        return fmt::format("entity {}v{}{}", entity.index, entity.generation,
                           group != detail::no_group ? " (emitter '" + party.state.emitters[group].name() + "')" : "");
    }

    void hold(std::size_t side, const Column& column, std::size_t row) {
        if (detail::is_hashed(*column.type)) {
            Holding& holding = holdings_[detail::hashed_name(*column.type)].at(side);
            holding = {holding.hash + hash_rows(parties_.at(side).renumbering, column, row, 1), column, row};
        }
    }

    /// Those of an entity, or without one the resources.
    void compare_holdings(Entity entity) {
        for (auto& [name, both] : holdings_) {
            if (both[0].hash != both[1].hash) {
                note(name, entity, [&, &name = name, &both = both] {
                    const Value here = both[0].value();
                    const Value there = both[1].value();
                    const std::string text = contrast(&here, &there, "");
                    return (entity ? fmt::format("'{}' of {}", name, label_of(parties_[0], entity))
                                   : fmt::format("the resource '{}'", name)) +
                           ": " + (text.empty() ? "it stands for another thing" : text);
                });
            }
            both = {};
        }
    }

    void compare_entities() {
        const std::size_t count = std::max(parties_[0].storage.slots().size(), parties_[1].storage.slots().size());
        for (std::uint32_t index = 0; index < count; ++index) {
            const auto living = [index](const Party& party) {
                const auto slots = party.storage.slots();
                const Entity entity{index,
                                    index < slots.size() ? static_cast<std::uint32_t>(slots[index].generation) : 0};
                return party.storage.alive(entity) ? entity : Entity{};
            };
            const Entity here = living(parties_[0]);
            if (const Entity there = living(parties_[1]); here != there) {
                note("entities", here ? here : there, [&] {
                    return here ? label_of(parties_[0], here) + " is alive only here"
                                : label_of(parties_[1], there) + " is alive only there";
                });
            } else if (here) {
                for (std::size_t side = 0; side < 2; ++side) {
                    for (const Column& column : parties_.at(side).storage.table_of(here).columns()) {
                        hold(side, column, parties_.at(side).storage.slot(here).row);
                    }
                }
                compare_holdings(here);
            }
        }
    }

    void compare_resources() {
        for (std::size_t side = 0; side < 2; ++side) {
            for (const detail::Parcel& resource : parties_.at(side).storage.resources) {
                hold(side, {&resource.type(), static_cast<std::byte*>(resource.data())}, 0);
            }
        }
        compare_holdings({});
    }

    std::array<Party, 2> parties_;
    std::map<std::string_view, std::array<Holding, 2>> holdings_;
    std::vector<Difference> found_;
};

} // namespace

std::vector<Difference> differences(const Simulation& here, const Simulation& there) {
    return Comparison(here, there).all();
}

} // namespace throng
