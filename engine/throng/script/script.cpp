#include <throng/script/script.hpp>

#include <throng/io/text_file.hpp>
#include <throng/particles/simulation.hpp>
#include <throng/scene/json.hpp>
#include <throng/script/detail/program.hpp>
#include <throng/script/summons.hpp>

#include <filesystem>
#include <mutex>
#include <set>

namespace throng {
namespace {

using detail::Failure;
using detail::ScriptProgram;

/// The programs of one planning, so that emitters that list one script share it, and what they have cost together.
class ScriptLibrary {
public:
    /// Translates the script, unless this planning has, or the action's `last` program still holds. Beyond the budget,
    /// the program has an error that says so.
    std::shared_ptr<const ScriptProgram> program_for(const std::shared_ptr<const Document>& source, const Value& params,
                                                     const detail::ScriptSprites& sprites,
                                                     std::shared_ptr<const ScriptProgram> last, Plan& plan) {
        const std::size_t types = plan.simulation().world().component_types().size();
        const std::string version = to_json(params) + source->text;
        std::string key = source->name + '\0' + version;
        for (const auto& [name, index] : sprites) {
            key += '\0' + name + '\0' + std::to_string(index);
        }
        if (const auto known = programs_.find(key); known != programs_.end()) {
            return known->second;
        }
        if (const std::string budget = budget_used_up(); !budget.empty()) {
            ScriptProgram refused{.source = source, .version = 1, .types_seen = types};
            refused.findings = {{Diagnostic::Severity::error, detail::start_of_line(source, 1),
                                 "the scripts before this one have used up the simulation's budget of " + budget}};
            return std::make_shared<const ScriptProgram>(std::move(refused));
        }
        std::shared_ptr<const ScriptProgram> program = std::move(last);
        if (!program || program->key != key || program->types_seen != types) {
            ScriptProgram made = detail::translate(source, params, sprites, version, plan);
            made.key = key;
            made.types_seen = types;
            program = std::make_shared<const ScriptProgram>(std::move(made));
        }
        // One that is kept counts too, so that the same scripts are refused however often plans are made.
        instructions_ += program->instructions;
        seconds_ += program->seconds;
        return programs_[key] = program;
    }

private:
    /// For all the scripts of a simulation. The one that crosses such a line is the last.
    static constexpr std::size_t most_scripts = 256;
    static constexpr std::int64_t most_instructions = 50'000'000;
    static constexpr int most_seconds = 10;

    /// Empty while there is room for one more.
    std::string budget_used_up() const {
        if (programs_.size() >= most_scripts) {
            return std::to_string(most_scripts) + " scripts, where one counts again for each set of parameters";
        }
        if (instructions_ > most_instructions) {
            return std::to_string(most_instructions / 1'000'000) + " million instructions";
        }
        return seconds_ > most_seconds ? std::to_string(most_seconds) + " seconds on this machine" : "";
    }

