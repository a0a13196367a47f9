// Columns as Lua values: their parts, arithmetic and comparisons.
#include <throng/script/detail/trace.hpp>

#include <throng/core/described.hpp>
#include <throng/core/spelling.hpp>

namespace throng::detail {
namespace {

constexpr std::array<std::string_view, 2> vector_parts{"x", "y"};
constexpr std::array<std::string_view, 4> colour_parts{"red", "green", "blue", "alpha"};

/// The name of the metatable, which Lua's own messages use.
constexpr auto column_type = "column";
/// The types of the markers of `overloadable`, and of what they wrap.
constexpr auto operand_type = "operand";
constexpr auto side_type = "side";
constexpr auto length_type = "length";
/// Counting this many items of a table costs an instruction.
constexpr lua_Integer items_an_instruction = 8;

/// Up to this, a whole power is worked out by multiplying.
constexpr float most_factors = 64;

std::size_t part_named(Trace& trace, const Numbers& numbers) {
    const std::span<const std::string_view> names =
        numbers.width == 2 ? std::span<const std::string_view>(vector_parts) : colour_parts;
    if (numbers.width == 1) {
        throw Error("this is a number, which has no parts such as " + in_quotes(trace.text_at(2)));
    }
    if (const lua_Integer place = lua_tointeger(trace.lua(), 2); place >= 1 && place <= std::ssize(names)) {
        return static_cast<std::size_t>(place - 1);
    }
    const std::string name = trace.text_at(2);
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
        throw Error(kind_of(numbers.width) + " has no part " + in_quotes(name) + ", only " +
                    (numbers.width == 2 ? "x and y" : "red, green, blue and alpha"));
    }
    return static_cast<std::size_t>(found - names.begin());
}

int get_part(Trace& trace) {
    const Numbers numbers = trace.numbers_at(1);
    return trace.push(numbers[part_named(trace, numbers)]);
}

/// As with a table, this changes the particle only while the value is still the particle's.
int set_part(Trace& trace) {
    Numbers& numbers = *trace.column_at(1);
    bool current = numbers.origin != nullptr;
    for (std::uint32_t part = 0; current && numbers.whose != Whose::neighbour && part < numbers.width; ++part) {
        current = trace.read(key_of(numbers.whose, numbers.origin->first + part)) == numbers[part];
    }
    numbers.parts[part_named(trace, numbers)] = trace.number_at(3);
    if (current) {
        assign(trace, *numbers.origin, numbers, numbers.whose);
    }
    return 0;
}

template <Op op>
int arithmetic(Trace& trace) {
    return trace.push(trace.apply(op, trace.numbers_at(1), input_count(op) > 1 ? trace.numbers_at(2) : Numbers()));
}

Numbers quotient(Trace& trace) {
    return trace.apply(Op::floor, trace.apply(Op::divide, trace.numbers_at(1), trace.numbers_at(2)));
}

int floor_divide(Trace& trace) {
    return trace.push(quotient(trace));
}

int modulo(Trace& trace) {
    const Numbers whole = trace.apply(Op::multiply, quotient(trace), trace.numbers_at(2));
    return trace.push(trace.apply(Op::subtract, trace.numbers_at(1), whole));
}

Numbers raised(Trace& trace, const Numbers& base, Node exponent) {
    const std::optional<float> known = trace.graph.constant_of(exponent);
    if (known == 0.5F) {
        return trace.apply(Op::root, base);
    }
    if (!known || !(std::abs(*known) <= most_factors) || *known != std::floor(*known) || *known == 0) {
        return trace.apply(Op::power, base, {1, {exponent}});
    }
    Numbers product = base;
    for (auto factors = static_cast<int>(std::abs(*known)); factors > 1; --factors) {
        product = trace.apply(Op::multiply, product, base);
    }
    return *known > 0 ? product : trace.apply(Op::divide, {1, {trace.constant(1)}}, product);
}

/// Takes an argument out of its wrapping, if it has one of this type.
bool unwrap(Trace& trace, int index, const char* type) {
    if (luaL_testudata(trace.lua(), index, type) == nullptr) {
        return false;
    }
    lua_getiuservalue(trace.lua(), index, 1);
    lua_replace(trace.lua(), index);
    return true;
}

/// Of two plain numbers or two texts; nothing for any other arguments. Numbers are compared as a column would hold
/// them, unless both are Lua's integers. Texts are compared by their bytes, whatever the locale.
std::optional<std::partial_ordering> plain_order(Trace& trace) {
    lua_State* const lua = trace.lua();
    if (lua_isinteger(lua, 1) != 0 && lua_isinteger(lua, 2) != 0) {
        return lua_tointeger(lua, 1) <=> lua_tointeger(lua, 2);
    }
    if (lua_type(lua, 1) == LUA_TNUMBER && lua_type(lua, 2) == LUA_TNUMBER) {
        return static_cast<float>(lua_tonumber(lua, 1)) <=> static_cast<float>(lua_tonumber(lua, 2));
    }
    if (lua_type(lua, 1) == LUA_TSTRING && lua_type(lua, 2) == LUA_TSTRING) {
        return trace.text_at(1).compare(trace.text_at(2)) <=> 0;
    }
    return std::nullopt;
}

bool are_equal(Trace& trace) {
    if (const auto order = plain_order(trace)) {
        return *order == std::partial_ordering::equivalent;
    }
    const auto is_numbers = [&](int index) {
        return trace.column_at(index) != nullptr || lua_type(trace.lua(), index) == LUA_TNUMBER;
    };
    for (const int index : {1, 2}) {
        const Numbers* const numbers = trace.column_at(index);
        if (numbers != nullptr && numbers->width == 1 && lua_isboolean(trace.lua(), 3 - index)) {
            throw Error("a number never equals true or false; compare it with 0");
        }
    }
    const auto is_neighbour = [&](int index) { return luaL_testudata(trace.lua(), index, "neighbour") != nullptr; };
    if (is_neighbour(1) && is_neighbour(2) && lua_rawequal(trace.lua(), 1, 2) == 0) {
        throw Error("compare particles by their handles: a.handle == b.handle");
    }
    if (!is_numbers(1) || !is_numbers(2)) {
        return lua_rawequal(trace.lua(), 1, 2) != 0;
    }
    const Numbers each = trace.apply(Op::equal, trace.numbers_at(1), trace.numbers_at(2));
    Node all = each[0];
    for (std::size_t part = 1; part < each.width; ++part) {
        all = trace.graph.apply(Op::minimum, all, each[part]);
    }
    return trace.decide(all);
}

/// For Op::less or Op::at_most. Lua turns `>` round, so either argument may be the wrapped one.
bool are_in_order(Trace& trace, Op op) {
    unwrap(trace, 1, side_type);
    unwrap(trace, 2, side_type);
    if (const auto order = plain_order(trace)) {
        return op == Op::less ? std::is_lt(*order) : std::is_lteq(*order);
    }
    const Numbers a = trace.numbers_at(1);
    const Numbers b = trace.numbers_at(2);
    if (a.width > 1 || b.width > 1) {
        throw Error(kind_of(std::max(a.width, b.width)) + " is neither more nor less than anything: compare " +
                    (std::max(a.width, b.width) == 2 ? "its length(), its .x or its .y" : "one of its parts"));
    }
    return trace.decide(trace.graph.apply(op, a[0], b[0]));
}

int less(Trace& trace) {
    const bool answer = unwrap(trace, 2, operand_type) ? !are_equal(trace) : are_in_order(trace, Op::less);
    lua_pushboolean(trace.lua(), static_cast<int>(answer));
    return 1;
}

int at_most(Trace& trace) {
    const bool answer = unwrap(trace, 2, operand_type) ? are_equal(trace) : are_in_order(trace, Op::at_most);
    lua_pushboolean(trace.lua(), static_cast<int>(answer));
    return 1;
}

/// The marker holds itself, and wraps the second argument. What is wrapped already was the first half of `a | b`.
int wrap(Trace& trace) {
    lua_State* const lua = trace.lua();
    lua_getiuservalue(lua, 1, 1);
    const bool is_marker = lua_rawequal(lua, 1, -1) != 0;
    lua_pushvalue(lua, 2);
    if (!is_marker) {
        lua_arith(lua, LUA_OPBOR);
    }
    lua_newuserdatauv(lua, 0, 1);
    lua_getmetatable(lua, 1);
    lua_setmetatable(lua, -2);
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, 1);
    return 1;
}

