// One run of a script, which takes down what it does to a particle.
#pragma once

#include <throng/core/value.hpp>
#include <throng/script/detail/branches.hpp>
#include <throng/script/detail/columns.hpp>
#include <throng/script/detail/sandbox.hpp>

#include <set>

namespace throng::detail {

/// Lua lets no metamethod see `column == 3`, which would be false in silence; nor `a < b` of two numbers, which would
/// compare doubles; nor `2 ^ x`, which would go to the C library; nor `#t`, which for a table with holes depends on a
/// random seed. So in a text whose syntax is sound, these become operators of the same precedence on a marker, which
/// wraps the operand that follows it:
///
///     a == b    a <= _OPERAND | b
///     a ~= b    a < _OPERAND | b
///     a < b     a < _SIDE | b          and so for >, <= and >=
///     a ^ b     a ^ _OPERAND ^ b
///     #t        _LENGTH ^ t
///
/// Nor does any see `if column then`, which would always be true. So what is tested goes through a marker too:
///
///     if a      if _TEST(a)            and so for elseif, while and until
///     not a     not _TEST ^ a
///     a and b   _TEST(a) and b
///     a or b    _EITHER(a) or b        but for the `a` of `test and a or b`
///
/// The result is a chunk that takes those five markers, and returns the script as a function. No line changes its
/// number. Throws ScriptFault if the text itself names a marker.
std::string overloadable(std::string_view text);

/// What all the runs of one script share.
struct Translation {
    const Value& params;
    const ScriptSprites& sprites;
    std::string text; ///< See `overloadable`.
    Columns columns;
    Graph graph;
    Budget budget;
    std::vector<std::string> reasons;
    std::map<std::string, int> functions; ///< The global ones, with their lines.
    std::map<std::string, int> summons;   ///< The kinds, likewise.
    std::set<std::string> globals_read;
    std::set<std::string> params_known; ///< Read, or given a default.

    /// Its index in `reasons`.
    std::uint16_t reason_for(const std::string& message);
};

/// A number, a vector or a colour, each part of which may differ from particle to particle.
struct Numbers {
    std::size_t width = 1;
    std::array<Node, 4> parts{};
    /// Where it was read, so that `p.velocity.x = 0` can change that.
    const Columns::Column* origin = nullptr;
    Whose whose = Whose::own;

    /// A number stands for every part.
    Node operator[](std::size_t part) const { return parts[width == 1 ? 0 : part]; }
};

/// A particle that a script holds.
struct Who {
    Whose whose = Whose::own;
    Node number = 0; ///< Of a neighbour.
};

class Trace : public Sandbox {
public:
    /// Something that scripts call. Its arguments are on Lua's stack, and it returns how many results it pushed.
    struct Function {
        const char* name;
        int (*body)(Trace&);
    };

    /// Whether a function of the step is running, or within it one that it gave to a search, or to `affect`.
    enum class Scope { step, test, effect };

    /// The first comparisons get these answers, and later ones are true.
    Trace(Translation& shared, std::vector<Decision> answers);

    /// Runs the file, and then its function of this name, if one is named. Throws ScriptFault.
    void run(const char* function);

    /// The answer to whether an expression is other than 0, for this run.
    bool decide(Node test);
    Node read(std::uint32_t key) const;
    void write(std::uint32_t key, Node value, std::uint16_t reason = 0);
    Node draw();
    /// Follows every way through the function at this place of the stack, and joins what they assign. `after` is called
    /// at the end of each, with the result on top of the stack.
    Assignments call_within(Scope inner, int function, Who argument, const std::function<void()>& after);

    // values.cpp
    Node constant(double value) const;
    /// Null if the value on the stack is no column.
    Numbers* column_at(int index) const;
    /// Throw Error, which says what is there in its place.
    Numbers numbers_at(int index) const;
    Node number_at(int index) const;
    Numbers vector_at(int index) const;
    std::string text_at(int index) const;
    /// "a vector", "nil"
    std::string kind_at(int index) const;
    /// A constant number is pushed as one of Lua's. Returns 1.
    int push(const Numbers& numbers) const;
    int push(Node node) const { return push(Numbers{1, {node}}); }
    /// Part by part.
    Numbers apply(Op op, const Numbers& a, const Numbers& b = {}, const Numbers& c = {}) const;

    /// Puts the functions into the table on top of the stack.
    void set_functions(std::span<const Function> functions) const;
    /// Pushes something that has only these metamethods, and that holds one Lua value and so many bytes.
    void* push_object(const char* type, std::span<const Function> metamethods, std::size_t bytes = 0) const;
    /// Tables that last for the run.
    void push_table(const char* name) const { luaL_getsubtable(lua(), LUA_REGISTRYINDEX, name); }

    Translation& translation;
    Graph& graph;
    std::vector<Decision> decisions;
    Assignments assignments;
    bool in_function = false;
    Scope scope = Scope::step;
    bool knows_others = false; ///< It has searched.

private:
    void call(const char* function);
    /// For the object on top of the stack.
    void set_metatable(const char* type, std::span<const Function> metamethods) const;

    std::vector<Decision> answers_;
    std::uint32_t draws_ = 0;
};

/// Calls `work`, and returns the name of a variable that it changed, of those that the script's functions have
/// captured.
std::optional<std::string> variable_changed_by(Trace& trace, const std::function<void()>& work);

std::string kind_of(std::size_t width);
/// What to say of a function that changes a variable from outside it.
std::string no_memory(const std::string& variable);

// What a script finds. Those that open something put it into the table on top of the stack.
void open_mathematics(Trace& trace);
void open_basics(Trace& trace);
void open_declarations(Trace& trace);
void open_others(Trace& trace);
/// Pushes the script's _ENV, which keeps its globals in the table "globals".
void push_environment(Trace& trace);
/// Pushes the first three arguments of what `overloadable` makes.
void push_markers(Trace& trace);
/// Pushes the other two.
void push_condition_markers(Trace& trace);
/// Throws Error for a value that reads like a test, and that Lua would always take for true.
void expect_condition(const Trace& trace, int index);
void push_particle(Trace& trace);
void push_other(Trace& trace, Who who);
void push_group(Trace& trace, Among among);
void push_step(Trace& trace);
/// Throws Error for one that is read only, or of another width.
void assign(Trace& trace, const Columns::Column& column, const Numbers& value, Whose whose);
/// The keys of a table that are texts, in order.
std::vector<std::string> names_in(Trace& trace, int table);
/// "#rrggbb" and the like, as Numbers.
Numbers colour_from(const Trace& trace, const std::string& text);

} // namespace throng::detail
