#include <throng/script/detail/trace.hpp>

namespace throng::detail {
namespace {

/// On one way through a function.
constexpr std::size_t most_decisions = 64;
constexpr std::size_t most_reasons = 4096;

int call_function(lua_State* lua) {
    auto& trace = static_cast<Trace&>(Sandbox::of(lua));
    const auto& function = *static_cast<const Trace::Function*>(lua_touserdata(lua, lua_upvalueindex(1)));
    return trace.guard([&] {
        try {
            return function.body(trace);
        } catch (const Error& error) {
            if (function.name[0] == '_') {
                throw;
            }
            throw Error(std::string(function.name) + ": " + error.what());
        }
    });
}

} // namespace

std::uint16_t Translation::reason_for(const std::string& message) {
    const auto index = static_cast<std::size_t>(std::find(reasons.begin(), reasons.end(), message) - reasons.begin());
    if (index == most_reasons) {
        throw Error("the script can fail in too many ways");
    }
    if (index == reasons.size()) {
        reasons.push_back(message);
    }
    return static_cast<std::uint16_t>(index);
}

std::string no_memory(const std::string& variable) {
    return "\"" + variable + "\" would not keep its value from one particle or step to the next. Make it a " +
           "`local` of the function, or keep it for each particle: columns { " + variable + " = 0 }, then p." +
           variable;
}

Trace::Trace(Translation& shared, std::vector<Decision> answers)
    : Sandbox(shared.budget), translation(shared), graph(shared.graph), answers_(std::move(answers)) {}

void Trace::run(const char* function) {
    protect([&] {
        push_table("globals");
        open_mathematics(*this);
        open_basics(*this);
        open_declarations(*this);
        load(translation.text);
        push_environment(*this);
        lua_setupvalue(lua(), -2, 1);
        push_markers(*this);
        push_condition_markers(*this);
        lua_call(lua(), 5, 1);
        lua_call(lua(), 0, 0);
        if (function != nullptr) {
            call(function);
        }
    });
}

void Trace::call(const char* function) {
    in_function = true;
    const std::optional<std::string> changed = variable_changed_by(*this, [&] {
        push_table("globals");
        lua_getfield(lua(), -1, function);
        push_particle(*this);
        push_step(*this);
        lua_call(lua(), 2, 0);
    });
    if (changed) {
        throw ScriptFault{translation.functions[function], no_memory(*changed)};
    }
}

bool Trace::decide(Node test) {
    if (const std::optional<float> value = graph.constant_of(test)) {
        return *value != 0;
    }
    for (const Decision& made : decisions) {
        if (made.test == test) {
            return made.answer;
        }
    }
    if (!in_function) {
        throw Error("a random number can be compared only within a function of the particle");
    }
    if (decisions.size() == most_decisions) {
        throw Error("more than " + std::to_string(most_decisions) +
                    " comparisons follow one another here. A loop cannot wait on a column: give it a fixed count");
    }
    decisions.push_back({test, decisions.size() >= answers_.size() || answers_[decisions.size()].answer});
    return decisions.back().answer;
}

Node Trace::read(std::uint32_t key) const {
    const auto found = assignments.find(key);
    return found != assignments.end() ? found->second.value : graph.source(Op::load, key);
}

void Trace::write(std::uint32_t key, Node value, std::uint16_t reason) {
    assignments[key] = {value, constant(std::min(line(), int{UINT16_MAX})), reason};
}

Node Trace::draw() {
    if (scope == Scope::test) {
        throw Error("a test would get one number for all the neighbours; draw it before, if that is meant");
    }
    return graph.source(Op::random, draws_++);
}

Assignments Trace::call_within(Scope inner, int function, Who argument, const std::function<void()>& after) {
    const Run outer{decisions, assignments};
    const std::vector<Decision> outer_answers = answers_;
    const std::uint32_t first_draw = draws_;
    std::uint32_t last_draw = draws_;
    const int top = lua_gettop(lua());
    int captured = 0;
    while (lua_getupvalue(lua(), function, captured + 1) != nullptr) {
        luaL_checkstack(lua(), LUA_MINSTACK, nullptr);
        ++captured;
    }
    const auto follow = [&](const std::vector<Decision>& start) {
        answers_ = start;
        decisions = outer.decisions;
        assignments = inner == Scope::test ? outer.assignments : Assignments();
        draws_ = first_draw;
        lua_pushvalue(lua(), function);
        push_other(*this, argument);
        lua_call(lua(), 1, 1);
        after();
        for (int number = 1; number <= captured; ++number) {
            const std::string name = lua_getupvalue(lua(), function, number);
            if (lua_rawequal(lua(), -1, top + number) == 0 && !std::isnan(lua_tonumber(lua(), -1))) {
                throw Error("a test or an effect runs at another time than the rest, so it cannot change \"" + name +
                            '"');
            }
            lua_pop(lua(), 1);
        }
        lua_settop(lua(), top + captured);
        last_draw = std::max(last_draw, draws_);
        return Run{decisions, assignments};
    };
    scope = inner;
    Assignments joined = join_branches(graph, outer.decisions, follow);
    scope = Scope::step;
    lua_settop(lua(), top);
    decisions = outer.decisions;
    assignments = outer.assignments;
    answers_ = outer_answers;
    draws_ = last_draw;
    return joined;
}

void Trace::set_functions(std::span<const Function> functions) const {
    for (const Function& function : functions) {
        lua_pushlightuserdata(lua(), const_cast<Function*>(&function));
        lua_pushcclosure(lua(), call_function, 1);
        lua_setfield(lua(), -2, function.name);
    }
}

void* Trace::push_object(const char* type, std::span<const Function> metamethods, std::size_t bytes) const {
    void* const memory = lua_newuserdatauv(lua(), bytes, 1);
    set_metatable(type, metamethods);
    return memory;
}

void Trace::set_metatable(const char* type, std::span<const Function> metamethods) const {
    if (luaL_newmetatable(lua(), type) != 0) {
        set_functions(metamethods);
    }
    lua_setmetatable(lua(), -2);
}

} // namespace throng::detail
