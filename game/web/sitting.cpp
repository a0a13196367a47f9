// The game as page/game/main.js calls it. Each call takes a JSON object, and answers with one.
#include <game/rules/data_folder.hpp>
#include <game/rules/plain_words.hpp>
#include <game/rules/rulebook.hpp>
#include <game/view/screens/screens.hpp>
#include <game/web/surface.hpp>

#include <throng/core/described.hpp>
#include <throng/game.hpp>
#include <throng/scene/json.hpp>

#include <emscripten.h>
#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <utility>

namespace throng::web {
namespace {

template <class T>
void take(const Value& asked, std::string_view key, T& into) {
    if (const Value* const given = asked.find(key)) {
        into = from_value<T>(*given);
    }
}

template <class T>
T given(const Value& asked, std::string_view key) {
    T value{};
    take(asked, key, value);
    return value;
}

view::Input input_of(const Value& asked) {
    view::Input input;
    take(asked, "density", input.density);
    take(asked, "pointer", input.pointer);
    take(asked, "fingers", input.fingers);
    take(asked, "down", input.down);
    take(asked, "dragging", input.dragging);
    take(asked, "touch", input.touch);
    take(asked, "wheel", input.wheel);
    take(asked, "arrows", input.arrows);
    take(asked, "keys", input.keys);
    take(asked, "typed", input.typed);
    take(asked, "dropped", input.dropped);
    take(asked, "shift", input.shift);
    for (const int key : given<std::vector<int>>(asked, "strokes")) {
        input.strokes.push_back({key, false, input.shift});
    }
    return input;
}

class Sitting {
public:
    explicit Sitting(Registry registry) : session_(std::move(registry), Settings{.threads = 1}, "/player") {
        session_.preferences().fullscreen = false; // a page may fill the screen only when the player asks
        session_.on_drop(view::take_dropped_files);
    }

    void start(const Value& asked, Value& /*answer*/) {
        session_.set_page(given<std::string>(asked, "page"));
        session_.open([](view::Session& session) { return view::menu_screen(session); });
    }

    void challenge(const Value& asked, Value& /*answer*/) {
        session_.go([code = given<std::string>(asked, "code")](view::Session& session) {
            return view::challenge_opener(code)(session);
        });
    }

    void surface(const Value& asked, Value& answer) {
        surface_.close_gl();
        answer.set("gl", to_value(given<bool>(asked, "gl") && surface_.open_gl()));
    }

    void frame(const Value& asked, Value& answer) {
        bool& fullscreen = session_.preferences().fullscreen;
        if (const bool is = given<bool>(asked, "fullscreen"); std::exchange(was_fullscreen_, is) != is) {
            fullscreen = is;
        }
        session_.frame(surface_.canvas(given<int>(asked, "width"), given<int>(asked, "height")), input_of(asked),
                       given<double>(asked, "seconds"));
        const view::Wishes& wishes = session_.ui().wishes();
        answer.set("pixels",
                   Value::of_number(static_cast<double>(reinterpret_cast<std::uintptr_t>(surface_.present()))));
        answer.set("fullscreen", to_value(fullscreen));
        answer.set("awake", to_value(wishes.awake));
        answer.set("download", to_value(wishes.download));
        answer.set("file", to_value(wishes.file));
        if (wishes.typing) {
            answer.set("typing", to_value(std::vector{wishes.typing->min, wishes.typing->max}));
        }
    }

    void keep(const Value& /*asked*/, Value& /*answer*/) { session_.keep(); }
    void suspend(const Value& /*asked*/, Value& /*answer*/) { session_.suspend(); }

    /// As `throng play LEVEL --commands ORDERS`, from so many steps in. It answers as `look` does.
    void watch(const Value& asked, Value& answer) {
        view::BattleChoice choice{.file = given<std::string>(asked, "level")};
        choice.replay = game::load_orders(given<std::string>(asked, "orders"));
        choice.settings = game::BattleSettings{session_.settings()}.following(*choice.replay);
        choice.wind_on = [steps = given<int>(asked, "steps")](game::Battle& battle, game::Playback& playback) {
            for (int step = 0; step < steps && battle.outcome() == game::Outcome::running; ++step) {
                playback.give_due(battle);
                battle.step();
            }
        };
        session_.open([&](view::Session& session) { return view::battle_screen(session, choice); });
        look(asked, answer);
    }

    /// Where the button of that name is, and how the battle stands.
    void look(const Value& asked, Value& answer) {
        if (const std::optional<Vec2> pixel = session_.ui().find(given<std::string>(asked, "button"))) {
            answer.set("button", to_value(*pixel));
        }
        const game::Battle* const battle = session_.screen().battle();
        if (battle == nullptr) {
            return;
        }
        answer.set("origin", to_value(session_.screen().camera().origin));
        answer.set("scale", to_value(session_.screen().camera().scale));
        answer.set("outcome", to_value(battle->outcome()));
        answer.set("wave", to_value(battle->wave()));
        answer.set("fighting", to_value(battle->fighting()));
        answer.set("gold", to_value(battle->gold()));
        answer.set("alive", Value::of_number(static_cast<double>(battle->census().alive)));
        answer.set("steps", Value::of_number(static_cast<double>(battle->simulation().now().number)));
        answer.set("record", to_value(battle->record()));
        answer.set("hash", Value::of_text(fmt::format("{:016x}", battle->hash())));
    }

private:
    Surface surface_;
    view::Session session_;
    bool was_fullscreen_ = false;
};

Registry& given_registry() {
    static Registry registry;
    return registry;
}

Sitting& sitting() {
    static Sitting only = [] {
        game::add_stock_sprites(given_registry());
        game::add_rules(given_registry());
        return Sitting(given_registry());
    }();
    return only;
}

} // namespace

/// The answer is good until the next call. If something was thrown, it has a `fault`.
extern "C" EMSCRIPTEN_KEEPALIVE const char* ask(const char* name, const char* json) {
    static const std::map<std::string_view, void (Sitting::*)(const Value&, Value&)> calls{
        {"start", &Sitting::start},     {"challenge", &Sitting::challenge},
        {"surface", &Sitting::surface}, {"frame", &Sitting::frame},
        {"keep", &Sitting::keep},       {"suspend", &Sitting::suspend},
        {"watch", &Sitting::watch},     {"look", &Sitting::look}};
    static std::string text;
    Value answer = Value::of_object();
    try {
        (sitting().*calls.at(name))(parse_json(json), answer);
    } catch (const std::exception& error) {
        answer.set("fault", Value::of_text(game::in_plain_words(error)));
    }
    text = to_json(answer);
    return text.c_str();
}

} // namespace throng::web

/// A page cannot wait in `main`, so this returns at once, and the page goes on from there.
int throng::run_game(int /*argc*/, const char* const* /*argv*/, Registry registry, const char* /*data*/) {
    game::set_package_data("/data");
    web::given_registry() = std::move(registry);
    return 0;
}
