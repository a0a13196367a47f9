// To Lua every number is true, even 0, and to select() it is not. A script that tests one is told to say which it
// means.
#include <throng/script/detail/trace.hpp>

namespace throng::detail {
namespace {

/// The first argument is the marker.
int test(Trace& trace) {
    lua_settop(trace.lua(), 2);
    expect_condition(trace, 2);
    return 1;
}

/// A plain number passes, as in `size or 1`.
int either(Trace& trace) {
    lua_settop(trace.lua(), 2);
    if (const Numbers* numbers = trace.column_at(2); numbers != nullptr && numbers->width == 1) {
        throw Error("a number is always true in Lua, even 0, so what follows this `or` would never count. Compare it, "
                    "as in `x ~= 0 or ...`; math.max(a, b) joins two that are 1 or 0, and `x == nil` finds a missing "
                    "value");
    }
    return 1;
}

constexpr std::array<Trace::Function, 2> test_metamethods{{{"__call", test}, {"__pow", test}}};
constexpr std::array<Trace::Function, 1> either_metamethods{{{"__call", either}}};

} // namespace

// Plain numbers are refused too, since a column that was just given a constant reads back as one.
void expect_condition(const Trace& trace, int index) {
    const Numbers* const numbers = trace.column_at(index);
    if (lua_type(trace.lua(), index) == LUA_TNUMBER || (numbers != nullptr && numbers->width == 1)) {
        throw Error("a number is always true in Lua, even 0, so it cannot be a condition. Compare it: `x ~= 0`, "
                    "`a > b` in place of above(a, b), or `x ~= nil` for whether there is one");
    }
    if (numbers != nullptr) {
        throw Error(kind_of(numbers->width) + " is always true in Lua, so it cannot be a condition. Compare " +
                    (numbers->width == 2 ? "its length()" : "one of its parts") +
                    ", or write `x ~= nil` for whether there is one");
    }
    if (luaL_testudata(trace.lua(), index, "component") != nullptr) {
        throw Error("a component is always true in Lua, so it cannot be a condition. Compare one of its parts; the "
                    "function then passes over the particles that lack it");
    }
}

void push_condition_markers(Trace& trace) {
    trace.push_object("test", test_metamethods);
    trace.push_object("either", either_metamethods);
}

} // namespace throng::detail
