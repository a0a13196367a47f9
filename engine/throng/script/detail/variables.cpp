// Finds the variables that outlive a call, so that a change to one is not forgotten in silence.
#include <throng/script/detail/trace.hpp>

namespace throng::detail {
namespace {

/// Every table and Lua function that a script can reach, and what the functions' upvalues hold. It keeps three tables
/// on Lua's stack.
class Captures {
public:
    explicit Captures(Trace& trace)
        : lua_(trace.lua()), seen_(new_table()), things_(new_table()), values_(new_table()) {
        for (const char* root : {"globals", "params"}) {
            trace.push_table(root);
            meet();
        }
        for (lua_Integer thing = 1; thing <= thing_count_; ++thing) {
            lua_rawgeti(lua_, things_, thing) == LUA_TTABLE ? look_into_table() : look_into_function(thing);
            lua_pop(lua_, 1);
        }
        trace.translation.budget.spend(work_);
    }

    /// The first by name, since the order of finding them is that of hashing.
    std::optional<std::string> changed() const {
        std::optional<std::string> first;
        lua_Integer place = 0;
        for (const auto& [function, number] : upvalues_) {
            lua_rawgeti(lua_, things_, function);
            const char* const name = lua_getupvalue(lua_, -1, number);
            lua_rawgeti(lua_, values_, ++place);
            const bool no_numbers = std::isnan(lua_tonumber(lua_, -1)) && std::isnan(lua_tonumber(lua_, -2));
            if (lua_rawequal(lua_, -1, -2) == 0 && !no_numbers && (!first || name < *first)) {
                first = name;
            }
            lua_pop(lua_, 3);
        }
        return first;
    }

private:
    int new_table() const {
        lua_newtable(lua_);
        return lua_gettop(lua_);
    }

    /// Pops a value, and lists it if it is a table or a function that is new.
    void meet() {
        ++work_;
        const int value = lua_gettop(lua_);
        if (lua_istable(lua_, value) || (lua_isfunction(lua_, value) && lua_iscfunction(lua_, value) == 0)) {
            const void* const address = lua_topointer(lua_, value);
            if (lua_rawgetp(lua_, seen_, address) == LUA_TNIL) {
                lua_pushboolean(lua_, 1);
                lua_rawsetp(lua_, seen_, address);
                lua_pushvalue(lua_, value);
                lua_rawseti(lua_, things_, ++thing_count_);
            }
        }
        lua_settop(lua_, value - 1);
    }

    void look_into_table() {
        const int table = lua_gettop(lua_);
        for (lua_pushnil(lua_); lua_next(lua_, table) != 0;) {
            meet();
        }
    }

    void look_into_function(lua_Integer thing) {
        for (int number = 1; lua_getupvalue(lua_, -1, number) != nullptr; ++number) {
            upvalues_.emplace_back(thing, number);
            // An empty upvalue leaves a hole, which reads back as nil.
            lua_pushvalue(lua_, -1);
            lua_rawseti(lua_, values_, std::ssize(upvalues_));
            meet();
        }
    }

    lua_State* lua_;
    int seen_;
    int things_;
    int values_; ///< For each of `upvalues_`.
    lua_Integer thing_count_ = 0;
    std::vector<std::pair<lua_Integer, int>> upvalues_;
    std::size_t work_ = 0;
};

} // namespace

std::optional<std::string> variable_changed_by(Trace& trace, const std::function<void()>& work) {
    luaL_checkstack(trace.lua(), LUA_MINSTACK, nullptr);
    const Captures captures(trace);
    work();
    return captures.changed();
}

} // namespace throng::detail
