// Follows every way through a function, and joins what they assign.
#pragma once

#include <throng/script/detail/graph.hpp>

#include <functional>

namespace throng::detail {

struct Decision {
    Node test = 0;
    bool answer = true;
};

/// One run of a function.
struct Run {
    std::vector<Decision> decisions;
    Assignments assignments;
};

/// What a function assigns, whichever way its comparisons fall after those of `start`. `follow` runs it with the
/// answers that it is given, and then with true ones. Throws Error if there are too many ways.
Assignments join_branches(Graph& graph, const std::vector<Decision>& start,
                          const std::function<Run(const std::vector<Decision>&)>& follow);

} // namespace throng::detail