int power(Trace& trace) {
    return unwrap(trace, 2, operand_type) ? trace.push(raised(trace, trace.numbers_at(1), trace.number_at(2)))
                                          : wrap(trace);
}

/// Of a table, the items before the first nil.
int length(Trace& trace) {
    lua_State* const lua = trace.lua();
    lua_Integer count = 0;
    if (lua_type(lua, 2) == LUA_TSTRING) {
        count = static_cast<lua_Integer>(lua_rawlen(lua, 2));
    } else if (lua_istable(lua, 2)) {
        for (; lua_rawgeti(lua, 2, count + 1) != LUA_TNIL; lua_pop(lua, 1)) {
            ++count;
        }
        if (count >= items_an_instruction) {
            trace.translation.budget.spend(static_cast<std::size_t>(count / items_an_instruction));
        }
    } else {
        throw Error("# counts a table or a text, not " + trace.kind_at(2) +
                    (trace.column_at(2) != nullptr ? "; a vector has length(v)" : ""));
    }
    lua_pushinteger(lua, count);
    return 1;
}

constexpr std::array<Trace::Function, 12> column_metamethods{{
    {"__index", get_part},
    {"__newindex", set_part},
    {"__add", arithmetic<Op::add>},
    {"__sub", arithmetic<Op::subtract>},
    {"__mul", arithmetic<Op::multiply>},
    {"__div", arithmetic<Op::divide>},
    {"__unm", arithmetic<Op::negate>},
    {"__idiv", floor_divide},
    {"__mod", modulo},
    {"__pow", power},
    {"__lt", less},
    {"__le", at_most},
}};

