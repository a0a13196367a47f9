// Finds the NaN and infinity that a pass has written.
#pragma once

#include <throng/particles/detail/schedule.hpp>

namespace throng::detail {

/// Throws Error, naming the first particle, if any of the pass's guarded numbers is not finite in these rows. All such
/// particles are first killed, and those numbers made 0, so that nothing else meets them.
void expect_finite(const Pass& pass, const Rows& rows);
/// Makes the row's numbers of one component finite, and says of the first what it was; or returns nothing.
std::string make_finite(const FloatFields& numbers, const Rows& row);
/// A quick look at one component. It may also be false for finite numbers that are vast.
bool looks_finite(const FloatFields& numbers, const Rows& rows);

} // namespace throng::detail
