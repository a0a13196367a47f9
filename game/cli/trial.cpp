#include <game/cli/trial.hpp>

#include <game/cli/account_report.hpp>
#include <game/cli/console.hpp>
#include <game/rules/bot.hpp>
#include <game/rules/challenge.hpp>
#include <game/rules/playback.hpp>

#include <throng/core/described.hpp>
#include <throng/core/spelling.hpp>

#include <fmt/format.h>

namespace throng::cli {
namespace {

using game::Outcome;

/// A level that cannot end, as on a closed road with no towers, is given up after this long without a new wave.
constexpr double longest_wave_seconds = 3600;

class SceneTrial final : public Trial {
public:
    SceneTrial(const Scene& scene, const Settings& settings) : simulation_(make_simulation(scene, settings)) {}
    const Simulation& simulation() const override { return simulation_; }
    void step() override { simulation_.step(); }

private:
    Simulation simulation_;
};

/// How things stand at a moment.
struct Standing {
    int wave = 0;
    double seconds = 0;
    Census census;
    double lives = 0;
    double gold = 0;
    std::size_t towers = 0;
};

class LevelTrial final : public Trial {
public:
    LevelTrial(const Scene& scene, const SimOptions& options, const Registry& registry, const game::Orders& orders)
        : battle_(scene, registry, battle_settings(options, orders)), playback_(orders), record_(options.record),
          timed_(options.seconds.has_value()) {
        battle_.keep_accounts();
        if (!options.bot.empty()) {
            bot_.emplace(battle_, game::Tactics{from_value<game::Skill>(Value::of_text(options.bot)), options.without,
                                                options.mix});
        }
    }

    const Simulation& simulation() const override { return battle_.simulation(); }
    const game::Battle* battle() const override { return &battle_; }
    const Emitter* decoration() const override { return &battle_.corpses(); }
    Census census() const override { return battle_.census(); }
    std::uint64_t hash() const override { return battle_.hash(); }

    double usual_seconds() const override {
        return battle_.sandbox_crowd() ? Trial::usual_seconds() : limits::magnitude;
    }
    bool over() const override { return battle_.outcome() != Outcome::running || stuck(); }
    double progress() const override {
        const Census now = census();
        const auto gone =
            static_cast<double>(now.arrived + now.killed - ends_.back().census.arrived - ends_.back().census.killed);
        const double share = gone / std::max(gone + static_cast<double>(now.alive + battle_.creeps_to_come()), 1.0);
        return battle_.wave_count() ? (battle_.wave() - 1 + share) / *battle_.wave_count() : share;
    }

    std::vector<Diagnostic> give_orders() override {
        const Standing before = standing();
        std::vector<Diagnostic> refusals;
        if (bot_) {
            bot_->play(battle_);
        } else {
            refusals = playback_.give_due(battle_);
        }
        if (battle_.wave() != before.wave && before.wave > 0) {
            ends_.push_back(before);
        }
        for (int wave = before.wave + 1; wave < battle_.wave(); ++wave) { // several were called at once
            ends_.emplace_back(before).wave = wave;
        }
        towers_ = battle_.towers().size();
        return refusals;
    }
    void step() override { battle_.step(); }

    std::vector<Diagnostic> finish() override {
        const bool cut_short = battle_.outcome() == Outcome::running && !stuck(); // by --seconds
        std::vector<Diagnostic> warnings = cut_short ? std::vector<Diagnostic>() : playback_.left_over();
        if (stuck()) {
            warnings.push_back({Diagnostic::Severity::warning, battle_.level().location,
                                fmt::format("wave {} was not over after an hour, so the run stopped; --seconds runs on",
                                            battle_.wave())});
        }
        if (battle_.wave() > 0) {
            ends_.push_back(standing());
        }
        if (!record_.empty()) {
            save_orders(record_, battle_.record());
        }
        return warnings;
    }

    std::string summary() const override {
        game::Accounts accounts = battle_.accounts();
        std::vector<std::vector<std::string>> rows{
            {"wave", "seconds", "creeps", "killed", "leaked", "towers", "lives", "gold"}};
        for (std::size_t index = 1; index < ends_.size(); ++index) {
            const Standing& start = ends_[index - 1];
            const Standing& end = ends_[index];
            const game::WaveAccount& account = accounts.waves[end.wave];
            rows.push_back({std::to_string(end.wave), fmt::format("{:.0f}", end.seconds - start.seconds),
                            with_commas(account.spawned), with_commas(account.all_harms().kills),
                            with_commas(account.all_leaks().creeps), std::to_string(end.towers),
                            with_commas(shown_lives(end.lives)), with_commas(static_cast<std::int64_t>(end.gold))});
        }
        return table(rows, 0) + "\n" + account_tables(accounts) + verdict() + "\n\n";
    }

