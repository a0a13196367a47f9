#pragma once

#include <throng/core/field_type.hpp>
#include <throng/core/limits.hpp>

#include <string_view>
#include <vector>

namespace throng {

namespace meta {
/// One described member. The texts are literals, and `address` lives as long as the struct that was described.
struct Field {
    std::string_view name;
    std::string_view help;
    const FieldType* type = nullptr;
    void* address = nullptr;
    std::string_view unit;
    std::string_view names; ///< For text: the family of thing that it must name, such as "emitter".
    double low = -limits::magnitude;
    double high = limits::magnitude;
    bool above_low = false; ///< `low` itself is refused.
    bool required = false;
    bool shorthand = false;
    std::size_t fewest_items = 0; ///< Of a list.
    std::size_t most_items = SIZE_MAX;
};
} // namespace meta

/// Collects a struct's one description of its members. Loading, error messages, saves, the state hash and the
/// reference page all come from it:
///
///     void describe(throng::Parameters& p) { p("sway", sway, "Sideways speed").unit("units/s").at_least(0); }
///
/// A member may be a bool, a whole number, a float, a double, a std::string, a Vec2, a Range, a Colour, an Entity, a
/// PathRef, a Zone, a Counter, an Initializer, an Action, a struct with `describe`, a std::vector or std::optional of
/// these, or an enum with a `constexpr auto choices_of(Enum)` beside it that returns a std::array of std::string_view
/// names. Its default is the value that it holds in a default-constructed struct. The texts are not copied: give
/// literals.
class Parameters {
public:
    /// Says more about the member just described, until the next one is. Bounds hold for each number of a point, range
    /// or list.
    class Entry {
    public:
        Entry unit(std::string_view text);
        Entry at_least(double low);
        Entry above(double low);
        Entry between(double low, double high);
        /// How many items a list may have.
        Entry items(std::size_t fewest, std::size_t most = SIZE_MAX);
        Entry required();
        /// The text must be the name of an "emitter", a "path" or an item of another Named list. A "file", and a
        /// "sprite" that is no stock name, must exist, and the name is made relative to the file that gave it.
        /// In a component, a std::uint32_t that names an "emitter" or a "wayline" is its number, which the hash then
        /// counts in the order of names.
        Entry names(std::string_view family);
        /// A bare value in place of the whole object stands for this member: `"low"` for `{"path": "low"}`.
        Entry shorthand();

    private:
        friend Parameters;
        explicit Entry(meta::Field& field) : field_(&field) {}
        meta::Field* field_;
    };

    template <class T>
    Entry operator()(std::string_view name, T& member, std::string_view help = {}) {
        return add(name, help, meta::field_type<T>(), &member);
    }

    /// What has been described so far, for code that walks a description: an editor, say.
    const std::vector<meta::Field>& fields() const& { return fields_; }
    std::vector<meta::Field> fields() && { return std::move(fields_); }
    /// Forgets them, and keeps the memory.
    void clear() { fields_.clear(); }

private:
    Entry add(std::string_view name, std::string_view help, const meta::FieldType& type, void* address);

    std::vector<meta::Field> fields_;
};

/// What files call this value of an enum that has a `choices_of`.
template <class Enum>
    requires std::is_enum_v<Enum>
std::string_view name_of(Enum value) {
    return choices_of(value).at(static_cast<std::size_t>(value));
}

} // namespace throng
