#include <throng/script/detail/graph.hpp>

#include <bit>

namespace throng::detail {
namespace {

/// Also those that turn out not to be needed.
constexpr std::size_t most_expressions = 100'000;

[[noreturn]] void refuse_length() {
    throw Error("this takes more than the budget of " + std::to_string(Kernel::most_instructions) +
                " operations for each particle");
}

} // namespace

Node Graph::add(const Expression& expression) {
    const auto [entry, is_new] = nodes_.try_emplace(expression, static_cast<Node>(expressions_.size()));
    if (is_new) {
        expressions_.push_back(expression);
    }
    if (expressions_.size() > most_expressions) {
        refuse_length();
    }
    return entry->second;
}

Node Graph::constant(float value) {
    return source(Op::constant, std::bit_cast<std::uint32_t>(value));
}

Node Graph::source(Op op, std::uint32_t detail) {
    return add({.op = op, .detail = detail, .uniform = op != Op::load && op != Op::random});
}

std::optional<float> Graph::constant_of(Node node) const {
    const Expression& expression = expressions_[node];
    return expression.op == Op::constant ? std::optional(std::bit_cast<float>(expression.detail)) : std::nullopt;
}

Node Graph::apply(Op op, Node a, Node b, Node c) {
    if (op == Op::select && (b == c || constant_of(a))) {
        return constant_of(a) != 0.F ? b : c;
    }
    Expression expression{.op = op, .inputs = {a, b, c}, .uniform = true};
    std::array<float, 3> constants{};
    std::size_t known = 0;
    for (const Node input : expression.used()) {
        expression.uniform = expression.uniform && expressions_[input].uniform;
        if (const std::optional<float> value = constant_of(input)) {
            constants[known++] = *value;
        }
    }
    if (known < input_count(op)) {
        return add(expression);
    }
    float result = 0;
    compute(op, &result, {constants.data(), &constants[1], &constants[2]}, 1);
    return constant(result);
}

std::vector<Graph::Demand> Graph::demands_of(const Assignments& assignments) const {
    std::vector<Demand> demands(expressions_.size());
    for (const auto& [slot, assignment] : assignments) {
        demands[assignment.value] = demands[assignment.line] = {true, true, UINT32_MAX};
    }
    for (auto node = static_cast<Node>(expressions_.size()); node-- > 0;) {
        for (const Node input : demands[node].needed ? expressions_[node].used() : std::span<const Node>()) {
            Demand& demand = demands[input];
            demand = {true, demand.in_every_row || !expressions_[node].uniform, std::max(demand.last_reader, node)};
        }
    }
    return demands;
}

Kernel Graph::kernel_for(const Assignments& assignments, std::span<const Slot> slots) const {
    std::vector<Demand> demands = demands_of(assignments);
    Kernel kernel;
    std::vector<Kernel::Register> register_of(expressions_.size());
    std::vector<Kernel::Register> unused;
    for (Node node = 0; node < expressions_.size(); ++node) {
        if (!demands[node].needed) {
            continue;
        }
        if (kernel.code.size() == Kernel::most_instructions) {
            refuse_length();
        }
        if (unused.empty() || expressions_[node].uniform) {
            unused.push_back(static_cast<Kernel::Register>(kernel.registers++));
        }
        register_of[node] = unused.back();
        unused.pop_back();
        const auto& [op, inputs, detail, uniform] = expressions_[node];
        kernel.code.push_back({op,
                               uniform,
                               uniform && demands[node].in_every_row,
                               register_of[node],
                               {register_of[inputs[0]], register_of[inputs[1]], register_of[inputs[2]]},
                               op == Op::load ? static_cast<std::uint32_t>(kernel.loads.size()) : detail});
        if (op == Op::load) {
            kernel.loads.push_back(slots[detail]);
        }
        for (const Node input : expressions_[node].used()) {
            if (demands[input].last_reader == node && !expressions_[input].uniform) {
                demands[input].last_reader = 0; // it may be an input twice
                unused.push_back(register_of[input]);
            }
        }
    }
    for (const auto& [slot, assignment] : assignments) {
        kernel.stores.push_back(
            {slots[slot], register_of[assignment.value], register_of[assignment.line], assignment.reason});
    }
    return kernel;
}

} // namespace throng::detail
