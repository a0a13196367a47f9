// What scripts see is decided by name, so a new component would be open, and promised, unless someone closed it.
#include <support/catch.hpp>

#include <throng/script/access.hpp>

#include <filesystem>
#include <fstream>
#include <set>

namespace {

/// Adds the names of the structs that have a name and a description, and are no behaviour, zone or the like.
void add_components(const std::filesystem::path& source, std::set<std::string>& names) {
    std::ifstream file(source);
    std::string body;
    for (std::string line; std::getline(file, line);) {
        body = line.starts_with("struct ") || line.starts_with("class ") ? line : body.append(line);
        if (line != "};") {
            continue;
        }
        const auto has = [&](const char* text) { return body.find(text) != std::string::npos; };
        if (has(" name = \"") && has(" describe(") && !has(" help =") && !has(" plan(") && !has(" phase =")) {
            const std::size_t start = body.find('"', body.find(" name = \"")) + 1;
            names.insert(body.substr(start, body.find('"', start) - start));
        }
        body.clear();
    }
}

} // namespace

TEST_CASE("Every stock component is closed to scripts in access.cpp, or is one that the manual promises") {
    std::set<std::string> names;
    for (const char* folder : {"engine/throng/components", "engine/throng/particles", "engine/throng/crowd",
                               "engine/throng/behaviours", "game/include", "game/rules"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.is_regular_file()) {
                add_components(entry.path(), names);
            }
        }
    }
    REQUIRE(names.contains("hindrance"));
    names.erase("fate"); // columns.cpp hides these two by their types
    names.erase("motive_memory");
    std::erase_if(names, [](const std::string& name) { return !throng::access_to(name); });
    CHECK(std::vector(names.begin(), names.end()) ==
          std::vector<std::string>{"age",    "body",   "burning", "chill",    "desire",   "destination", "heading",
                                   "health", "height", "id",      "inertia",  "lifetime", "position",    "pressure",
                                   "scale",  "speed",  "spin",    "steering", "team",     "tint",        "velocity"});
}

TEST_CASE("The numbered twins of stock components are closed to scripts, and a host's like names are not") {
    for (const char* path : {"journey_2.idle", "bearing_2.left", "source_12.radius", "waypoint_2", "errand.reach"}) {
        CHECK_FALSE(throng::access_to(path));
    }
    for (const char* path : {"journey_home.idle", "journey2", "journey_", "purse_2.gold", "2", "_2"}) {
        CHECK(throng::access_to(path));
    }
}
