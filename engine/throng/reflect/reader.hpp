#pragma once

#include <throng/core/value.hpp>
#include <throng/reflect/catalogue.hpp>

#include <map>

namespace throng::meta {

/// The member whose key is this word, however it is spelt; or null.
const Value::Member* find_member(const Value& object, std::string_view word);
/// What a message calls a value that is not what was wanted: `a list of 3`, `"fast"`, `1.9`.
std::string mention(const Value& value);
/// Its text, where a number may stand for its digits.
std::string text_in(const Value& value);
/// Its number, which may be written as a text.
std::optional<double> number_in(const Value& value);
/// A file that was named at `location`, as the program must open it.
std::string file_beside(const Location& location, std::string name);
/// Whether it is there, and is no folder, pipe or device.
bool is_file(const std::string& file);

struct NamedValue {
    std::string name;
    Location location; ///< Of the name.
    const Value* value = nullptr;
    bool listed = false; ///< It is an item of a list, and holds its own "name".
};
/// The items of a Named list, in whichever form it is written.
std::vector<NamedValue> items_of(const Value& list, std::string_view family);

/// Fills described structs from Values. It goes on past an error, so that one run finds them all.
class Reader {
public:
    explicit Reader(Catalogue catalogue = {});

    /// Makes a name of a family known. `thing` is what a reference to it shares. Without one it is known to be
    /// broken, and references to it fail without another message.
    void declare(std::string_view family, const std::string& name, std::shared_ptr<const void> thing = nullptr);
    /// From now on a name of this family that was not declared is an error.
    void expect_names(std::string_view family) { names_[std::string(family)]; }
    /// Lets points be written as percentages of this.
    void set_extent(Vec2 size) { extent_ = size; }

    /// These return whether all that they read was sound.
    bool read(const Value& value, const Field& field);
    /// Reads an object's members into the fields. `subject` is what messages call it. Keys in `elsewhere` are left.
    bool read_members(const Value& object, std::span<const Field> fields, const std::string& subject,
                      std::span<const std::string_view> elsewhere = {}, bool amend = false);
    bool read_object(const Value& value, Object& object);

    void report(const Location& location, std::string message);
    /// Reports what was thrown: at its own places if it has them, or else at `location`.
    void report(const Location& location, const Error& error, const std::string& subject);
    /// Throws InputError, with the errors in the order of their places, if there are any.
    void finish();

    /// The files that were named, each once.
    const std::vector<std::string>& files() const { return files_; }

private:
    /// Where a value goes: a field, or an item of it.
    struct Target {
        const Field& field;
        const FieldType& type;
        void* address = nullptr;
        bool amend = false; ///< It holds what `like` gave, and the value says only what differs.
    };
    using Names = std::map<std::string, std::shared_ptr<const void>, std::less<>>;

    // reader.cpp
    /// Reports a limit that was passed, and throws all the errors so far.
    [[noreturn]] void give_up(const Location& location, std::string message);
    void read(const Value& value, const Target& target);
    void read_optional(const Value& value, const Target& target);
    void read_any(const Value& value, const Target& target);
    void read_list(const Value& value, const Target& target);
    void amend_behaviours(std::span<const Value> items, const Target& target);
    void read_struct(const Value& value, const Target& target, const std::string& subject,
                     std::span<const std::string_view> elsewhere = {}, bool validate = true);
    void read_behaviour(const Value& value, const Target& target);
    void read_parameters(const Value& value, Object& object, bool amend);
    /// Runs a struct's own check, and returns whether it passed.
    bool passes(const std::function<void()>& check, const Location& location, const std::string& subject);
    const CatalogueEntry* find_type(const Value& name, std::string_view family);
    std::vector<const Value*> match(const Value& object, std::span<const Field> fields, const std::string& subject,
                                    std::span<const std::string_view> elsewhere, Value& loose_point);

    // reader_names.cpp
    void declare_items(const Value* list, const FieldType& type);
    void read_named(const Value& value, const Target& target);
    std::vector<NamedValue> lineage_of(const NamedValue& item, std::span<const NamedValue> by_name,
                                       std::string_view family);
    void count_copy(const Value& original, const Location& copier);
    const Names::value_type* find_name(const Value& name, std::string_view family);
    void read_reference(const Value& value, const Target& target);
    void read_name(const Value& value, const Target& target);
    void read_file_name(const Location& location, std::string& name);
    void count_file(const std::string& file, const Location& location);

    // reader_scalars.cpp
    void refuse(const Value& value, const Target& target, std::string_view wanted);
    std::optional<double> number_from(const Value& value, const Target& target, std::optional<float> whole = {});
    std::optional<Vec2> pair_from(const Value& value, const Target& target, std::array<std::string_view, 2> keys);
    void read_boolean(const Value& value, const Target& target);
    void read_integer(const Value& value, const Target& target);
    void read_number(const Value& value, const Target& target);
    void read_text(const Value& value, const Target& target);
    void read_point(const Value& value, const Target& target);
    void read_range(const Value& value, const Target& target);
    void read_colour(const Value& value, const Target& target);
    void read_choice(const Value& value, const Target& target);

    Catalogue catalogue_;
    std::map<std::string, Names, std::less<>> names_;
    /// By family and folded name: the only name that folds to it, or null if several do.
    std::map<std::pair<std::string, std::string>, const Names::value_type*> spellings_;
    std::optional<Vec2> extent_;
    std::vector<std::string> files_;
    std::vector<Diagnostic> errors_;
    std::size_t failures_ = 0; ///< Counts also those that need no message of their own.
    std::size_t values_read_ = 0;
    std::size_t values_copied_ = 0; ///< By `like`.
    std::size_t behaviours_ = 0;
    std::size_t file_bytes_ = 0; ///< Of the files that were named.
    int depth_ = 0;
};

} // namespace throng::meta