constexpr std::array<Trace::Function, 4> operand_metamethods{
    {{"__bor", wrap}, {"__pow", power}, {"__lt", less}, {"__le", at_most}}};
constexpr std::array<Trace::Function, 1> length_metamethods{{{"__pow", length}}};

} // namespace

void push_markers(Trace& trace) {
    for (const char* type : {operand_type, side_type}) {
        trace.push_object(type, operand_metamethods);
        lua_pushvalue(trace.lua(), -1);
        lua_setiuservalue(trace.lua(), -2, 1);
    }
    trace.push_object(length_type, length_metamethods);
}

std::string kind_of(std::size_t width) {
    return width == 1 ? "a number" : width == 2 ? "a vector" : "a colour";
}

Numbers colour_from(const Trace& trace, const std::string& text) {
    try {
        const auto colour = from_value<Colour>(Value::of_text(text));
        const auto share = [&](std::uint8_t channel) { return trace.constant(channel / 255.); };
        return {4, {share(colour.red), share(colour.green), share(colour.blue), share(colour.alpha)}};
    } catch (const InputError&) {
        throw Error(in_quotes(text) + " is no number, nor a colour such as \"#ff8000\"");
    }
}

Node Trace::constant(double value) const {
    return graph.constant(static_cast<float>(value));
}

Numbers* Trace::column_at(int index) const {
    return static_cast<Numbers*>(luaL_testudata(lua(), index, column_type));
}

std::string Trace::kind_at(int index) const {
    if (const Numbers* numbers = column_at(index)) {
        return kind_of(numbers->width);
    }
    switch (lua_type(lua(), index)) {
    case LUA_TNONE:
        return "nothing";
    case LUA_TNIL:
        return "nil";
    case LUA_TBOOLEAN:
        return "true or false";
    case LUA_TSTRING:
        return "a text";
    case LUA_TUSERDATA:
        return "something with parts, of which one must be named";
    default:
        return with_article(luaL_typename(lua(), index));
    }
}

Numbers Trace::numbers_at(int index) const {
    if (const Numbers* numbers = column_at(index)) {
        return {numbers->width, numbers->parts};
    }
    if (lua_type(lua(), index) == LUA_TNUMBER) {
        return {1, {constant(lua_tonumber(lua(), index))}};
    }
    if (lua_type(lua(), index) == LUA_TSTRING) {
        return colour_from(*this, text_at(index));
    }
    if (luaL_getmetafield(lua(), index, "__tostring") != LUA_TNIL) {
        lua_pop(lua(), 1);
        throw Error(luaL_tolstring(lua(), index, nullptr));
    }
    throw Error("a number or a vector is wanted here, not " + kind_at(index) +
                (lua_istable(lua(), index)     ? "; a vector is written vec(x, y)"
                 : lua_isboolean(lua(), index) ? "; select(test, 1, 0) makes a number of it"
                                               : ""));
}

Node Trace::number_at(int index) const {
    const Numbers numbers = numbers_at(index);
    if (numbers.width != 1) {
        throw Error("a number is wanted here, not " + kind_of(numbers.width));
    }
    return numbers[0];
}

Numbers Trace::vector_at(int index) const {
    const Numbers numbers = numbers_at(index);
    if (numbers.width != 2) {
        throw Error("a vector is wanted here, not " + kind_of(numbers.width));
    }
    return numbers;
}

std::string Trace::text_at(int index) const {
    if (lua_isstring(lua(), index) == 0) {
        throw Error("a name is wanted here, not " + kind_at(index));
    }
    lua_pushvalue(lua(), index); // a number is turned into text where it lies
    std::string text = lua_tostring(lua(), -1);
    lua_pop(lua(), 1);
    return text;
}

int Trace::push(const Numbers& numbers) const {
    if (const std::optional<float> value = graph.constant_of(numbers[0]); value && numbers.width == 1) {
        lua_pushnumber(lua(), *value);
    } else {
        new (lua_newuserdatauv(lua(), sizeof(Numbers), 0)) Numbers(numbers);
        set_metatable(column_type, column_metamethods);
    }
    return 1;
}

Numbers Trace::apply(Op op, const Numbers& a, const Numbers& b, const Numbers& c) const {
    Numbers result{std::max({a.width, b.width, c.width})};
    if (result.width == 4 && (a.width == 2 || b.width == 2 || c.width == 2)) {
        throw Error("a vector and a colour cannot be combined");
    }
    for (std::size_t part = 0; part < result.width; ++part) {
        result.parts[part] = graph.apply(op, a[part], b[part], c[part]);
    }
    return result;
}

} // namespace throng::detail
