#include <game/cli/commands.hpp>

#include <game/cli/bench_scenes.hpp>
#include <game/cli/console.hpp>
#include <game/cli/interruption.hpp>
#include <game/cli/outputs.hpp>
#include <game/rules/battle.hpp>

#include <throng/io/text_file.hpp>
#include <throng/particles/inspection.hpp>
#include <throng/particles/pairs.hpp>
#include <throng/scene/scene.hpp>
#include <throng/simd/vector_width.hpp>

#include <fmt/format.h>
#include <sys/resource.h>

#include <filesystem>

namespace throng::cli {
namespace {

constexpr double step_at_60 = 1.0 / 60;
/// The size whose time is broken down, and below which memory is mostly the program's own.
constexpr std::int64_t usual_crowd = 100'000;
constexpr int settling_steps = 180;
/// A whole number of the periods in which rows are re-sorted.
constexpr int trial_steps = 128;

struct Overlapping {
    bool value = false;
};

struct MarkOverlaps {
    static constexpr auto name = "mark_overlaps";

    static void mark(const Pairs& pairs) {
        const auto positions = pairs.column<const Position>();
        const auto bodies = pairs.column<const Body>();
        const auto marks = pairs.column<Overlapping>();
        for (const auto [a, b] : pairs) {
            if (length(positions[a].value - positions[b].value) < 0.9F * (bodies[a].radius + bodies[b].radius)) {
                marks[a].value = marks[b].value = true;
            }
        }
    }
    void plan(Plan& plan) const { plan.pairs(mark).writes<Overlapping>(); }
};

struct Touches {
    std::uint32_t count = 0;
};

struct CountTouches {
    static constexpr auto name = "count_touches";

    static void count(const Pairs& pairs) {
        const auto touches = pairs.column<Touches>();
        for (const auto [a, b] : pairs) {
            ++touches[a].count;
            ++touches[b].count;
        }
    }
    void plan(Plan& plan) const { plan.pairs(count).writes<Touches>(); }
};

double percent_overlapping(Simulation& simulation) {
    simulation.add(MarkOverlaps{});
    simulation.step();
    double count = 0;
    simulation.world().each([&](const Overlapping& mark) { count += mark.value ? 1 : 0; });
    return 100 * count / static_cast<double>(simulation.census().alive);
}

template <class Stepped>
double seconds_for(Stepped& simulation, int steps) {
    const double start = seconds_now();
    for (int step = 0; step < steps; ++step) {
        stop_if_interrupted();
        simulation.step();
    }
    return seconds_now() - start;
}

/// The most that the process has held so far.
double peak_bytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

struct RingFigures {
    std::int64_t creeps = 0;
    double step_seconds = 0; ///< The mean.
    double overlapping = 0;  ///< The percentage with a neighbour nearer than 90% of their distance.
    double peak_bytes = 0;   ///< Of the process, up to the end of the timed steps.
    StepTimes parts;         ///< Only if asked for.
};

/// Creeps of mixed speeds that cover 38% of a ring road.
RingFigures time_ring(const Registry& registry, std::int64_t creeps, int threads, bool by_part) {
    Simulation simulation = make_simulation(parse_scene(ring_scene(creeps), registry), {.threads = threads});
    seconds_for(simulation, settling_steps);
    RingFigures figures{.creeps = creeps, .step_seconds = seconds_for(simulation, trial_steps) / trial_steps};
    figures.peak_bytes = peak_bytes(); // before overlaps are marked, which takes memory of its own
    // Apart, since reading the clock after every pass takes time of its own.
    if (by_part) {
        inspect(simulation, {.times = true});
        seconds_for(simulation, trial_steps);
        figures.parts = take_times(simulation);
    }
    figures.overlapping = percent_overlapping(simulation);
    return figures;
}

struct CaseFigures {
    std::string name;
    std::string about;
    std::int64_t creeps = 0;
    double step_seconds = 0; ///< The mean.
};

template <class Stepped>
CaseFigures time_settled(const HardCase& hard, Stepped& stepped) {
    seconds_for(stepped, settling_steps);
    const double seconds = seconds_for(stepped, trial_steps);
    return {hard.name, hard.about, stepped.census().alive, seconds / trial_steps};
}

CaseFigures time_case(const Registry& registry, const HardCase& hard, int threads,
                      const std::vector<Action>& more = {}) {
    const Scene scene = parse_scene(hard.scene, registry);
    if (hard.orders.orders.empty()) {
        Simulation simulation = make_simulation(scene, {.threads = threads});
        for (const Action& action : more) {
            simulation.add(action);
        }
        return time_settled(hard, simulation);
    }
    game::Battle battle(scene, registry, game::BattleSettings{{.threads = threads}});
    for (const game::Order& order : hard.orders.orders) {
        if (const std::optional<std::string> refusal = battle.give(order)) {
            throw Error(*refusal);
        }
    }
    return time_settled(hard, battle);
}

void save_scenes(const std::filesystem::path& folder, std::int64_t most) {
    const std::int64_t usual = std::min(usual_crowd, most);
    std::vector<HardCase> cases = hard_cases(usual, most);
    cases.insert(cases.end(), {{"ring", "", ring_scene(usual)}, {"large_ring", "", ring_scene(most)}});
    const auto file_of = [&](const HardCase& hard, const char* extension) {
        return (folder / (hard.name + extension)).string();
    };
    for (const HardCase& hard : cases) {
        expect_own("--save", file_of(hard, ".json"),
                   [&](const std::string& file) { return read_bytes(file) == hard.scene; });
        if (!hard.orders.orders.empty()) {
            expect_own("--save", file_of(hard, ".orders"), game::is_record);
        }
    }
    std::error_code reported_by_saving;
    std::filesystem::create_directories(folder, reported_by_saving);
    std::string commands;
    for (const HardCase& hard : cases) {
        save_text(file_of(hard, ".json"), hard.scene);
        commands += "  throng sim " + hard.name + ".json";
        if (!hard.orders.orders.empty()) {
            game::save_orders(file_of(hard, ".orders"), hard.orders);
            commands += " --commands " + hard.name + ".orders";
        }
        commands += "\n";
    }
    print(fmt::format("Wrote {} to {}. Run them there with\n{}", counted(std::ssize(cases), "scene"), folder.string(),
                      commands));
}

double nanoseconds_each(double seconds, std::int64_t creeps) {
    return seconds * 1e9 / static_cast<double>(creeps);
}

/// 123,456 gives 120,000.
std::int64_t two_digits_of(double number) {
    std::int64_t unit = 1;
    while (number >= 100.0 * static_cast<double>(unit)) {
        unit *= 10;
    }
    return std::max<std::int64_t>(static_cast<std::int64_t>(number) / unit * unit, 1);
}

struct Size {
    RingFigures figures;
    std::optional<double> bytes_each;
};

struct Machine {
    int threads = 1;
    std::string instructions;
    std::int64_t largest_crowd = 0;

