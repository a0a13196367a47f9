// A script's globals, and the few of Lua's basic functions that it has. With no pcall, nothing can outlive its budget;
// with no metatables, nothing runs unseen; and nothing shows an address or an order of hashing.
#include <throng/script/detail/trace.hpp>

#include <throng/core/spelling.hpp>

namespace throng::detail {
namespace {

constexpr auto withheld = std::to_array<std::string_view>(
    {"_G",       "collectgarbage", "coroutine", "debug",   "dofile",       "getmetatable", "io",
     "load",     "loadfile",       "next",      "os",      "package",      "pcall",        "rawequal",
     "rawget",   "rawlen",         "rawset",    "require", "setmetatable", "string",       "table",
     "tonumber", "tostring",       "utf8",      "warn",    "xpcall"});

std::string why_unknown(Trace& trace, const std::string& name) {
    if (name == "print") {
        return "there is no print: keep the value in a column, as in columns { seen = 0 } and p.seen = ..., and "
               "inspect a particle";
    }
    if (std::find(withheld.begin(), withheld.end(), name) != withheld.end()) {
        return "scripts do not have Lua's " + in_quotes(name);
    }
    const std::string start = "there is no " + in_quotes(name);
    if (name == "p" || name == "step") {
        return start + " here; it comes as an argument, as in: function steer(p, step)";
    }
    trace.push_table("math");
    if (lua_getfield(trace.lua(), -1, name.c_str()) != LUA_TNIL) {
        return start + "; did you mean math." + name + "?";
    }
    if (name == "time" || name == "dt") {
        return start + "; did you mean step." + name + "?";
    }
    if (trace.translation.columns.find(name) != nullptr || name == "kill") {
        return start + "; did you mean " + (name == "kill" ? "p:kill()" : "p." + name) + "?";
    }
    trace.push_table("globals");
    const std::vector<std::string> known = names_in(trace, -1);
    const std::vector<std::string_view> words(known.begin(), known.end());
    const std::string_view nearest = nearest_word(name, words);
    return nearest.empty() ? start : start + "; did you mean " + in_quotes(nearest) + "?";
}

int get_global(Trace& trace) {
    const std::string name = trace.text_at(2);
    trace.push_table("globals");
    if (lua_getfield(trace.lua(), -1, name.c_str()) == LUA_TNIL) {
        throw Error(why_unknown(trace, name));
    }
    trace.translation.globals_read.insert(name);
    return 1;
}

int set_global(Trace& trace) {
    const std::string name = trace.text_at(2);
    if (trace.in_function) {
        throw Error(no_memory(name));
    }
    if (name == "params" || name == "defaults" || name == "columns") {
        throw Error(name == "params" ? "parameters are declared as in: defaults { strength = 10 }"
                                     : "leave out the \"=\", as in: " + name + " { name = 0 }");
    }
    if (lua_isfunction(trace.lua(), 3)) {
        trace.translation.functions[name] = trace.line();
    } else {
        trace.translation.functions.erase(name);
    }
    trace.push_table("globals");
    lua_pushvalue(trace.lua(), 3);
    lua_setfield(trace.lua(), -2, name.c_str());
    return 0;
}

void expect_table(Trace& trace) {
    if (!lua_istable(trace.lua(), 1)) {
        throw Error("a table is wanted here, not " + trace.kind_at(1));
    }
}

int next_item(lua_State* lua) {
    const lua_Integer place = luaL_intop(+, luaL_checkinteger(lua, 2), 1);
    lua_pushinteger(lua, place);
    return lua_geti(lua, 1, place) == LUA_TNIL ? 1 : 2;
}

int items(Trace& trace) {
    expect_table(trace);
    lua_pushcfunction(trace.lua(), next_item);
    lua_pushvalue(trace.lua(), 1);
    lua_pushinteger(trace.lua(), 0);
    return 3;
}

/// Its upvalues are the table, the list of its keys, and how many of those are done.
int next_member(lua_State* lua) {
    const lua_Integer place = lua_tointeger(lua, lua_upvalueindex(3)) + 1;
    lua_pushinteger(lua, place);
    lua_replace(lua, lua_upvalueindex(3));
    lua_rawgeti(lua, lua_upvalueindex(2), place);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, lua_upvalueindex(1));
    return 2;
}

/// Whole numbers in order, and then names in order.
int members(Trace& trace) {
    expect_table(trace);
    lua_State* const lua = trace.lua();
    lua_settop(lua, 1);
    std::vector<lua_Integer> numbers;
    for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1)) {
        if (lua_isinteger(lua, -2) != 0) {
            numbers.push_back(lua_tointeger(lua, -2));
        } else if (lua_type(lua, -2) != LUA_TSTRING) {
            throw Error("only keys that are names or whole numbers have an order");
        }
    }
    std::sort(numbers.begin(), numbers.end());
    lua_newtable(lua);
    lua_Integer count = 0;
    for (const lua_Integer number : numbers) {
        lua_pushinteger(lua, number);
        lua_rawseti(lua, 2, ++count);
    }
    for (const std::string& name : names_in(trace, 1)) {
        lua_pushlstring(lua, name.data(), name.size());
        lua_rawseti(lua, 2, ++count);
    }
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_member, 3);
    return 1;
}

int type_of(Trace& trace) {
    const Numbers* const numbers = trace.column_at(1);
    lua_pushstring(trace.lua(),
                   numbers != nullptr ? kind_of(numbers->width).substr(2).c_str() : luaL_typename(trace.lua(), 1));
    return 1;
}

[[noreturn]] void raise(Trace& trace, int message, const char* otherwise) {
    if (trace.scope != Trace::Scope::step) {
        throw Error("a test or an effect cannot raise an error");
    }
    throw ScriptFault{trace.line(), lua_isstring(trace.lua(), message) != 0 ? trace.text_at(message) : otherwise, true};
}

int raise_error(Trace& trace) {
    raise(trace, 1, "the script raised an error");
}

int insist(Trace& trace) {
    expect_condition(trace, 1);
    if (lua_toboolean(trace.lua(), 1) == 0) {
        raise(trace, 2, "this assertion failed");
    }
    return lua_gettop(trace.lua());
}

constexpr std::array<Trace::Function, 5> basic_functions{
    {{"ipairs", items}, {"pairs", members}, {"type", type_of}, {"error", raise_error}, {"assert", insist}}};
constexpr std::array<Trace::Function, 2> environment_metamethods{{{"__index", get_global}, {"__newindex", set_global}}};

} // namespace

std::vector<std::string> names_in(Trace& trace, int table) {
    lua_State* const lua = trace.lua();
    table = lua_absindex(lua, table);
    std::vector<std::string> names;
    std::size_t work = 0;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1), ++work) {
        if (lua_type(lua, -2) == LUA_TSTRING) {
            names.emplace_back(lua_tostring(lua, -2), lua_rawlen(lua, -2));
        }
    }
    trace.translation.budget.spend(work);
    std::sort(names.begin(), names.end());
    return names;
}

void open_basics(Trace& trace) {
    trace.set_functions(basic_functions);
}

void push_environment(Trace& trace) {
    trace.push_object("environment", environment_metamethods);
}

} // namespace throng::detail
