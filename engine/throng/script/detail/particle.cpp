// The `p` and the `step` that a script's functions are given.
#include <throng/script/detail/trace.hpp>

#include <throng/core/spelling.hpp>
#include <throng/script/access.hpp>

namespace throng::detail {
namespace {

using Form = Slot::Form;

void push_parts(Trace& trace, const std::string& prefix, Who who);

/// Of the first argument, which is a particle or one of its components.
Who who_of(const Trace& trace) {
    Who who = *static_cast<const Who*>(lua_touserdata(trace.lua(), 1));
    if (who.whose == Whose::own && trace.scope == Trace::Scope::effect) {
        who.whose = Whose::asker;
    }
    return who;
}

bool is_method_call(const Trace& trace) {
    return luaL_testudata(trace.lua(), 1, "particle") != nullptr ||
           luaL_testudata(trace.lua(), 1, "neighbour") != nullptr;
}

void expect_changeable(const Trace& trace, Whose whose) {
    if (trace.scope == Trace::Scope::test) {
        throw Error("a test only answers, and can change nothing");
    }
    if (whose == Whose::neighbour) {
        throw Error("a neighbour is changed through an effect, as in foe:affect(function(other) other.life = "
                    "other.life - 1 end)");
    }
    if ((whose == Whose::own) == (trace.scope == Trace::Scope::effect)) {
        throw Error("an effect runs at another time than the rest, so neither can change what the other has read");
    }
}

/// The one that a method changes. A dot may stand for the colon while there is nobody else.
Whose subject_of(const Trace& trace) {
    if (!is_method_call(trace) && trace.knows_others) {
        throw Error("it is called with a colon, as in p:kill()");
    }
    const Whose whose = is_method_call(trace) ? who_of(trace).whose : Whose::own;
    expect_changeable(trace, whose);
    return whose;
}

/// Of the first argument: empty for the particle, and "health." for its health.
std::string prefix_of(Trace& trace) {
    lua_getiuservalue(trace.lua(), 1, 1);
    std::string prefix = trace.text_at(-1);
    lua_pop(trace.lua(), 1);
    return prefix;
}

std::string name_a_part(const Trace& trace, const std::string& prefix) {
    std::string choices;
    for (const std::string_view name : trace.translation.columns.names_after(prefix)) {
        if (choices.size() < Sandbox::longest_text / 2) {
            choices.append(choices.empty() ? "p." : ", p.").append(prefix).append(name);
        }
    }
    return "name one of the parts of " + ("p." + prefix).substr(0, prefix.size() + 1) + ": " + choices;
}

[[noreturn]] void refuse_unknown(const Trace& trace, const std::string& prefix, const std::string& name) {
    const std::vector<std::string_view> names = trace.translation.columns.names_after(prefix);
    if (!prefix.empty()) {
        throw Error("p." + prefix.substr(0, prefix.size() - 1) + " has no part " + in_quotes(name) +
                    suggestion(name, names));
    }
    if (name == "sprite") {
        throw Error("p.sprite can only be written; keep what it shows in a column of the script's own");
    }
    if (const std::string_view holders = holders_of(name); !holders.empty()) {
        throw Error("only " + std::string(holders) + " have p." + name + ", and none here does");
    }
    const std::string nearest =
        name == "x" || name == "y" ? "position." + name : std::string(nearest_word(name, names));
    throw Error("particles have no " + in_quotes(name) +
                (nearest.empty() ? "; a column of the script's own is declared as in: columns { " + name + " = 0 }"
                                 : "; did you mean p." + nearest + "?"));
}

/// Of several endings the first counts.
template <int ending>
int end(Trace& trace) {
    if (lua_gettop(trace.lua()) > (is_method_call(trace) ? 1 : 0)) {
        throw Error("it takes no test; write: if ... then p:kill() end");
    }
    if (const std::uint32_t key = key_of(subject_of(trace), Columns::ending_slot); !trace.assignments.contains(key)) {
        trace.write(key, trace.constant(ending));
    }
    return 0;
}

const Columns::Column& destination_part(const Trace& trace, const std::string& part) {
    const Columns::Column* const column = trace.translation.columns.find("destination." + part);
    if (column == nullptr) {
        throw Error("only walkers with go_to take orders, and none here has it");
    }
    return *column;
}

int send(Trace& trace) {
    if (lua_gettop(trace.lua()) != 2 || !is_method_call(trace)) {
        throw Error("it takes one place; write: p:send(vec(x, y))");
    }
    Columns::Column place = destination_part(trace, "at");
    place.writable = true;
    assign(trace, place, trace.vector_at(2), subject_of(trace));
    trace.write(key_of(subject_of(trace), destination_part(trace, "given").first), trace.constant(1));
    return 0;
}

int release(Trace& trace) {
    if (lua_gettop(trace.lua()) > (is_method_call(trace) ? 1 : 0)) {
        throw Error("it takes no test; write: if ... then p:release() end");
    }
    trace.write(key_of(subject_of(trace), destination_part(trace, "given").first), trace.constant(0));
    return 0;
}

int summon(Trace& trace) {
    const int given = lua_gettop(trace.lua());
    if (!is_method_call(trace) || given < 2 || given > 3 || lua_type(trace.lua(), 2) != LUA_TSTRING) {
        throw Error(R"(it takes a kind, and perhaps how many; write: p:summon("grunt", 3))");
    }
    Translation& translation = trace.translation;
    if (translation.columns.find("health.value") == nullptr) {
        throw Error("only a level's creeps can summon, and none is here");
    }
    const std::string kind = trace.text_at(2);
    const std::uint32_t key = key_of(subject_of(trace), translation.columns.summons_slot(kind));
    translation.summons.try_emplace(kind, trace.line());
    trace.write(key, trace.graph.apply(Op::add, trace.read(key), given == 3 ? trace.number_at(3) : trace.constant(1)),
                translation.reason_for("how many to summon was infinite or no number"));
    return 0;
}

void set_sprite(Trace& trace) {
    if (lua_type(trace.lua(), 3) != LUA_TSTRING) {
        throw Error(R"(p.sprite is a name, as in p.sprite = "brute", and this is )" + trace.kind_at(3));
    }
    const std::string name = trace.text_at(3);
    const auto known = trace.translation.sprites.find(name);
    if (known == trace.translation.sprites.end()) {
        throw Error("the sprite " + in_quotes(name) +
                    R"( is not among the action's "sprites"; list it there, )"
                    "and name a file here without its folder");
    }
    const Whose whose = who_of(trace).whose;
    expect_changeable(trace, whose);
    trace.write(key_of(whose, Columns::sprite_slot), trace.constant(known->second));
}

constexpr auto methods = std::to_array<Trace::Function>(
    {{"kill", end<1>}, {"arrive", end<2>}, {"send", send}, {"release", release}, {"summon", summon}});

int get_column(Trace& trace) {
    const std::string prefix = prefix_of(trace);
    const std::string name = trace.text_at(2);
    const Columns& columns = trace.translation.columns;
    const Who who = who_of(trace);
    const auto read = [&](std::uint32_t slot) {
        const std::uint32_t key = key_of(who.whose, slot);
        return who.whose == Whose::neighbour ? trace.graph.ask(Op::theirs, key, who.number) : trace.read(key);
    };
    if (const Columns::Column* column = columns.find(prefix + name)) {
        const Form form = columns.slots()[column->first].form;
        if (form == Form::course && who.whose == Whose::neighbour) {
            throw Error("a neighbour's course is not known; it has a velocity");
        }
        if (form == Form::flag || form == Form::tag) {
            lua_pushboolean(trace.lua(), static_cast<int>(trace.decide(read(column->first))));
            return 1;
        }
        Numbers numbers{.width = column->width, .origin = column, .whose = who.whose};
        for (std::uint32_t part = 0; part < column->width; ++part) {
            numbers.parts[part] = read(column->first + part);
        }
        return trace.push(numbers);
    }
    if (!columns.names_after(prefix + name + '.').empty()) {
        push_parts(trace, prefix + name + '.', *static_cast<const Who*>(lua_touserdata(trace.lua(), 1)));
        return 1;
    }
    if (prefix.empty() && who.whose == Whose::own && (name == "allies" || name == "enemies")) {
        push_group(trace, name == "allies" ? Among::allies : Among::enemies);
        return 1;
    }
    trace.push_table("methods");
    if (!prefix.empty() || lua_getfield(trace.lua(), -1, name.c_str()) == LUA_TNIL) {
        refuse_unknown(trace, prefix, name);
    }
    return 1;
}

int set_column(Trace& trace) {
    const std::string prefix = prefix_of(trace);
    const std::string name = trace.text_at(2);
    const Columns& columns = trace.translation.columns;
    if (const Columns::Column* column = columns.find(prefix + name)) {
        assign(trace, *column, trace.numbers_at(3), who_of(trace).whose);
        return 0;
    }
    if (!columns.names_after(prefix + name + '.').empty()) {
        throw Error(name_a_part(trace, prefix + name + '.'));
    }
    if (prefix.empty() && name == "sprite") {
        set_sprite(trace);
        return 0;
    }
    refuse_unknown(trace, prefix, name);
}

int advice(Trace& trace) {
    lua_pushstring(trace.lua(), name_a_part(trace, prefix_of(trace)).c_str());
    return 1;
}

/// For arithmetic on a whole component, or on the step.
int refuse_whole(Trace& trace) {
    trace.numbers_at(1);
    trace.numbers_at(2);
    return 0;
}

/// For something that has parts, and is no number itself.
constexpr auto metamethods_of(int (*get)(Trace&), int (*set)(Trace&), int (*advise)(Trace&)) {
    return std::to_array<Trace::Function>({
        {"__index", get},
        {"__newindex", set},
        {"__tostring", advise},
        {"__add", refuse_whole},
        {"__sub", refuse_whole},
        {"__mul", refuse_whole},
        {"__div", refuse_whole},
        {"__idiv", refuse_whole},
        {"__mod", refuse_whole},
        {"__unm", refuse_whole},
    });
}

constexpr auto particle_metamethods = metamethods_of(get_column, set_column, advice);

void push_parts(Trace& trace, const std::string& prefix, Who who) {
    const char* const type = !prefix.empty() ? "component" : who.whose == Whose::own ? "particle" : "neighbour";
    new (trace.push_object(type, particle_metamethods, sizeof(Who))) Who(who);
    lua_pushstring(trace.lua(), prefix.c_str());
    lua_setiuservalue(trace.lua(), -2, 1);
}

int get_step(Trace& trace) {
    static constexpr std::array<std::string_view, 4> names{"time", "dt", "number", "pointer"};
    static constexpr std::array ops{Op::time, Op::dt, Op::step_number};
    const std::string name = trace.text_at(2);
    const auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin());
    if (index == names.size()) {
        throw Error("the step has no " + in_quotes(name) + suggestion(name, names));
    }
    Graph& graph = trace.graph;
    return index < ops.size() ? trace.push(graph.source(ops[index]))
                              : trace.push({2, {graph.source(Op::pointer_x), graph.source(Op::pointer_y)}});
}

int set_step(Trace& /*trace*/) {
    throw Error("the step can only be read");
}

int step_advice(Trace& trace) {
    lua_pushstring(trace.lua(), "a function's second argument is the step, not a number; did you mean step.dt, as in "
                                "function steer(p, step)?");
    return 1;
}

constexpr auto step_metamethods = metamethods_of(get_step, set_step, step_advice);

} // namespace

