#include <throng/script/detail/branches.hpp>

#include <throng/core/error.hpp>
#include <throng/script/detail/columns.hpp>

namespace throng::detail {
namespace {

constexpr int most_ways = 256;

struct Explorer {
    Assignments explore(const std::vector<Decision>& start) {
        if (++ways > most_ways) {
            throw Error("the comparisons in this function can fall more than " + std::to_string(most_ways) +
                        " ways. Write some as numbers: above(a, b) is 1 or 0, for select() or for multiplying");
        }
        auto [decisions, assignments] = follow(start);
        while (decisions.size() > start.size()) {
            decisions.back().answer = false;
            assignments = joined(decisions.back().test, assignments, explore(decisions));
            decisions.pop_back();
        }
        return assignments;
    }

    Assignments joined(Node test, const Assignments& so, const Assignments& otherwise) const {
        Assignments both = so;
        both.insert(otherwise.begin(), otherwise.end());
        for (auto& [key, assignment] : both) {
            const bool is_signal = whose_of(key) == Whose::effect || slot_of(key) <= Columns::failure_slot;
            const Assignment none{is_signal ? graph.constant(0) : graph.source(Op::load, key), assignment.line};
            const Assignment a = so.contains(key) ? so.at(key) : none;
            const Assignment b = otherwise.contains(key) ? otherwise.at(key) : none;
            assignment.value = graph.apply(Op::select, test, a.value, b.value);
            assignment.line = graph.apply(Op::select, test, a.line, b.line);
        }
        return both;
    }

    Graph& graph;
    const std::function<Run(const std::vector<Decision>&)>& follow;
    int ways = 0;
};

} // namespace

Assignments join_branches(Graph& graph, const std::vector<Decision>& start,
                          const std::function<Run(const std::vector<Decision>&)>& follow) {
    return Explorer{graph, follow}.explore(start);
}

} // namespace throng::detail
