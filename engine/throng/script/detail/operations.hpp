// The arithmetic that scripts are made of. All of it gives the same bits on every processor.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace throng::detail {

enum class Op : std::uint8_t {
    // Sources.
    constant,
    time,
    dt,
    step_number,
    pointer_x,
    pointer_y,
    load,
    random,
    candidate, ///< The number of the neighbour that a search puts to its test.
    argument,  ///< In an effect, a value from when it was asked for.
    // Of other particles, by their numbers in the Neighbourhood. -1 is nobody.
    theirs,  ///< A slot of one.
    nearest, ///< Of a radius, and of a test of the candidate.
    sum,     ///< Of a radius, and of a value of the candidate.
    find,    ///< Of the two parts of a handle.
    // Of one number.
    negate,
    absolute,
    root,
    floor,
    sin_turns,
    cos_turns,
    power_of_two,
    logarithm, ///< To the base 2.
    // Of two.
    add,
    subtract,
    multiply,
    divide,
    minimum,
    maximum,
    less,    ///< 1 or 0.
    at_most, ///< 1 or 0.
    equal,   ///< 1 or 0.
    degrees_of,
    power,
    // Of three.
    select, ///< The second where the first is not 0, and else the third.
};

constexpr std::size_t input_count(Op op) {
    return op < Op::theirs    ? 0
           : op == Op::theirs ? 1
           : op < Op::negate  ? 2
           : op < Op::add     ? 1
           : op < Op::select  ? 2
                              : 3;
}

/// For any from `negate` on. `out` overlaps no input.
void compute(Op op, float* out, const std::array<const float*, 3>& inputs, std::size_t count);

/// Calls `work()`, compiled for the widest vectors that the processor has. No result depends on the width.
template <class F>
void at_full_width(const F& work) {
#if defined(__GNUC__) && defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) {
        return [&]() __attribute__((target("avx2"), flatten)) {
            work();
        }
        ();
    }
#endif
    work();
}

} // namespace throng::detail
