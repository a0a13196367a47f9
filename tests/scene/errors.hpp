#pragma once

#include <throng/core/error.hpp>

namespace throng::test {

/// The lines of the InputError that `work` throws; empty if it throws none.
template <class Work>
std::string errors_of(const Work& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace throng::test
