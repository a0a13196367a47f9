// What a script does to one particle, as expressions.
#pragma once

#include <throng/script/detail/kernel.hpp>

#include <map>
#include <tuple>

namespace throng::detail {

/// An expression of a Graph. Its inputs have lower numbers.
using Node = std::uint32_t;

struct Assignment {
    Node value = 0;
    Node line = 0;
    std::uint16_t reason = 0; ///< See Kernel::Store.

    auto operator<=>(const Assignment&) const = default;
};

/// The number of a slot, with whose it is.
constexpr std::uint32_t key_of(Whose whose, std::uint32_t slot) {
    return static_cast<std::uint32_t>(whose) << 24U | slot;
}
constexpr Whose whose_of(std::uint32_t key) {
    return static_cast<Whose>(key >> 24U);
}
constexpr std::uint32_t slot_of(std::uint32_t key) {
    return key % (1U << 24U);
}

/// By key.
using Assignments = std::map<std::uint32_t, Assignment>;

/// Holds each expression once, and works out those of constants at once.
class Graph {
public:
    Node constant(float value);
    Node source(Op op, std::uint32_t detail = 0);
    Node apply(Op op, Node a, Node b = 0, Node c = 0);
    /// An operation on other particles. `detail` is a key, or whom it is Among.
    Node ask(Op op, std::uint32_t detail, Node a, Node b = 0);
    /// The key for the target of an effect that assigns these, after so many others. Throws Error for too many.
    std::uint32_t key_for(const Assignments& effect, std::size_t earlier);
    std::optional<float> constant_of(Node node) const;

    /// The code of those expressions that the assignments need. Throws Error if it is too long.
    Kernel kernel_for(const Assignments& assignments, std::span<const Slot> slots) const;

private:
    struct Expression {
        Op op = Op::constant;
        std::array<Node, 3> inputs{};
        std::uint32_t detail = 0;
        bool uniform = false;
        bool of_candidate = false;
        bool later = false; ///< It is known only when an effect is carried out.

        std::span<const Node> used() const { return std::span(inputs).first(input_count(op)); }
        bool operator<(const Expression& other) const { return tied() < other.tied(); }
        std::tuple<Op, std::array<Node, 3>, std::uint32_t, bool, bool, bool> tied() const {
            return {op, inputs, detail, uniform, of_candidate, later};
        }
    };
    struct Demand {
        bool needed = false;
        bool in_every_row = false;
        Node last_reader = 0;
    };

    Node add(const Expression& expression);
    /// Whether an effect's code takes the expression as an argument.
    bool is_given(Node node, bool in_effect) const;
    std::vector<Demand> demands_of(std::span<const Node> results, bool in_effect) const;
    /// `arguments` is for the code of an effect, and gets the expressions that it is given.
    Kernel kernel_for(const Assignments& assignments, std::span<const Slot> slots, std::vector<Node>* arguments) const;
    /// The instructions that work out an expression of the candidate.
    std::vector<Kernel::Instruction> test_for(Node result, const Kernel& kernel, std::span<const Node> order) const;

    std::vector<Expression> expressions_;
    std::map<Expression, Node> nodes_;
    std::vector<Assignments> effects_;
};

} // namespace throng::detail
