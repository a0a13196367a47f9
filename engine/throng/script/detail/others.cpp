// How a script finds other particles, and affects them.
#include <throng/script/detail/trace.hpp>

#include <throng/core/spelling.hpp>

namespace throng::detail {
namespace {

constexpr auto group_type = "group";

void expect_outermost(const Trace& trace) {
    if (trace.scope != Trace::Scope::step) {
        throw Error("this cannot be done within a test or an effect; do it before, and use the result there");
    }
}

/// Of a search's first argument.
Among among_of(Trace& trace) {
    expect_outermost(trace);
    trace.knows_others = true;
    if (const void* const group = luaL_testudata(trace.lua(), 1, group_type)) {
        return *static_cast<const Among*>(group);
    }
    if (luaL_testudata(trace.lua(), 1, "particle") == nullptr) {
        throw Error("it is called with a colon, on p, p.allies or p.enemies, as in p.enemies:nearest(20)");
    }
    return Among::everyone;
}

/// Below zero for the particles that do not come this way, so that they search for nothing.
Node radius_of(Trace& trace) {
    Node radius = trace.number_at(2);
    const Node none = trace.constant(-1);
    for (const Decision& made : trace.decisions) {
        radius = trace.graph.apply(Op::select, made.test, made.answer ? radius : none, made.answer ? none : radius);
    }
    return radius;
}

void expect_function(const Trace& trace, int index) {
    if (!lua_isfunction(trace.lua(), index)) {
        throw Error("a function of the other particle is wanted here, as in function(other) ... end, not " +
                    trace.kind_at(index));
    }
}

/// What the function that is the third argument gives for a candidate: a number, or for a test 1 or 0.
Node result_of(Trace& trace, bool is_test) {
    if (is_test && lua_gettop(trace.lua()) < 3) {
        return trace.constant(1);
    }
    expect_function(trace, 3);
    constexpr std::uint32_t result = Columns::ending_slot;
    const auto take_result = [&] {
        if (is_test) {
            expect_condition(trace, -1);
        }
        if (is_test && !lua_isboolean(trace.lua(), -1) && luaL_testudata(trace.lua(), -1, "neighbour") == nullptr &&
            !lua_isnil(trace.lua(), -1)) {
            throw Error("the test must return true or false, not " + trace.kind_at(-1));
        }
        const Node value = is_test ? trace.constant(lua_toboolean(trace.lua(), -1)) : trace.number_at(-1);
        trace.assignments = {{result, {value}}};
    };
    const Who candidate{Whose::neighbour, trace.graph.source(Op::candidate)};
    return trace.call_within(Trace::Scope::test, 3, candidate, take_result).at(result).value;
}

int push_if_found(Trace& trace, Node number) {
    if (trace.decide(trace.graph.apply(Op::at_most, trace.constant(0), number))) {
        push_other(trace, {Whose::neighbour, number});
    } else {
        lua_pushnil(trace.lua());
    }
    return 1;
}

Node ask_round(Trace& trace, Op op, bool is_test) {
    const Among among = among_of(trace);
    const Node radius = radius_of(trace);
    return trace.graph.ask(op, static_cast<std::uint32_t>(among), radius, result_of(trace, is_test));
}

int nearest_other(Trace& trace) {
    return push_if_found(trace, ask_round(trace, Op::nearest, true));
}

int count_others(Trace& trace) {
    return trace.push(ask_round(trace, Op::sum, true));
}

int sum_over_others(Trace& trace) {
    return trace.push(ask_round(trace, Op::sum, false));
}

int find_other(Trace& trace) {
    const Among among = among_of(trace);
    if (const Numbers* const given = trace.column_at(2); given == nullptr || given->width != 2) {
        throw Error("it takes a handle, kept as in: columns { target = vec(0, 0) } and p.target = other.handle");
    }
    const Numbers handle = trace.vector_at(2);
    return push_if_found(trace, trace.graph.ask(Op::find, static_cast<std::uint32_t>(among), handle[0], handle[1]));
}

int affect_other(Trace& trace) {
    expect_outermost(trace);
    const auto* const other = static_cast<const Who*>(luaL_testudata(trace.lua(), 1, "neighbour"));
    if (other == nullptr || other->whose != Whose::neighbour) {
        throw Error("it is called with a colon on a neighbour, as in foe:affect(function(other) ... end)");
    }
    expect_function(trace, 2);
    const auto earlier = static_cast<std::size_t>(
        std::distance(trace.assignments.lower_bound(key_of(Whose::effect, 0)), trace.assignments.end()));
    const Assignments effect = trace.call_within(Trace::Scope::effect, 2, {Whose::target}, [] {});
    trace.write(trace.graph.key_for(effect, earlier), trace.graph.apply(Op::add, other->number, trace.constant(1)));
    return 0;
}

constexpr auto methods_for_others = std::to_array<Trace::Function>({{"nearest", nearest_other},
                                                                    {"count", count_others},
                                                                    {"sum", sum_over_others},
                                                                    {"find", find_other},
                                                                    {"affect", affect_other}});

int get_search(Trace& trace) {
    static constexpr std::array<std::string_view, 4> names{"nearest", "count", "sum", "find"};
    const std::string name = trace.text_at(2);
    if (std::find(names.begin(), names.end(), name) == names.end()) {
        throw Error("allies and enemies have no " + in_quotes(name) + suggestion(name, names));
    }
    trace.push_table("methods");
    lua_getfield(trace.lua(), -1, name.c_str());
    return 1;
}

constexpr std::array<Trace::Function, 1> group_metamethods{{{"__index", get_search}}};

} // namespace

void open_others(Trace& trace) {
    trace.set_functions(methods_for_others);
}

void push_group(Trace& trace, Among among) {
    if (!trace.translation.columns.has_teams()) {
        throw Error(R"(only particles in a team have allies and enemies, and none here is; the initializer is )"
                    R"({"type": "team", "value": 1})");
    }
    new (trace.push_object(group_type, group_metamethods, sizeof(Among))) Among(among);
}

} // namespace throng::detail
