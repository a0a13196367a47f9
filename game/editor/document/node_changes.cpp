// Changing a node's place in a copy of the root. A value keeps its Location when it is changed or wrapped, which is how
// `rewritten` knows whose comments are whose.
#include <game/editor/document/node.hpp>

#include <game/editor/document/layout.hpp>

#include <throng/core/spelling.hpp>

// NOLINTBEGIN(misc-no-recursion): as deep as the file is nested
namespace throng::editor {
namespace {

void replace(Value& old, Value value) {
    const Location place = old.location;
    old = std::move(value);
    old.location = place;
}

/// The wrapper takes the place of the value, among its neighbours.
void wrap(Value& value, Value wrapper, std::string_view key) {
    wrapper.location = value.location;
    if (wrapper.kind == Value::Kind::list) {
        wrapper.items.push_back(std::move(value));
    } else {
        wrapper.set(key, std::move(value));
    }
    value = std::move(wrapper);
}

/// `whole` is what a percentage is of.
void set_number(Value& old, double number, std::optional<float> whole) {
    constexpr double percent_steps = 1000;
    const bool percentage = whole && trimmed(old.text).ends_with('%');
    if (percentage) {
        old.text = number_text(std::round(100 * percent_steps * number / *whole) / percent_steps + 0.) + "%";
    } else if (old.kind == Value::Kind::text && parse_number(trimmed(old.text))) {
        old.text = number_text(number);
    } else {
        replace(old, Value::of_number(number));
    }
}

bool has_comments(const Value& nested) {
    const Layout layout = layout_of(nested);
    std::string padding = layout.head + layout.tail;
    for (const Padding& part : layout.parts) {
        padding += part.before + part.before_comma + part.after;
    }
    return !is_blank(padding);
}

/// One of the two numbers of a point or a range; null if it is not written as two.
Value* half_of(Value& pair, std::size_t index, std::string_view key) {
    return pair.items.size() == 2 ? &pair.items[index] : member_of(pair, key);
}

} // namespace

Value Node::seed() const {
    if (is_leaf()) {
        return value();
    }
    if (kind() == Kind::object && !is_item()) {
        return Value::of_object();
    }
    if (kind() == Kind::list && !is_named_list() && type_->item().kind == Kind::behaviour && inherits()) {
        return Value::of_list();
    }
    return brief();
}

/// Turns the short way of writing it into the one that has room for more.
void Node::spell_out(Value& written) const {
    if (kind() == Kind::list) {
        const Value* const name = member_of(written, "name");
        const bool single = is_named_list() ? name != nullptr && name->kind == Value::Kind::text
                                            : written.kind != Value::Kind::list ||
                                                  (count() == 1 && item(0).within(written) == &written);
        if (single) {
            wrap(written, Value::of_list(), "");
        }
    } else if (written.kind != Value::Kind::object) {
        const std::vector<Node> fields = children();
        const auto bare = std::find_if(fields.begin(), fields.end(), [](auto& each) { return each.field_.shorthand; });
        if (kind() == Kind::behaviour || bare != fields.end()) {
            wrap(written, Value::of_object(), kind() == Kind::behaviour ? "type" : bare->key_);
        } else {
            replace(written, Value::of_object());
        }
    }
}

Value& Node::in(Value& root) const {
    if (!parent_) {
        return root;
    }
    Value& holder = parent_->in(root);
    if (const Value* const found = within(holder)) {
        auto& place = const_cast<Value&>(*found);
        if (place.kind == Value::Kind::null) {
            replace(place, seed());
        }
        return place;
    }
    parent_->spell_out(holder);
    if (!is_item()) {
        return holder.members.emplace_back(Value::Member{key_, {}, seed()}).value;
    }
    if (kind() != Kind::behaviour) {
        throw Error(id_ + " is no longer there");
    }
    while (within(holder) == nullptr) { // it is inherited: name it, and those of its type before it
        holder.items.emplace_back(Value::of_object()).set("type", value());
    }
    return holder.items.back();
}

void Node::set(Value& root, const Value& value) const {
    const Value before = this->value();
    const bool same = written_ != nullptr && is_leaf() && before.kind == value.kind && !value.is_nested() &&
                      before.number == value.number && before.text == value.text && before.boolean == value.boolean;
    if (same && version_->scene) {
        return;
    }
    Value& place = in(root);
    const bool is_point = kind() == Kind::point;
    const std::array<Value*, 2> halves{half_of(place, 0, is_point ? "x" : "min"),
                                       half_of(place, 1, is_point ? "y" : "max")};
    if (is_leaf() && value.items.size() == 2 && halves[0] != nullptr && halves[1] != nullptr) {
        const std::optional<Vec2> size = is_point && id_ != "size" ? version_->spelt.size : std::nullopt;
        for (const int axis : {0, 1}) {
            const double number = value.items[axis].number;
            if (value.items[axis].kind != Value::Kind::number) {
                replace(*halves[axis], value.items[axis]);
            } else if (!version_->scene || before.items.size() != 2 || before.items[axis].number != number) {
                set_number(*halves[axis], number, size ? std::optional((*size)[axis]) : std::nullopt);
            }
        }
    } else if (value.kind == Value::Kind::number) {
        set_number(place, value.number, std::nullopt);
    } else {
        replace(place, value);
    }
}

void Node::set(Value& root, Vec2 point) const {
    set(root, point_value(point));
}

void Node::remove(Value& root) const {
    if (written_ == nullptr && (!is_item() || kind() == Kind::behaviour)) {
        return;
    }
    Value& holder = parent_->in(root);
    if (within(holder) == &holder) {
        parent_->spell_out(holder);
    }
    const Value* const place = within(holder);
    std::erase_if(holder.items, [place](const Value& item) { return &item == place; });
    std::erase_if(holder.members, [place](const Value::Member& member) { return &member.value == place; });

    const bool amends = is_item() && kind() == Kind::behaviour && inherits(); // where [] would mean none at all
    if (part_count(holder) == 0 && is_item() && (amends || (!inherits() && parent_->key_ == "next"))) {
        parent_->remove(root);
    } else if (!is_item() && parent_->is_item() && holder.members.size() == 1 && !has_comments(*parent_->written_)) {
        // {"at": [1, 2]} is [1, 2] again.
        const std::optional<Node> left = parent_->child(holder.members[0].key);
        if (left && left->field_.shorthand && parent_->kind() == Kind::object && !parent_->is_named_item()) {
            Value bare = std::move(holder.members[0].value);
            bare.location = {};
            replace(holder, std::move(bare));
        }
    }
}

void Node::insert(Value& root, std::size_t index, Value item) const {
    if (type_->item().kind == Kind::behaviour && inherits()) {
        // Or it would amend the one of its type that is inherited.
        const Value* const type = item.find("type");
        for (const Node& each : children()) {
            if (type != nullptr && each.value().text == type->text) {
                each.in(root);
            }
        }
    }
    Value& list = in(root);
    if (list.kind == Value::Kind::null) {
        replace(list, Value::of_list());
    }
    spell_out(list);
    list.items.insert(list.items.begin() + static_cast<std::ptrdiff_t>(std::min(index, list.items.size())),
                      std::move(item));
}

void Node::add_named(Value& root, const std::string& name, Value item) const {
    Value& list = in(root);
    spell_out(list);
    if (list.kind == Value::Kind::object) {
        list.members.push_back({name, {}, std::move(item)});
        return;
    }
    std::erase_if(item.members, [](const Value::Member& member) { return same_word(member.key, "name"); });
    item.members.insert(item.members.begin(), {"name", {}, Value::of_text(name)});
    list.items.push_back(std::move(item));
}

} // namespace throng::editor
// NOLINTEND(misc-no-recursion)
