// Turns a script into kernels, by following every way through each of its functions.
#include <throng/script/detail/program.hpp>

#include <throng/core/spelling.hpp>
#include <throng/script/detail/trace.hpp>

namespace throng::detail {
namespace {

constexpr std::size_t longest_script = 65'000;
/// In the order of Phase.
constexpr std::array<std::string_view, 7> phases{"spawn", "want", "steer", "move", "interact", "constrain", "finish"};
constexpr auto phases_text = "spawn, want, steer, move, interact, constrain or finish";

Run follow(Translation& translation, const std::string& function, const std::vector<Decision>& start) {
    Trace trace(translation, start);
    try {
        trace.run(function.c_str());
    } catch (const ScriptFault& fault) {
        if (!fault.raised || trace.decisions.empty()) {
            throw;
        }
        // It is a fault only once a particle comes this way.
        const Node reason = trace.constant(translation.reason_for(fault.message) + 1);
        trace.assignments = {{Columns::failure_slot, {reason, trace.constant(fault.line)}}};
    }
    return {std::move(trace.decisions), std::move(trace.assignments)};
}

/// Of the text as it was written, so that messages quote that.
void check_syntax(const std::string& text) {
    if (text.size() > longest_script) {
        throw ScriptFault{1, "a script may have at most " + std::to_string(longest_script) + " bytes"};
    }
    Budget budget;
    Sandbox sandbox(budget);
    try {
        sandbox.protect([&] { sandbox.load(text); });
    } catch (ScriptFault& fault) {
        const auto near = [&](const char* sign) {
            return fault.message.ends_with(std::string("near '") + sign + '\'');
        };
        if (fault.message.starts_with("syntax error") && (near("+") || near("-") || near("*") || near("/"))) {
            fault.message += "; Lua has no +=, so write a = a + b";
        } else if (near("!")) {
            fault.message += "; Lua writes ~= and not";
        }
        throw;
    }
}

bool writes_desire(const Kernel& kernel) {
    return std::any_of(kernel.stores.begin(), kernel.stores.end(),
                       [](const Kernel::Store& store) { return store.slot.component == &component_type<Desire>(); });
}

std::vector<Kernel> kernels_of(Translation& translation) {
    Trace(translation, {}).run(nullptr);
    std::vector<Kernel> kernels;
    for (std::size_t phase = 0; phase < phases.size(); ++phase) {
        const std::string name(phases[phase]);
        if (!translation.functions.contains(name)) {
            continue;
        }
        try {
            const Assignments assignments =
                join_branches(translation.graph, {},
                              [&](const std::vector<Decision>& start) { return follow(translation, name, start); });
            kernels.push_back(translation.graph.kernel_for(assignments, translation.columns.slots()));
            kernels.back().phase = static_cast<Phase>(phase);
            if (kernels.back().phase == Phase::spawn && !kernels.back().searches.empty()) {
                throw Error("a particle has no neighbours at birth; look for them in function interact");
            }
            if (kernels.back().phase == Phase::spawn && !translation.summons.empty()) {
                throw Error("nobody summons at birth; do it in function finish");
            }
            if (kernels.back().phase != Phase::want && writes_desire(kernels.back())) {
                throw Error("nothing steers by what " + in_quotes(name) +
                            " writes to p.desire; write it in function want, or change p.velocity");
            }
        } catch (const Error& error) {
            throw ScriptFault{translation.functions[name], error.what()};
        }
    }
    if (kernels.empty()) {
        throw ScriptFault{translation.functions.empty() ? 1 : translation.functions.begin()->second,
                          std::string("a script needs a function that is named for its phase, as in "
                                      "`function steer(p, step)`: ") +
                              phases_text};
    }
    return kernels;
}

void warn_of_unused(const Translation& translation, ScriptProgram& program) {
    const auto warn = [&](const Location& place, const std::string& message) {
        program.findings.push_back({Diagnostic::Severity::warning, place, message});
    };
    for (const auto& [name, line] : translation.functions) {
        if (!translation.globals_read.contains(name) && std::find(phases.begin(), phases.end(), name) == phases.end()) {
            warn(start_of_line(program.source, line),
                 "nothing calls " + in_quotes(name) + "; the engine calls a function named " + phases_text);
        }
    }
    const std::vector<std::string_view> known(translation.params_known.begin(), translation.params_known.end());
    for (const Value::Member& member : translation.params.members) {
        if (!translation.params_known.contains(member.key) && !is_remark(member.key)) {
            warn(member.location.document ? member.location : Location{program.source},
                 "the script has no parameter " + in_quotes(member.key) + suggestion(member.key, known));
        }
    }
}

std::uint32_t hash_of(std::string_view text) {
    Random hash(0);
    for (const char letter : text) {
        hash = hash.keyed(static_cast<unsigned char>(letter));
    }
    return 1 + hash.below((1U << 20U) - 1);
}

} // namespace

Location start_of_line(const std::shared_ptr<const Document>& source, int line) {
    const std::string& text = source->text;
    std::size_t start = 0;
    for (; line > 1 && text.find('\n', start) < text.size() - 1; --line) {
        start = text.find('\n', start) + 1;
    }
    return {source, static_cast<std::uint32_t>(std::min(text.find_first_not_of(" \t", start), text.size()))};
}

ScriptProgram translate(const std::shared_ptr<const Document>& source, const Value& params,
                        const ScriptSprites& sprites, std::string_view version, Plan& plan) {
    ScriptProgram program{source, hash_of(version)};
    Translation translation{.params = params, .sprites = sprites, .columns = Columns(plan)};
    translation.graph.constant(0); // the node that stands for an input that an operation does not take
    try {
        check_syntax(source->text);
        translation.text = overloadable(source->text);
        program.kernels = kernels_of(translation);
        program.columns = translation.columns.own();
        program.summons = translation.summons;
        warn_of_unused(translation, program);
    } catch (const ScriptFault& fault) {
        program.findings = {{Diagnostic::Severity::error,
                             fault.elsewhere.document ? fault.elsewhere : start_of_line(source, fault.line),
                             fault.message}};
    }
    program.instructions = translation.budget.instructions_spent();
    program.seconds = translation.budget.seconds_spent();
    program.reasons = std::move(translation.reasons);
    return program;
}

} // namespace throng::detail
