#include <throng/script/detail/sandbox.hpp>

#include <charconv>
#include <cstdlib>
#include <ctime>

namespace throng::detail {
namespace {

constexpr int instructions_between_looks = 500;
/// Filling this much memory, or parsing a quarter of it, counts as an instruction.
constexpr std::size_t bytes_an_instruction = 32;
/// What Lua 5.4 allocates for a text besides its bytes, on a 64-bit machine.
constexpr std::size_t text_header = 25;
/// Lua's messages then start with ":LINE: ".
constexpr auto chunk_name = "=";

double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

} // namespace

Budget::Budget() : start_(thread_seconds()) {}

double Budget::seconds_spent() const {
    return thread_seconds() - start_;
}

void Budget::spend(std::size_t work) {
    left_ -= static_cast<std::int64_t>(work);
    if (left_ < 0) {
        throw Error("the script has used up its budget of " + std::to_string(instructions / 1'000'000) +
                    " million instructions; is this a loop with no end?");
    }
    if (seconds_spent() > seconds) {
        throw Error("setting up the script has taken more than its budget of " + std::to_string(seconds) +
                    " seconds on this machine");
    }
}

Sandbox::Sandbox(Budget& budget) : budget_(&budget), lua_(lua_newstate(allocate, this)) {
    if (lua_ == nullptr) {
        throw std::bad_alloc();
    }
    *static_cast<Sandbox**>(lua_getextraspace(lua_)) = this;
    lua_gc(lua_, LUA_GCSTOP);
    lua_sethook(lua_, watch, LUA_MASKLINE | LUA_MASKCOUNT, instructions_between_looks);
}

Sandbox::~Sandbox() {
    lua_close(lua_);
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
    Sandbox& self = *static_cast<Sandbox*>(sandbox);
    if (size == 0) {
        std::free(block);
        return nullptr;
    }
    // For a new block, `old_size` tells its type. Short texts are quick to join and to compare.
    if (block == nullptr && old_size == LUA_TSTRING && size > longest_text + text_header) {
        self.text_too_long_ = true;
        return nullptr;
    }
    const std::size_t more = block == nullptr ? size : size - std::min(size, old_size);
    if (more > most_bytes - self.bytes_) {
        return nullptr;
    }
    self.bytes_ += more;
    return std::realloc(block, size);
}

void Sandbox::watch(lua_State* lua, lua_Debug* event) {
    Sandbox& self = of(lua);
    if (event->event == LUA_HOOKLINE) {
        self.line_ = event->currentline;
        return;
    }
    self.guard([&] {
        self.budget_->spend(instructions_between_looks);
        return 0;
    });
}

int Sandbox::line() const {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua_, level, &frame) != 0; ++level) {
        if (lua_getinfo(lua_, "l", &frame) != 0 && frame.currentline > 0) {
            return frame.currentline;
        }
    }
    return line_;
}

void Sandbox::load(std::string_view text) {
    if (text.starts_with(LUA_SIGNATURE[0])) {
        throw Error("this is compiled Lua, and a script must be text");
    }
    budget_->spend(text.size() * 4 / bytes_an_instruction);
    if (luaL_loadbufferx(lua_, text.data(), text.size(), chunk_name, "t") != LUA_OK) {
        lua_error(lua_);
    }
}

void Sandbox::protect(const std::function<void()>& work) {
    const auto call = [](lua_State* lua) {
        const auto& function = *static_cast<const std::function<void()>*>(lua_touserdata(lua, 1));
        Sandbox& self = of(lua);
        return self.guard([&] {
            function();
            self.budget_->spend(self.bytes_ / bytes_an_instruction);
            return 0;
        });
    };
    lua_pushcfunction(lua_, call);
    lua_pushlightuserdata(lua_, const_cast<std::function<void()>*>(&work));
    if (const int status = lua_pcall(lua_, 1, 0, 0); status != LUA_OK) {
        throw fault_ ? *fault_ : fault_from(status);
    }
}

ScriptFault Sandbox::fault_from(int status) const {
    if (text_too_long_) {
        return {line_, "a text may have at most " + std::to_string(longest_text) + " bytes"};
    }
    if (status == LUA_ERRMEM || lua_type(lua_, -1) != LUA_TSTRING) {
        return {line_, "the script has used up its budget of " + std::to_string(most_bytes >> 20U) + " MB of memory"};
    }
    std::string_view message = lua_tostring(lua_, -1);
    int line = line_;
    if (message.starts_with(':') && message.find(": ") != std::string_view::npos) {
        std::from_chars(message.data() + 1, message.data() + message.size(), line);
        message.remove_prefix(message.find(": ") + 2);
    }
    return {line, std::string(message)};
}

} // namespace throng::detail
