// The folder that fuzzed files seem to lie in, and may not leave.
#pragma once

#include <support/scratch.hpp>

#include <throng/core/value.hpp>

#include <optional>

namespace throng::test {

/// Holds copies of the drawings, scripts and templates that the seeds name.
const Scratch& yard();

/// False if a text in it, taken as a file's name, would lead out of the yard; or if it asks for so many waylines that
/// loading it, though legal, would take the time of a thousand other inputs.
bool may_load(const Value& input);

/// What `load` gives, or nothing if it throws throng::Error. Any other exception ends the program.
template <class Load>
auto unless_refused(const Load& load) -> std::optional<decltype(load())> {
    try {
        return load();
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// Nothing if the input is not JSON, or may not be loaded.
std::optional<Value> json_in_yard(const std::string& input);

/// Each target defines this.
void try_input(const std::string& input);

} // namespace throng::test
