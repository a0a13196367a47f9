#include <throng/script/detail/columns.hpp>

#include <throng/components/team.hpp>
#include <throng/components/wayfinding.hpp>
#include <throng/particles/simulation.hpp>
#include <throng/script/access.hpp>

namespace throng::detail {
namespace {

using Form = Slot::Form;
using Kind = FieldType::Kind;

constexpr std::string_view own_prefix = "script.";
constexpr std::size_t most_own_columns = 16;
constexpr std::ptrdiff_t most_summoned_kinds = 16;

template <class T>
struct Kept {
    static constexpr auto name = "kept";
    T value{};
    void describe(Parameters& p) { p("value", value); }
};

struct Common {
    const ComponentType* type;
    void (*read)(PassOptions);
};

template <class... Components>
constexpr auto common_of() {
    return std::array{
        Common{&component_type<Components>(), [](PassOptions options) { options.reads<Components>(); }}...};
}

constexpr auto common = common_of<Position, Velocity, Id, Body, Speed, Desire, Steering, Inertia, OnRoad, Pressure,
                                  Height, Heading, Spin, Age, Lifetime, Scale, Tint, Image>();

bool is_hidden(const ComponentType& type) {
    return type.describe == nullptr || type.construct == nullptr || type.hidden || type.name.starts_with(own_prefix);
}

} // namespace

const ComponentType& OwnColumn::type_in(Plan& plan) const try {
    const std::string full_name = std::string(own_prefix) + name;
    return width == 1 ? plan.named<Kept<float>>(full_name) : plan.named<Kept<Vec2>>(full_name);
} catch (const Error&) {
    throw Error("the column \"" + name + "\" is a " + (width == 1 ? "vector" : "number") +
                " elsewhere; scripts share their columns by name");
}

void OwnColumn::provide(Plan& plan) const {
    const std::string full_name = std::string(own_prefix) + name;
    width == 1 ? plan.provide(full_name, Kept<float>{start.x}) : plan.provide(full_name, Kept<Vec2>{start});
}

Columns::Columns(Plan& plan)
    : plan_(&plan), slots_{{.form = Form::ending},
                           {.form = Form::failure},
                           {.form = Form::sprite, .component = &component_type<Image>(), .optional = true}} {
    for (const ComponentType* type : plan.simulation().world().component_types()) {
        has_teams_ = has_teams_ || type == &component_type<Team>();
        if (!is_hidden(*type)) {
            add_component(*type, std::string(type->name));
        }
    }
    for (const Common& each : common) {
        add_component(*each.type, std::string(each.type->name));
    }
    add_component(component_type<Plight>(), Plight::name);
    add_column("course.direction", {.form = Form::course}, 2, 1, false);
    add_column("course.left", {.form = Form::course, .offset = 2}, 1, 1, false);
    add_column("handle", {.form = Form::handle}, 2, 1, false);
}

void Columns::add(const OwnColumn& column) {
    const ComponentType& type = column.type_in(*plan_);
    if (std::any_of(own_.begin(), own_.end(), [&](const OwnColumn& known) { return known.name == column.name; })) {
        return;
    }
    if (own_.size() == most_own_columns) {
        throw Error("a script may have at most " + std::to_string(most_own_columns) + " columns of its own");
    }
    if (const Column* const known = find(column.name);
        known != nullptr && (gives_way(column.name) || slots_[known->first].form == Form::tag)) {
        columns_.erase(column.name);
    }
    const bool has_parts = !names_after(column.name + '.').empty() || !holders_of(column.name).empty();
    if (find(column.name) != nullptr || (has_parts && !gives_way(column.name))) {
        throw Error("the name p." + column.name + " is taken; give the script's own column another");
    }
    own_.push_back(column);
    add_component(type, column.name);
}

void Columns::add_component(const ComponentType& type, const std::string& name) {
    const Parcel sample = Parcel::made(type);
    const std::vector<Leaf> leaves = described_leaves(type, sample.data());
    if (leaves.empty() && type.size == 1 && access_to(name)) {
        add_column(name, {.form = Form::tag, .component = &type, .optional = true}, 1, 1, false);
    }
    for (const Leaf& leaf : leaves) {
        if (leaf.offset < type.size) {
            add_member(leaves.size() == 1 ? name : name + '.' + leaf.name, type, leaf);
        }
    }
}

void Columns::add_member(const std::string& path, const ComponentType& type, const Leaf& leaf) {
    const std::optional<Access> access = type.name.starts_with(own_prefix) ? Access{} : access_to(path);
    if (!access) {
        return;
    }
    Slot slot{.component = &type, .offset = leaf.offset, .type = leaf.type};
    slot.low = static_cast<float>(std::max<double>(leaf.low, std::numeric_limits<float>::lowest()));
    slot.low = leaf.above_low ? std::nextafter(slot.low, std::numeric_limits<float>::max()) : slot.low;
    slot.high = static_cast<float>(std::min<double>(leaf.high, access->high));
    slot.low = std::min(std::max(slot.low, access->low), slot.high);
    std::size_t width = 1;
    switch (leaf.type->kind) {
    case Kind::number:
        slot.form = leaf.type->size == sizeof(float) ? Form::single : Form::twice;
        break;
    case Kind::point:
    case Kind::range:
        width = 2;
        break;
    case Kind::colour:
        width = 4;
        slot = {Form::channel, slot.component, slot.offset, slot.type, 0, 1};
        break;
    case Kind::integer:
    case Kind::choice:
        slot.form = slot.component == &component_type<Id>() ? Form::birth : Form::whole;
        break;
    case Kind::boolean:
        slot.form = Form::flag;
        break;
    default:
        return;
    }
    slot.optional = &type == &component_type<Plight>() || &type == &component_type<Destination>();
    add_column(path, slot, width, leaf.type->size / width, access->writable);
}

void Columns::add_column(const std::string& path, Slot slot, std::size_t width, std::size_t stride, bool writable) {
    const auto [entry, is_new] = columns_.try_emplace(path);
    if (is_new) {
        entry->second = {entry->first, static_cast<std::uint32_t>(slots_.size()), width, writable};
        for (std::size_t part = 0; part < width; ++part, slot.offset += stride) {
            slots_.push_back(slot);
        }
    }
}

std::uint32_t Columns::summons_slot(const std::string& kind) {
    const auto is_summons = [](const Slot& slot) { return slot.form == Form::summons; };
    auto known = std::find_if(slots_.begin(), slots_.end(),
                              [&](const Slot& slot) { return is_summons(slot) && slot.kind == kind; });
    if (known == slots_.end()) {
        if (std::count_if(slots_.begin(), slots_.end(), is_summons) == most_summoned_kinds) {
            throw Error("a script may summon at most " + std::to_string(most_summoned_kinds) + " kinds");
        }
        known = slots_.insert(known, {.form = Form::summons, .kind = kind});
    }
    return static_cast<std::uint32_t>(known - slots_.begin());
}

const Columns::Column* Columns::find(const std::string& path) const {
    const auto found = columns_.find(path);
    return found != columns_.end() ? &found->second : nullptr;
}

std::vector<std::string_view> Columns::names_after(const std::string& prefix) const {
    std::vector<std::string_view> names;
    for (auto each = columns_.lower_bound(prefix); each != columns_.end() && each->first.starts_with(prefix); ++each) {
        const std::string_view rest = each->second.path.substr(prefix.size());
        if (const std::string_view name = rest.substr(0, rest.find('.')); names.empty() || names.back() != name) {
            names.push_back(name);
        }
    }
    return names;
}

void declare_uses(const Kernel& kernel, PassOptions options) {
    if (!kernel.searches.empty()) {
        options.neighbours<>();
    }
    for (const Slot& slot : kernel.loads) {
        if (slot.whose == Whose::neighbour && slot.component != nullptr) {
            options.neighbours(*slot.component);
        }
    }
    for (const Kernel::Effect& effect : kernel.effects) {
        declare_uses(*effect.kernel, options);
    }
    for (const Kernel::Store& store : kernel.stores) {
        if (store.slot.component != nullptr && store.slot.component->name.starts_with(own_prefix)) {
            options.writes(*store.slot.component);
        }
    }
    for (const Common& each : common) {
        const auto reads = [&](const Slot& slot) {
            return slot.component == each.type && slot.whose != Whose::neighbour && slot.whose != Whose::target;
        };
        const auto writes = [&](const Kernel::Store& store) { return reads(store.slot); };
        if (std::any_of(kernel.stores.begin(), kernel.stores.end(), writes)) {
            options.writes(*each.type);
        } else if (std::any_of(kernel.loads.begin(), kernel.loads.end(), reads)) {
            each.read(options);
        }
    }
}

} // namespace throng::detail
