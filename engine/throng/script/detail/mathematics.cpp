// The functions of numbers and vectors that scripts call: the engine's own, and Lua's `math` in terms of those.
#include <throng/script/detail/trace.hpp>

namespace throng::detail {
namespace {

constexpr double whole_turn = 6.283185307179586;
constexpr double log_of_two = 0.6931471805599453;

/// Numbers with operators, so that the functions read as they do in <throng/core/math.hpp>.
struct Term {
    Trace* trace;
    Numbers numbers;

    Term with(Op op, const Numbers& second = {}) const { return {trace, trace->apply(op, numbers, second)}; }
    Term fixed(double value) const { return {trace, {1, {trace->constant(value)}}}; }
    Term x() const { return {trace, {1, {numbers[0]}}}; }
    Term y() const { return {trace, {1, {numbers[1]}}}; }

    Term operator-() const { return with(Op::negate); }
    Term operator+(const Term& other) const { return with(Op::add, other.numbers); }
    Term operator-(const Term& other) const { return with(Op::subtract, other.numbers); }
    Term operator*(const Term& other) const { return with(Op::multiply, other.numbers); }
    Term operator/(const Term& other) const { return with(Op::divide, other.numbers); }
    Term operator>(const Term& other) const { return other.with(Op::less, numbers); }
    Term operator*(double factor) const { return *this * fixed(factor); }
    Term operator/(double divisor) const { return *this / fixed(divisor); }
};

/// The arguments of a call, counted from 1.
struct Call {
    Trace* trace;