    std::map<std::string, std::shared_ptr<const ScriptProgram>> programs_; ///< By file, parameters and text.
    std::int64_t instructions_ = 0;
    double seconds_ = 0;
};

/// Messages quote a script, and a stranger's level must not make them quote any other file.
void expect_lua(const std::string& file) {
    std::error_code missing;
    const std::filesystem::path target = std::filesystem::canonical(file, missing);
    if (!file.ends_with(".lua")) {
        throw Error("the name of a script's file must end in .lua");
    }
    if (!missing && !target.string().ends_with(".lua")) {
        throw Error("the script is a link to a file whose name does not end in .lua");
    }
}

/// Relative to the working folder if it lies within that, as the user would type it.
std::string short_name(const std::string& file) {
    std::error_code unknown;
    const std::filesystem::path near =
        std::filesystem::path(file).lexically_relative(std::filesystem::current_path(unknown));
    return near.empty() || *near.begin() == ".." ? file : near.string();
}

/// A failure as one number that a saved state can hold. It names the version of the script, which a mended one does
/// not share, and orders failures by line.
std::int64_t code_of(const ScriptProgram& program, Failure failure) {
    return std::int64_t{program.version} << 32U | std::int64_t{failure.line} << 16U | failure.reason;
}

bool is_of(const ScriptProgram& program, std::int64_t code) {
    return code >> 32U == program.version;
}

/// Whichever thread comes first, the least is kept.
void keep_least(std::int64_t& least, std::int64_t code) {
    static std::mutex turn;
    const std::lock_guard lock(turn);
    least = least == 0 ? code : std::min(least, code);
}

void add_once(std::vector<Diagnostic>& all, const Diagnostic& one) {
    const auto same = [&](const Diagnostic& known) {
        const auto file = [](const Location& place) { return place.document ? place.document->name : ""; };
        return known.message == one.message && known.location.offset == one.location.offset &&
               file(known.location) == file(one.location);
    };
    if (std::none_of(all.begin(), all.end(), same)) {
        all.push_back(one);
    }
}

} // namespace

void Script::describe(Parameters& p) {
    p("file", file, "The script, beside the file that names it").names("file").required();
    p("params", params, "What the script reads as `params`");
    p("sprites", sprites,
      "The stock names and files that the script may give `p.sprite`, which names a file without its folder")
        .names("sprite")
        .items(0, 256);
}

void Script::state(Parameters& p) {
    p("failure", internal.failure_).between(0, 0x1p53);
    p("stopped", internal.stopped_);
}

void Script::validate() const {
    if (params.kind != Value::Kind::null && params.kind != Value::Kind::object) {
        throw Error("\"params\" must be an object");
    }
    if (!internal.source_ || internal.file_ != file) {
        expect_lua(file);
        internal.source_ = load_document(short_name(file));
        internal.file_ = file;
    }
}

void Script::plan(Plan& plan) const {
    validate();
    detail::ScriptSprites pictures;
    for (const std::string& sprite : sprites) {
        pictures.emplace(sprite.substr(sprite.find_last_of("/\\") + 1), plan.sprite({.name = sprite}));
    }
    const auto program =
        plan.shared<ScriptLibrary>().program_for(internal.source_, params, pictures, internal.program_, plan);
    // It may name a component that a later plan brings.
    const World& world = plan.simulation().world();
    plan.again_if([&world, seen = program->types_seen] { return world.component_types().size() != seen; });
    if (program->kernels.empty()) {
        plan.incomplete();
    }
    internal.program_ = program;
    if (!is_of(*program, internal.failure_)) {
        internal.failure_ = 0;
        internal.stopped_ = false;
    }
    for (const auto& [kind, line] : program->summons) {
        plan.own<Summonable>().kinds.try_emplace(kind, detail::start_of_line(program->source, line));
    }
    for (const detail::OwnColumn& column : program->columns) {
        column.provide(plan);
    }
    for (const detail::Kernel& kernel : program->kernels) {
        const detail::Kernel::Report report = [this, program](Failure failure) {
            keep_least(internal.failure_, code_of(*program, failure));
        };
        const auto run = [report, &kernel](const Batch& batch) { kernel.run(batch, report); };
        detail::declare_uses(
            kernel, plan.batches(kernel.phase, run).when([this](const Step& /*step*/) { return !internal.stopped_; }));
    }
}

void Script::prepare(Simulation& /*simulation*/) {
    internal.stopped_ = internal.failure_ != 0;
}

std::vector<std::string> script_files(const Simulation& simulation) {
    std::set<std::string> files;
    for (const Script* script : simulation.find_actions<Script>()) {
        files.insert(script->file);
    }
    return {files.begin(), files.end()};
}

std::vector<Diagnostic> script_faults(const Simulation& simulation) {
    std::vector<Diagnostic> faults;
    for (const Script* script : simulation.find_actions<Script>()) {
        const ScriptProgram& program = *script->internal.program_;
        for (const Diagnostic& finding : program.findings) {
            add_once(faults, finding);
        }
        const std::int64_t code = script->internal.failure_;
        const auto reason = static_cast<std::uint16_t>(code);
        if (code != 0 && reason < program.reasons.size()) {
            add_once(faults, {Diagnostic::Severity::error,
                              detail::start_of_line(program.source, static_cast<std::uint16_t>(code >> 16U)),
                              program.reasons[reason]});
        }
    }
    return faults;
}

} // namespace throng