    void add_results(Value& results) const override {
        Value& game = results.set("game", Value::of_object());
        game.set("outcome", to_value(battle_.outcome()));
        game.set("wave", to_value(battle_.wave()));
        game.set("lives", to_six_places(battle_.lives()));
        game.set("gold", to_six_places(battle_.gold()));
        game.set("stars", to_value(battle_.stars()));
        game.set("waves", account_results(battle_.accounts()));
    }

private:
    static std::int64_t shown_lives(double lives) { return static_cast<std::int64_t>(std::ceil(lives)); }

    Standing standing() const {
        return {battle_.wave(), simulation().now().time, census(), battle_.lives(), battle_.gold(), towers_};
    }

    bool stuck() const {
        return !timed_ && battle_.creeps_to_come() == 0 &&
               simulation().now().time > ends_.back().seconds + longest_wave_seconds;
    }

    std::string verdict() const {
        const std::string lives = with_commas(shown_lives(battle_.lives()));
        if (battle_.outcome() == Outcome::won) {
            return "Won with " + lives + (lives == "1" ? " life" : " lives") +
                   " left: " + counted(battle_.stars(), "star") + ".";
        }
        const std::optional<int> waves = battle_.wave_count();
        return fmt::format("{} wave {}{}.", battle_.outcome() == Outcome::lost ? "Lost in" : "Still running, in",
                           battle_.wave(), waves ? fmt::format(" of {}", *waves) : "");
    }

    game::Battle battle_;
    game::Playback playback_;
    std::optional<game::Bot> bot_;
    std::string record_;
    bool timed_;
    std::size_t towers_ = 0;
    std::vector<Standing> ends_{1}; ///< At the start, and then when each wave gave way to the next.
};

} // namespace

std::string challenge_code(const std::string& typed) {
    if (same_word(typed, "random")) {
        std::string code = game::Challenge{game::Challenge::random_map()}.code();
        print_error("throng: the challenge is " + code + "\n");
        return code;
    }
    try {
        return game::Challenge::of_code(typed).code();
    } catch (const Error& error) {
        throw UsageError("--challenge cannot be " + in_quotes(typed) + ": " + error.what());
    }
}

Scene challenge_scene(const RunOptions& options, const Registry& registry) {
    if (options.challenge.empty()) {
        throw UsageError("give a FILE, or --challenge CODE");
    }
    return scene_of(game::Challenge::of_code(options.challenge), registry);
}

Settings settings_from(const RunOptions& options, Settings base) {
    base.seed = options.seed.value_or(base.seed);
    base.hz = options.hz.value_or(base.hz);
    base.threads = options.threads;
    return base;
}

game::BattleSettings battle_settings(const RunOptions& options, const game::Orders& orders) {
    if (!options.challenge.empty()) {
        return game::Challenge::of_code(options.challenge).settings(settings_from(options));
    }
    game::BattleSettings settings = game::BattleSettings().following(orders);
    settings.simulation = settings_from(options, settings.simulation);
    if (!options.difficulty.empty()) {
        settings.difficulty = from_value<game::Difficulty>(Value::of_text(options.difficulty));
    }
    settings.endless = settings.endless || options.endless;
    return settings;
}

std::unique_ptr<Trial> make_trial(const Scene& scene, const SimOptions& options, const Registry& registry) {
    if (scene.section<game::Level>() != nullptr) {
        const game::Orders orders = options.commands.empty() ? game::Orders() : game::load_orders(options.commands);
        return std::make_unique<LevelTrial>(scene, options, registry, orders);
    }
    if (!options.commands.empty() || !options.record.empty() || !options.difficulty.empty() || options.endless ||
        !options.bot.empty() || !options.heat_map.empty()) {
        throw UsageError("--commands, --bot, --record, --heat-map, --difficulty and --endless are for a level, and " +
                         options.file + " has no \"level\" section");
    }
    return std::make_unique<SceneTrial>(scene, settings_from(options));
}

} // namespace throng::cli