    int count() const { return lua_gettop(trace->lua()); }
    Term any(int index) const { return {trace, trace->numbers_at(index)}; }
    Term number(int index) const { return {trace, {1, {trace->number_at(index)}}}; }
    Term vector(int index) const { return {trace, trace->vector_at(index)}; }
    Term fixed(double value) const { return Term{trace}.fixed(value); }
};

Term vec(const Term& x, const Term& y) {
    return {x.trace, {2, {x.numbers[0], y.numbers[0]}}};
}
Term select(const Term& test, const Term& a, const Term& b) {
    return {test.trace, test.trace->apply(Op::select, test.numbers, a.numbers, b.numbers)};
}
Term dot(const Term& a, const Term& b) {
    return a.x() * b.x() + a.y() * b.y();
}
Term length(const Term& v) {
    return dot(v, v).with(Op::root);
}
Term perpendicular(const Term& v) {
    return vec(-v.y(), v.x());
}
Term direction_of(const Term& degrees) {
    return vec((degrees / 360).with(Op::cos_turns), (degrees / 360).with(Op::sin_turns));
}
Term mix(const Term& from, const Term& to, const Term& share) {
    return from + (to - from) * share;
}
Term floor(const Term& x) {
    return x.with(Op::floor);
}

// Each of these is a function of scripts.
namespace scripted {

Term vec(Call call) {
    const Term x = call.number(1);
    return detail::vec(x, call.number(2));
}
Term colour(Call call) {
    if (call.count() == 1) {
        return {call.trace, colour_from(*call.trace, call.trace->text_at(1))};
    }
    const Trace& trace = *call.trace;
    return {call.trace,
            {4,
             {trace.number_at(1), trace.number_at(2), trace.number_at(3),
              call.count() > 3 ? trace.number_at(4) : trace.constant(1)}}};
}
Term length(Call call) {
    return detail::length(call.vector(1));
}
Term dot(Call call) {
    return detail::dot(call.vector(1), call.vector(2));
}
Term cross(Call call) {
    const Term a = call.vector(1);
    const Term b = call.vector(2);
    return a.x() * b.y() - a.y() * b.x();
}
Term perpendicular(Call call) {
    return detail::perpendicular(call.vector(1));
}
Term unit(Call call) {
    const Term size = length(call);
    return select(size > call.fixed(1e-12), call.vector(1) / size, call.fixed(0));
}
Term limited(Call call) {
    const Term size = length(call);
    return select(size > call.number(2), call.vector(1) * (call.number(2) / size), call.vector(1));
}
Term rotated(Call call) {
    const Term v = call.vector(1);
    const Term turn = call.any(2).numbers.width == 1 ? detail::direction_of(call.any(2)) : call.vector(2);
    return turn * v.x() + detail::perpendicular(turn) * v.y();
}
Term direction_of(Call call) {
    return detail::direction_of(call.number(1));
}
Term degrees_of(Call call) {
    return call.vector(1).x().with(Op::degrees_of, call.vector(1).y().numbers);
}
Term mix(Call call) {
    return detail::mix(call.any(1), call.any(2), call.any(3));
}
Term clamp(Call call) {
    return call.any(1).with(Op::maximum, call.any(2).numbers).with(Op::minimum, call.any(3).numbers);
}
Term decay(Call call) {
    const Term half_life = call.number(2);
    return select(half_life > call.fixed(0), (-call.number(1) / half_life).with(Op::power_of_two), call.fixed(0));
}
Term above(Call call) {
    return call.any(1) > call.any(2);
}
Term random(Call call) {
    const Term share{call.trace, {1, {call.trace->draw()}}};
    if (call.count() == 1) {
        throw Error("give both ends, as in random(0, 5), or none for 0 to 1");
    }
    return call.count() == 0 ? share : detail::mix(call.any(1), call.any(2), share);
}
template <Op op>
Term of_one(Call call) {
    return call.any(1).with(op);
}
template <Op op>
Term of_all(Call call) {
    Term result = call.any(1);
    for (int index = 2; index <= call.count(); ++index) {
        result = result.with(op, call.any(index).numbers);
    }
    return result;
}

// As in Lua's `math`.
template <Op op>
Term of_radians(Call call) {
    return (call.any(1) / whole_turn).with(op);
}
Term tan(Call call) {
    return of_radians<Op::sin_turns>(call) / of_radians<Op::cos_turns>(call);
}
Term atan(Call call) {
    const Term x = call.count() > 1 ? call.number(2) : call.fixed(1);
    return x.with(Op::degrees_of, call.number(1).numbers) * (whole_turn / 360);
}
Term ceil(Call call) {
    return -floor(-call.any(1));
}
Term exp(Call call) {
    return (call.any(1) / log_of_two).with(Op::power_of_two);
}
Term log(Call call) {
    const Term binary = call.any(1).with(Op::logarithm);
    return call.count() > 1 ? binary / call.any(2).with(Op::logarithm) : binary * log_of_two;
}
Term deg(Call call) {
    return call.any(1) * (360 / whole_turn);
}
Term rad(Call call) {
    return call.any(1) * (whole_turn / 360);
}
Term whole_random(Call call) {
    const Term share{call.trace, {1, {call.trace->draw()}}};
    if (call.count() == 0) {
        return share;
    }
    const Term low = call.count() > 1 ? call.number(1) : call.fixed(1);
    return low + floor(share * (call.number(std::min(call.count(), 2)) - low + call.fixed(1)));
}

} // namespace scripted

template <Term (*function)(Call)>
int pushing(Trace& trace) {
    return trace.push(function({&trace}).numbers);
}

/// The test is the answer to a comparison, or a number that is true unless it is 0.
int choose(Trace& trace) {
    const Call call{&trace};
    if (call.count() != 3) {
        throw Error("it is written select(test, if_so, if_not)");
    }
    if (lua_isboolean(trace.lua(), 1)) {
        lua_pushvalue(trace.lua(), lua_toboolean(trace.lua(), 1) != 0 ? 2 : 3);
        return 1;
    }
    return trace.push(select(call.any(1), call.any(2), call.any(3)).numbers);
}

constexpr auto engine_functions = std::to_array<Trace::Function>({
    {"vec", pushing<scripted::vec>},
    {"colour", pushing<scripted::colour>},
    {"length", pushing<scripted::length>},
    {"dot", pushing<scripted::dot>},
    {"cross", pushing<scripted::cross>},
    {"perpendicular", pushing<scripted::perpendicular>},
    {"unit", pushing<scripted::unit>},
    {"limited", pushing<scripted::limited>},
    {"rotated", pushing<scripted::rotated>},
    {"direction_of", pushing<scripted::direction_of>},
    {"degrees_of", pushing<scripted::degrees_of>},
    {"sin_turns", pushing<scripted::of_one<Op::sin_turns>>},
    {"cos_turns", pushing<scripted::of_one<Op::cos_turns>>},
    {"mix", pushing<scripted::mix>},
    {"clamp", pushing<scripted::clamp>},
    {"decay", pushing<scripted::decay>},
    {"above", pushing<scripted::above>},
    {"random", pushing<scripted::random>},
    {"select", choose},
});

constexpr auto math_functions = std::to_array<Trace::Function>({
    {"abs", pushing<scripted::of_one<Op::absolute>>},
    {"sqrt", pushing<scripted::of_one<Op::root>>},
    {"floor", pushing<scripted::of_one<Op::floor>>},
    {"ceil", pushing<scripted::ceil>},
    {"min", pushing<scripted::of_all<Op::minimum>>},
    {"max", pushing<scripted::of_all<Op::maximum>>},
    {"sin", pushing<scripted::of_radians<Op::sin_turns>>},
    {"cos", pushing<scripted::of_radians<Op::cos_turns>>},
    {"tan", pushing<scripted::tan>},
    {"atan", pushing<scripted::atan>},
    {"exp", pushing<scripted::exp>},
    {"log", pushing<scripted::log>},
    {"deg", pushing<scripted::deg>},
    {"rad", pushing<scripted::rad>},
    {"random", pushing<scripted::whole_random>},
});

} // namespace

void open_mathematics(Trace& trace) {
    lua_State* const lua = trace.lua();
    trace.set_functions(engine_functions);
    trace.push_table("math");
    trace.set_functions(math_functions);
    lua_pushnumber(lua, whole_turn / 2);
    lua_setfield(lua, -2, "pi");
    lua_pushnumber(lua, std::numeric_limits<double>::infinity());
    lua_setfield(lua, -2, "huge");
    lua_setfield(lua, -2, "math");
}

} // namespace throng::detail
