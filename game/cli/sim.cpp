#include <game/cli/commands.hpp>

#include <game/cli/account_report.hpp>
#include <game/cli/console.hpp>
#include <game/cli/dump.hpp>
#include <game/cli/interruption.hpp>
#include <game/cli/outputs.hpp>
#include <game/cli/trial.hpp>
#include <game/rules/pack.hpp>
#include <game/view/paint/heat_map.hpp>
#include <game/view/paint/recorder.hpp>

#include <throng/core/plain_text.hpp>
#include <throng/io/output_file.hpp>
#include <throng/script/script.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <set>

namespace throng::cli {
namespace {

/// `step_ms` is the median of this many of the last steps.
constexpr std::size_t timed_steps = 120;
/// Forgives the rounding in a time such as 0.1 s, which no double holds. In steps.
constexpr double rounding = 1e-6;

class RecentSteps {
public:
    void add(double seconds) { recent_[count_++ % timed_steps] = seconds; }
    double median_ms() const {
        std::vector<double> sorted(recent_.begin(), recent_.begin() + std::min(count_, timed_steps));
        std::sort(sorted.begin(), sorted.end());
        return sorted.empty() ? 0 : 500 * (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]);
    }

private:
    std::array<double, timed_steps> recent_{};
    std::size_t count_ = 0;
};

/// Whether the step that made `steps` is the first to end at or after a multiple of `period`, in steps.
bool reaches_multiple(std::int64_t steps, double period) {
    const auto multiples = [period](std::int64_t at) {
        return std::floor((static_cast<double>(at) + rounding) / period);
    };
    return period <= 1 || multiples(steps) > multiples(steps - 1);
}

/// Reports each fault of a script once, when it turns up. The run goes on without that script.
class ScriptWatch {
public:
    void look(const Simulation& simulation, ProgressBar& bar) {
        for (const Diagnostic& fault : script_faults(simulation)) {
            if (seen_.insert(fault.text()).second) {
                bar.clear();
                report({&fault, 1});
                if (fault.severity == Diagnostic::Severity::error) {
                    ++errors_;
                    print_error(fmt::format("throng: the run goes on without this script, from {:.6g} s\n",
                                            simulation.now().time));
                }
            }
        }
    }

