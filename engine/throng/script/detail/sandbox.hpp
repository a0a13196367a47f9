// A Lua state with no library, in which nothing can run for long or take much memory.
#pragma once

#include <throng/core/error.hpp>

#include <lua.hpp>

#include <functional>
#include <optional>

namespace throng::detail {

/// What ended a run of a script.
struct ScriptFault {
    int line = 1;
    std::string message;
    bool raised = false; ///< By the script's own `error` or `assert`.
    Location elsewhere;  ///< In place of the line, if it is set.
};

/// What all the runs of one script may take together.
class Budget {
public:
    static constexpr std::int64_t instructions = 5'000'000;

    /// Of the thread's own time, and a hundred times what ordinary instructions take. It stops those whose single
    /// instructions are made to be slow.
    static constexpr int seconds = 5;

    Budget();
    /// Throws Error when it is used up.
    void spend(std::size_t work);
    std::int64_t instructions_spent() const { return instructions - left_; }
    double seconds_spent() const;

private:
    std::int64_t left_ = instructions;
    double start_; ///< On the thread's clock.
};

class Sandbox {
public:
    static constexpr std::size_t most_bytes = std::size_t{16} << 20U;
    static constexpr std::size_t longest_text = 500;

    explicit Sandbox(Budget& budget);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
    lua_State* lua() const { return lua_; }

    /// All use of the state goes through this. Throws ScriptFault.
    void protect(const std::function<void()>& work);
    /// Pushes the text as a function. Bytecode is refused.
    void load(std::string_view text);
    /// The line that is running, or that ran last.
    int line() const;

    /// For a function that Lua calls: turns an Error or a ScriptFault from `work` into an error of Lua's.
    template <class F>
    int guard(const F& work) {
        try {
            return work();
        } catch (const Error& error) {
            fault_ = {line(), error.what()};
        } catch (const ScriptFault& fault) {
            fault_ = fault;
        }
        lua_pushnil(lua_);
        return lua_error(lua_);
    }

private:
    static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
    static void watch(lua_State* lua, lua_Debug* event);
    ScriptFault fault_from(int status) const;

    Budget* budget_;
    std::size_t bytes_ = 0; ///< All that was ever taken, since nothing is collected.
    bool text_too_long_ = false;
    int line_ = 1;
    std::optional<ScriptFault> fault_;
    lua_State* lua_ = nullptr;
};

} // namespace throng::detail
