#pragma once

#include <throng/core/value.hpp>
#include <throng/script/detail/columns.hpp>

namespace throng::detail {

/// A script with its parameters, ready to run.
struct ScriptProgram {
    std::shared_ptr<const Document> source;
    std::uint32_t version = 0;          ///< 20 bits of a hash of the text and the parameters; never 0.
    std::vector<OwnColumn> columns;     ///< None if it has an error.
    std::vector<Kernel> kernels;        ///< None if it has an error.
    std::map<std::string, int> summons; ///< The kinds, each with a line that names it.
    std::vector<Diagnostic> findings;
    std::vector<std::string> reasons; ///< Why it may fail as it runs.
    std::size_t types_seen = 0;       ///< Of World::component_types.
    std::string key;                  ///< Its file, parameters and text.
    std::int64_t instructions = 0;    ///< What translating it took.
    double seconds = 0;
};

/// Runs each of the script's functions on a stand-in for all particles, which takes down what is done to it. Where a
/// comparison depends on the particle or the step, the function is run again with the other answer, and the two
/// results are joined by a select. Throws nothing for a faulty script.
ScriptProgram translate(const std::shared_ptr<const Document>& source, const Value& params,
                        const ScriptSprites& sprites, std::string_view version, Plan& plan);

/// The first thing on a line, counted from 1.
Location start_of_line(const std::shared_ptr<const Document>& source, int line);

} // namespace throng::detail
