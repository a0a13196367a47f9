// How `sim` tells a battle's accounts.
#pragma once

#include <game/rules/accounts.hpp>

#include <throng/core/value.hpp>

namespace throng::cli {

/// For an amount whose last digits mean nothing.
Value to_six_places(double amount);

/// The tables of leaks, of harm by wave, and of what each tower and power did in all. Each ends in an empty line.
std::string account_tables(const game::Accounts& accounts);
/// A list, with an object for each wave.
Value account_results(const game::Accounts& accounts);

} // namespace throng::cli
