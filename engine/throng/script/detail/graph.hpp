// What a script does to one particle, as expressions.
#pragma once

#include <throng/script/detail/kernel.hpp>

#include <map>

namespace throng::detail {

/// An expression of a Graph. Its inputs have lower numbers.
using Node = std::uint32_t;

struct Assignment {
    Node value = 0;
    Node line = 0;
    std::uint16_t reason = 0; ///< See Kernel::Store.
};
/// By the number of the slot.
using Assignments = std::map<std::uint32_t, Assignment>;

/// Holds each expression once, and works out those of constants at once.
class Graph {
public:
    Node constant(float value);
    Node source(Op op, std::uint32_t detail = 0);
    Node apply(Op op, Node a, Node b = 0, Node c = 0);
    std::optional<float> constant_of(Node node) const;

    /// The code of those expressions that the assignments need. Throws Error if it is too long.
    Kernel kernel_for(const Assignments& assignments, std::span<const Slot> slots) const;

private:
    struct Expression {
        Op op = Op::constant;
        std::array<Node, 3> inputs{};
        std::uint32_t detail = 0;
        bool uniform = false;

        std::span<const Node> used() const { return std::span(inputs).first(input_count(op)); }
        auto operator<=>(const Expression&) const = default;
    };
    struct Demand {
        bool needed = false;
        bool in_every_row = false;
        Node last_reader = 0;
    };

    Node add(const Expression& expression);
    std::vector<Demand> demands_of(const Assignments& assignments) const;

    std::vector<Expression> expressions_;
    std::map<Expression, Node> nodes_;
};

} // namespace throng::detail
