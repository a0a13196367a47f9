#include <throng/script/detail/graph.hpp>

#include <bit>
#include <set>

namespace throng::detail {
namespace {

/// Also those that turn out not to be needed.
constexpr std::size_t most_expressions = 100'000;
/// On one way through a function, and in all of a script.
constexpr std::size_t most_effects_at_once = 16;
constexpr std::size_t most_effects = 256;

[[noreturn]] void refuse_length() {
    throw Error("this takes more than the budget of " + std::to_string(Kernel::most_instructions) +
                " operations for each particle");
}

[[noreturn]] void refuse_escape() {
    throw Error("a value from within a test or an effect is used outside it");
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
    return add({.op = op,
                .detail = detail,
                .uniform = op != Op::load && op != Op::random && op != Op::candidate,
                .of_candidate = op == Op::candidate,
                .later = op == Op::load && whose_of(detail) != Whose::own});
}

Node Graph::ask(Op op, std::uint32_t detail, Node a, Node b) {
    const bool has_test = op == Op::nearest || op == Op::sum;
    const Expression& first = expressions_[a];
    const Expression& second = expressions_[b];
    if (first.later || second.later || (op != Op::theirs && first.of_candidate) || (!has_test && second.of_candidate)) {
        refuse_escape();
    }
    return add({.op = op, .inputs = {a, b}, .detail = detail, .of_candidate = first.of_candidate});
}

std::uint32_t Graph::key_for(const Assignments& effect, std::size_t earlier) {
    const auto index = static_cast<std::size_t>(std::find(effects_.begin(), effects_.end(), effect) - effects_.begin());
    if (earlier == most_effects_at_once || index == most_effects) {
        throw Error("a function may ask for at most " + std::to_string(most_effects_at_once) +
                    " effects, and a script for " + std::to_string(most_effects) + " different ones");
    }
    if (index == effects_.size()) {
        effects_.push_back(effect);
    }
    return key_of(Whose::effect, static_cast<std::uint32_t>(earlier * most_effects + index));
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
        expression.of_candidate = expression.of_candidate || expressions_[input].of_candidate;
        expression.later = expression.later || expressions_[input].later;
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

bool Graph::is_given(Node node, bool in_effect) const {
    return in_effect && !expressions_[node].later && expressions_[node].op != Op::constant;
}

std::vector<Graph::Demand> Graph::demands_of(std::span<const Node> results, bool in_effect) const {
    std::vector<Demand> demands(expressions_.size());
    for (const Node result : results) {
        if (expressions_[result].of_candidate || (expressions_[result].later && !in_effect)) {
            refuse_escape();
        }
        demands[result] = {true, true, UINT32_MAX};
    }
    for (auto node = static_cast<Node>(expressions_.size()); node-- > 0;) {
        const Expression& expression = expressions_[node];
        if (!demands[node].needed || is_given(node, in_effect)) {
            continue;
        }
        if (expression.of_candidate && in_effect) {
            refuse_escape();
        }
        // A test is run later than it stands, so what it reads and writes keeps its register.
        const Node reader = expression.of_candidate ? UINT32_MAX : node;
        for (const Node input : expression.used()) {
            Demand& demand = demands[input];
            demand = {true, demand.in_every_row || !expression.uniform,
                      expressions_[input].of_candidate ? UINT32_MAX : std::max(demand.last_reader, reader)};
        }
    }
    return demands;
}

std::vector<Kernel::Instruction> Graph::test_for(Node result, const Kernel& kernel, std::span<const Node> order) const {
    std::set<Node> wanted{result};
    std::vector<Kernel::Instruction> test;
    for (std::size_t index = order.size(); index-- > 0;) {
        if (const Expression& expression = expressions_[order[index]];
            expression.of_candidate && wanted.contains(order[index])) {
            test.push_back(kernel.code[index]);
            wanted.insert(expression.used().begin(), expression.used().end());
        }
    }
    std::reverse(test.begin(), test.end());
    return test;
}

Kernel Graph::kernel_for(const Assignments& assignments, std::span<const Slot> slots) const {
    return kernel_for(assignments, slots, nullptr);
}

Kernel Graph::kernel_for(const Assignments& assignments, std::span<const Slot> slots,
                         std::vector<Node>* arguments) const {
    const auto slot_for = [&](std::uint32_t key) {
        Slot slot = slots[slot_of(key)];
        slot.whose = whose_of(key);
        return slot;
    };
    Kernel kernel;
    std::vector<Node> results;
    std::vector<std::vector<Node>> given; // to each effect
    for (const auto& [key, assignment] : assignments) {
        results.insert(results.end(), {assignment.value, assignment.line});
        if (whose_of(key) == Whose::effect) {
            kernel.effects.emplace_back().kernel = std::make_shared<const Kernel>(
                kernel_for(effects_[slot_of(key) % most_effects], slots, &given.emplace_back()));
            results.insert(results.end(), given.back().begin(), given.back().end());
        }
    }
    std::vector<Demand> demands = demands_of(results, arguments != nullptr);
    std::vector<Kernel::Register> register_of(expressions_.size());
    std::vector<Kernel::Register> unused;
    std::vector<Node> order;
    for (Node node = 0; node < expressions_.size(); ++node) {
        if (!demands[node].needed) {
            continue;
        }
        if (kernel.code.size() == Kernel::most_instructions) {
            refuse_length();
        }
        Expression expression = expressions_[node];
        if (is_given(node, arguments != nullptr)) {
            expression = {.op = Op::argument, .detail = static_cast<std::uint32_t>(arguments->size())};
            arguments->push_back(node);
        } else if (expression.op == Op::load || expression.op == Op::theirs) {
            kernel.loads.push_back(slot_for(std::exchange(expression.detail, kernel.loads.size())));
        } else if (expression.op > Op::theirs && expression.op <= Op::find) {
            const auto among = static_cast<Among>(std::exchange(expression.detail, kernel.searches.size()));
            kernel.searches.push_back({among, test_for(expression.inputs[1], kernel, order)});
        }
        if (unused.empty() || expression.uniform || expression.of_candidate) {
            unused.push_back(static_cast<Kernel::Register>(kernel.registers++));
        }
        register_of[node] = unused.back();
        unused.pop_back();
        const std::array<Node, 3>& inputs = expression.inputs;
        order.push_back(node);
        kernel.code.push_back({expression.op,
                               expression.uniform,
                               expression.uniform && demands[node].in_every_row,
                               expression.of_candidate,
                               register_of[node],
                               {register_of[inputs[0]], register_of[inputs[1]], register_of[inputs[2]]},
                               expression.detail});
        for (const Node input : expression.used()) {
            if (demands[input].last_reader == node && !expressions_[input].uniform) {
                demands[input].last_reader = 0; // it may be an input twice
                unused.push_back(register_of[input]);
            }
        }
    }
    if (arguments != nullptr && arguments->size() > Kernel::most_arguments) {
        throw Error("an effect may use at most " + std::to_string(Kernel::most_arguments) +
                    " numbers that were worked out before it");
    }
    std::size_t effects = 0;
    for (const auto& [key, assignment] : assignments) {
        if (whose_of(key) != Whose::effect) {
            kernel.stores.push_back(
                {slot_for(key), register_of[assignment.value], register_of[assignment.line], assignment.reason});
            continue;
        }
        kernel.effects[effects].target = register_of[assignment.value];
        for (const Node argument : given[effects]) {
            kernel.effects[effects].arguments.push_back(register_of[argument]);
        }
        ++effects;
    }
    return kernel;
}

} // namespace throng::detail