    std::string text() const { return counted(threads, "thread") + " with " + instructions; }
};

class Bench {
public:
    Bench(const BenchOptions& options, const Registry& registry)
        : registry_(registry), most_(options.up_to),
          threads_(static_cast<int>(make_thread_pool(options.threads)->count())) {}

    void measure() {
        // In rising order, so that each peak of memory is that crowd's own.
        const double bytes_before = peak_bytes();
        for (std::int64_t size = 1000; sizes_.empty() || sizes_.back().figures.creeps < most_; size *= 10) {
            const std::int64_t creeps = std::min(size, most_);
            const bool by_part = creeps == std::min(usual_crowd, most_);
            sizes_.push_back({time(creeps, threads_, by_part)});
            if (creeps >= usual_crowd) {
                sizes_.back().bytes_each =
                    (sizes_.back().figures.peak_bytes - bytes_before) / static_cast<double>(creeps);
            }
            broken_down_ = by_part ? sizes_.back().figures : broken_down_;
        }
        std::erase_if(broken_down_.parts.parts, [](const PartTime& part) { return part.name == "inspection"; });
        for (const HardCase& hard : hard_cases(broken_down_.creeps, most_)) {
            note_trial(hard.about);
            cases_.push_back(time_case(registry_, hard, threads_));
        }
        const HardCase passes{"pair_passes", "the ring, with three pair passes", ring_scene(broken_down_.creeps)};
        cases_.push_back(time_case(registry_, passes, threads_, {MarkOverlaps{}, CountTouches{}}));
        whole_ = largest_at_60(threads_, sizes_.back().figures);
        limit_vector_width(VectorWidth::bits_128);
        phone_ = largest_at_60(1, time(std::min(usual_crowd, most_), 1));
        limit_vector_width(VectorWidth::widest);
        progress_.clear();
    }

