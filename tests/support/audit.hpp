// What must hold of every simulation, whatever it was made from. A fault throws std::logic_error, which no handler of
// throng::Error takes for a refusal.
#pragma once

#include <throng/particles/simulation.hpp>

#include <set>

namespace throng::test {

void expect(bool holds, const std::string& rule);

/// spawned = alive + arrived + killed, and none of them is below 0.
void expect_balanced(const Census& census);

/// Follows one simulation from step to step.
class Audit {
public:
    /// The census is balanced and within the capacity, every number of every component is finite, and no id is used
    /// twice. Call it once after each step.
    void check(const Simulation& simulation);

private:
    std::set<std::uint64_t> gone_;
};

} // namespace throng::test