    std::int64_t errors() const { return errors_; }

private:
    std::set<std::string> seen_;
    std::int64_t errors_ = 0;
};

/// Reports the first orders that are refused, and counts the rest.
class RefusalWatch {
public:
    void tell(std::span<const Diagnostic> refusals, ProgressBar& bar) {
        if (!refusals.empty() && count_ < most_told) {
            bar.clear();
            report(refusals.first(std::min(refusals.size(), most_told - count_)));
        }
        count_ += refusals.size();
    }
    void finish(ProgressBar& bar) const {
        if (count_ > most_told) {
            bar.clear();
            print_error("throng: warning: " + counted(static_cast<std::int64_t>(count_), "order") +
                        " were refused in all\n");
        }
    }

private:
    static constexpr std::size_t most_told = 100;
    std::size_t count_ = 0;
};

/// Null if no picture is asked for.
std::unique_ptr<view::Recorder> make_recorder(const Scene& scene, const Trial& trial, const SimOptions& options) {
    if (options.screenshot.empty() && options.gif.empty()) {
        return nullptr;
    }
    const view::Recording recording{options.screenshot, options.gif, options.gif_from, options.width, options.height};
    return std::make_unique<view::Recorder>(recording, scene, trial.simulation(), trial.battle());
}

/// Before the run, which may be long.
void check_outputs(const Scene& scene, const SimOptions& options) {
    std::vector<std::string> inputs = scene.files;
    inputs.insert(inputs.end(), {options.file, options.commands});
    std::set<std::filesystem::path> taken;
    for (const std::string& output :
         {options.dump, options.record, options.screenshot, options.heat_map, options.gif}) {
        if (output.empty()) {
            continue;
        }
        expect_apart(output, inputs);
        expect_writable(output);
        std::error_code failure;
        const std::filesystem::path place = weakly_canonical(std::filesystem::absolute(output), failure);
        if (!failure && !is_other(place, failure) && !taken.insert(place).second) {
            throw UsageError("two results would be written to " + output + "; give each a name of its own");
        }
    }
    expect_own("--dump", options.dump, is_dump);
    expect_own("--record", options.record, game::is_record);
    expect_own("--screenshot", options.screenshot, is_saved_png);
    expect_own("--heat-map", options.heat_map, is_saved_png);
    expect_own("--gif", options.gif, view::is_clip);
}

/// Returns the median time of a step, in milliseconds.
double run_to_end(const Scene& scene, Trial& trial, const SimOptions& options, view::Recorder* recorder,
                  ScriptWatch& scripts) {
    const double hz = trial.simulation().settings().hz;
    const std::int64_t steps =
        first_step_from(options.seconds.value_or(trial.usual_seconds()), trial.simulation().settings().hz);
    std::optional<Dump> dump;
    if (!options.dump.empty()) {
        dump.emplace(options.dump);
    }
    std::optional<view::HeatMap> heat;
    if (!options.heat_map.empty()) {
        heat.emplace(*trial.battle());
    }
    RecentSteps times;
    ProgressBar bar;
    RefusalWatch refusals;
    scripts.look(trial.simulation(), bar);
    for (std::int64_t step = 1; step <= steps && !trial.over(); ++step) {
        stop_if_interrupted();
        refusals.tell(trial.give_orders(), bar);
        const double start = seconds_now();
        trial.step();
        times.add(seconds_now() - start);
        scripts.look(trial.simulation(), bar);
        if (recorder != nullptr) {
            recorder->after_step();
        }
        if (heat) {
            heat->after_step();
        }
        if (dump && options.dump_every && reaches_multiple(step, *options.dump_every * hz)) {
            dump->add(trial.simulation(), trial.decoration());
        }
        if (bar.due()) {
            const auto taken = static_cast<double>(step);
            bar.show(std::max(taken / static_cast<double>(steps), trial.progress()),
                     fmt::format("{:.0f} s, {} alive", taken / hz, with_commas(trial.census().alive)));
        }
    }
    refusals.finish(bar);
    if (dump) {
        dump->add(trial.simulation(), trial.decoration());
        dump->close();
    }
    if (recorder != nullptr) {
        recorder->finish();
    }
    if (heat) {
        save_png(heat->picture(scene), options.heat_map);
    }
    return times.median_ms();
}

std::string hash_text(const Trial& trial) {
    return fmt::format("{:016x}", trial.hash());
}

Value results_of(const Trial& trial, double step_ms, std::int64_t script_errors) {
    const Census census = trial.census();
    Value results = Value::of_object();
    const auto set = [&](std::string_view key, std::int64_t count) {
        results.set(key, Value::of_number(static_cast<double>(count)));
    };
    set("steps", trial.simulation().now().number);
    set("spawned", census.spawned);
    set("alive", census.alive);
    set("peak_alive", census.peak_alive);
    set("arrived", census.arrived);
    set("killed", census.killed);
    set("refused", census.refused);
    set("script_errors", script_errors);
    results.set("hash", Value::of_text(hash_text(trial)));
    results.set("step_ms", to_six_places(step_ms));
    trial.add_results(results);
    return results;
}

std::string summary_of(const Scene& scene, const Trial& trial, double step_ms) {
    const Census census = trial.census();
    const Simulation& simulation = trial.simulation();
    const std::int64_t steps = simulation.now().number;
    const Settings& settings = simulation.settings();
    return fmt::format("{}: {:.6g} s in {}, seed {}\n\n", printable(scene.name),
                       static_cast<double>(steps) / settings.hz, counted(steps, "step"), settings.seed) +
           trial.summary() +
           table({{"spawned", "alive", "arrived", "killed", "most alive"},
                  {with_commas(census.spawned), with_commas(census.alive), with_commas(census.arrived),
                   with_commas(census.killed), with_commas(census.peak_alive)}},
                 0) +
           fmt::format("\n{:.3g} ms a step at the end, on {}; hash {}\n", step_ms,
                       counted(static_cast<std::int64_t>(simulation.workers().count()), "thread"), hash_text(trial));
}

} // namespace

int sim(const SimOptions& options, const Registry& registry) {
    expect_format("--screenshot", options.screenshot, "png");
    expect_format("--heat-map", options.heat_map, "png");
    expect_format("--gif", options.gif, "gif");
    expect_format("--dump", options.dump, "csv");
    if (!options.gif.empty() && options.seconds && options.gif_from > *options.seconds) {
        throw UsageError("--gif-from is later than --seconds, so there would be nothing to record");
    }
    if ((options.width || options.height) && options.gif.empty() && options.screenshot.empty()) {
        throw UsageError("--width and --height are those of a picture: add --screenshot or --gif");
    }
    const game::SceneSource source(options.file, registry);
    const Scene scene = options.file.empty() ? challenge_scene(options, registry) : load_scene(source.file(), registry);
    report(scene.warnings);
    check_outputs(scene, options);

    const std::unique_ptr<Trial> trial = make_trial(scene, options, registry);
    const InterruptionWatch watch;
    ScriptWatch scripts;
    const double step_ms = run_to_end(scene, *trial, options, make_recorder(scene, *trial, options).get(), scripts);
    std::vector<Diagnostic> warnings = trial->finish();
    if (const std::int64_t refused = trial->census().refused; refused > 0) {
        warnings.push_back({Diagnostic::Severity::warning, scene.location,
                            "the simulation was full, with " +
                                counted(trial->simulation().settings().capacity, "particle") + ", so it refused " +
                                counted(refused, "birth")});
    }
    report(warnings);

    if (options.json) {
        print_json(results_of(*trial, step_ms, scripts.errors()));
    } else {
        print(summary_of(scene, *trial, step_ms));
    }
    return scripts.errors() > 0 ? bad_input : done;
}

} // namespace throng::cli