    std::string text() const {
        std::vector<std::vector<std::string>> sizes{
            {"creeps", "ms a step", "ns a creep", "overlapping", "bytes a creep"}};
        for (const auto& [ring, bytes] : sizes_) {
            sizes.push_back({with_commas(ring.creeps), fmt::format("{:.2f}", ring.step_seconds * 1e3),
                             fmt::format("{:.1f}", nanoseconds_each(ring.step_seconds, ring.creeps)),
                             fmt::format("{:.2f}%", ring.overlapping), bytes ? fmt::format("{:.0f}", *bytes) : "-"});
        }
        std::vector<std::vector<std::string>> parts{{"at " + with_commas(broken_down_.creeps), "ns a creep", "share"}};
        for (const PartTime& part : broken_down_.parts.parts) {
            parts.push_back({part.of_engine ? "(" + part.name + ")" : part.name,
                             fmt::format("{:.1f}", nanoseconds_of(part)),
                             fmt::format("{:.0f}%", 100 * part.seconds / broken_down_.parts.seconds())});
        }
        std::vector<std::vector<std::string>> cases{
            {"harder crowds", "creeps", "ms a step", "ns a creep", "over the ring's ns"}};
        for (const CaseFigures& hard : cases_) {
            const double each = nanoseconds_each(hard.step_seconds, hard.creeps);
            cases.push_back(
                {hard.about, with_commas(hard.creeps), fmt::format("{:.2f}", hard.step_seconds * 1e3),
                 fmt::format("{:.1f}", each),
                 fmt::format("{:.2f}", each / nanoseconds_each(broken_down_.step_seconds, broken_down_.creeps))});
        }
        const auto holds = [this](const Machine& machine) {
            return machine.largest_crowd == most_ ? "over " + with_commas(most_) + " (raise --up-to)"
                                                  : with_commas(machine.largest_crowd);
        };
        return "Creeps that jostle round a ring road, on " + whole_.text() + "\n\n" + table(sizes, 0) +
               "Overlapping: nearer to a neighbour than 90% of their distance. Bytes: measured from 100,000 creeps "
               "on.\n\n" +
               table(parts, 1) + "In brackets: the engine's own work.\n\n" + table(cases, 1) +
               "\nThe largest crowd at 60 steps a second\n" +
               table({{"on " + whole_.text(), holds(whole_)},
                      {"on " + phone_.text() + " (128-bit vectors, as phones have)", holds(phone_)}},
                     1);
    }

    Value json() const {
        const auto number = [](auto amount) { return Value::of_number(static_cast<double>(amount)); };
        Value results = Value::of_object();
        Value& sizes = results.set("sizes", Value::of_list());
        for (const auto& [ring, bytes] : sizes_) {
            Value& row = sizes.items.emplace_back(Value::of_object());
            row.set("creeps", number(ring.creeps));
            row.set("step_ms", number(ring.step_seconds * 1e3));
            row.set("percent_overlapping", number(ring.overlapping));
            row.set("bytes_a_creep", bytes ? number(*bytes) : Value());
        }
        Value& parts = results.set("ns_a_creep", Value::of_object());
        for (const PartTime& part : broken_down_.parts.parts) {
            parts.set(part.name, number(nanoseconds_of(part)));
        }
        Value& cases = results.set("harder_crowds", Value::of_object());
        for (const CaseFigures& hard : cases_) {
            Value& row = cases.set(hard.name, Value::of_object());
            row.set("creeps", number(hard.creeps));
            row.set("step_ms", number(hard.step_seconds * 1e3));
        }
        for (const auto& [key, machine] : {std::pair("machine", whole_), std::pair("as_a_phone", phone_)}) {
            Value& row = results.set(key, Value::of_object());
            row.set("threads", number(machine.threads));
            row.set("instructions", Value::of_text(machine.instructions));
            row.set("largest_crowd", number(machine.largest_crowd));
        }
        return results;
    }

private:
    void note_trial(const std::string& about) {
        constexpr double usual_trials = 14;
        if (++trials_; progress_.due()) {
            progress_.show(std::min(trials_ / usual_trials, 0.95), about);
        }
    }

    RingFigures time(std::int64_t creeps, int threads, bool by_part = false) {
        note_trial(with_commas(creeps) + " creeps");
        return time_ring(registry_, creeps, threads, by_part);
    }

    double nanoseconds_of(const PartTime& part) const {
        return nanoseconds_each(part.seconds, broken_down_.creeps * broken_down_.parts.steps);
    }

    /// Only a crowd that was run counts. Each trial is of the size that the one before suggests.
    Machine largest_at_60(int threads, RingFigures last) {
        constexpr int most_trials = 4;
        std::int64_t largest = 0;
        for (int trial = 0;; ++trial) {
            largest = last.step_seconds <= step_at_60 ? std::max(largest, last.creeps) : largest;
            const double suggested = static_cast<double>(last.creeps) * step_at_60 / last.step_seconds;
            const std::int64_t next = std::min(two_digits_of(suggested * (1 - 0.02 * trial)), most_);
            if (next <= largest || (trial >= most_trials && (largest > 0 || next == last.creeps))) {
                return {threads, std::string(instruction_set()), largest};
            }
            last = time(next, threads);
        }
    }

    const Registry& registry_;
    std::int64_t most_;
    int threads_;
    ProgressBar progress_;
    int trials_ = 0;
    std::vector<Size> sizes_;
    RingFigures broken_down_;
    std::vector<CaseFigures> cases_;
    Machine whole_;
    Machine phone_;
};

} // namespace

int bench(const BenchOptions& options, const Registry& registry) {
    if (!options.save.empty()) {
        save_scenes(options.save, options.up_to);
        return done;
    }
    const InterruptionWatch watch;
    Bench bench(options, registry);
    bench.measure();
    if (options.json) {
        print_json(bench.json());
    } else {
        print(bench.text());
    }
    return done;
}

} // namespace throng::cli