void assign(Trace& trace, const Columns::Column& column, const Numbers& value, Whose whose) {
    expect_changeable(trace, whose);
    const std::string name = "p." + std::string(column.path);
    const Form form = trace.translation.columns.slots()[column.first].form;
    if (whose != Whose::own && column.path == "desire") {
        throw Error("an effect comes after steering, so nothing would steer by this desire; change the velocity");
    }
    if (!column.writable && column.path == "destination.at") {
        throw Error(name + " can only be read; write p:send(place) or p:release()");
    }
    if (form == Form::whole || form == Form::flag || form == Form::birth || form == Form::tag) {
        throw Error(name + " can only be read, like every whole number and every true or false");
    }
    if (!column.writable) {
        throw Error(name + " can only be read, since the engine works it out");
    }
    if (value.width != column.width) {
        throw Error(name + " is " + kind_of(column.width) + ", and this is " + kind_of(value.width) +
                    (column.width == 2 ? "; a vector is written vec(x, y)" : ""));
    }
    const std::string failure =
        "this made " + name + " infinite or no number, as a division by 0 or the root of a " + "negative number does";
    for (std::uint32_t part = 0; part < column.width; ++part) {
        const std::optional<float> known = trace.graph.constant_of(value[part]);
        if (known && !std::isfinite(*known) && trace.decisions.empty()) {
            throw Error(failure);
        }
        if (value[part] != trace.read(key_of(whose, column.first + part))) {
            trace.write(key_of(whose, column.first + part), value[part], trace.translation.reason_for(failure));
        }
    }
}

void push_particle(Trace& trace) {
    trace.push_table("methods");
    trace.set_functions(methods);
    open_others(trace);
    lua_pop(trace.lua(), 1);
    push_parts(trace, "", {});
}

void push_other(Trace& trace, Who who) {
    push_parts(trace, "", who);
}

void push_step(Trace& trace) {
    trace.push_object("step", step_metamethods);
}

} // namespace throng::detail
