// Holds the scenes of this folder to the hashes in hashes.txt, on any threads and at each vector width. It needs only
// the engine, so that it runs wherever that does. Run it from the project's root.
//
// usage: golden [--quick | --write]      --quick tries fewer thread counts; --write records today's hashes
#include <throng/behaviours/stock.hpp>
#include <throng/scene/json.hpp>
#include <throng/scene/scene.hpp>
#include <throng/simd/vector_width.hpp>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <random>
#include <set>

using namespace throng;

namespace {

const std::string folder = "tests/golden/";

struct Golden {
    std::string file;
    int steps = 0;
    std::uint64_t hash = 0;
};

std::vector<Golden> load_goldens() {
    std::vector<Golden> all;
    std::ifstream lines(folder + "hashes.txt");
    for (Golden each; lines >> each.file >> std::dec >> each.steps >> std::hex >> each.hash;) {
        all.push_back(each);
    }
    if (all.empty() || !lines.eof()) {
        throw Error(folder + "hashes.txt is missing, or has a line that is not `file steps hash`");
    }
    return all;
}

/// A host's scheduler that takes the tasks in a new order each time, on any of its workers.
class Shuffler final : public Workers { // NOLINT(bugprone-random-generator-seed): a failure must repeat
public:
    std::size_t count() const override { return 5; }
    void run(std::size_t tasks, Job job) override {
        std::vector<std::size_t> order(tasks);
        std::iota(order.begin(), order.end(), 0);
        std::shuffle(order.begin(), order.end(), dice_);
        for (const std::size_t task : order) {
            job(task, dice_() % count());
        }
    }

private:
    std::mt19937 dice_; // NOLINT(bugprone-random-generator-seed): a failure must repeat
};

struct Way {
    std::string name;
    Settings settings;
    VectorWidth width = VectorWidth::widest;
};

std::vector<Way> ways_to_run(bool quick) {
    std::vector<Way> ways;
    std::set<std::string_view> sets;
    for (const auto width : {VectorWidth::scalar, VectorWidth::bits_128, VectorWidth::bits_256, VectorWidth::widest}) {
        limit_vector_width(width);
        if (sets.insert(instruction_set()).second) {
            ways.push_back({std::string(instruction_set()), {.threads = 1}, width});
        }
    }
    for (int threads = 2; threads <= 8; ++threads) {
        if (!quick || threads == 3) {
            ways.push_back({std::to_string(threads) + " threads", {.threads = threads}});
        }
    }
    ways.push_back({"shuffled tasks", {.workers = std::make_shared<Shuffler>()}});
    return ways;
}

std::uint64_t hash_of(const Golden& golden, const Way& way, const Registry& registry) {
    limit_vector_width(way.width);
    Simulation simulation = make_simulation(load_scene(folder + golden.file, registry), way.settings);
    for (int step = 0; step < golden.steps; ++step) {
        simulation.step();
    }
    return simulation.hash();
}

/// Whether a type of this family and name is used within the value, which stands under `key`.
bool uses(const Value& value, std::string_view key, const meta::CatalogueEntry& type) {
    const Value* name = value.kind == Value::Kind::text ? &value : value.find("type");
    if (name != nullptr && name->text == type.name && key.starts_with(type.family)) {
        return true;
    }
    return std::any_of(value.items.begin(), value.items.end(),
                       [&](const Value& item) { return uses(item, key == "groups" ? "initializers" : key, type); }) ||
           std::any_of(value.members.begin(), value.members.end(),
                       [&](const Value::Member& member) { return uses(member.value, member.key, type); });
}

int count_unused_types(const std::vector<Golden>& goldens, const Registry& registry) {
    Value scenes = Value::of_list();
    for (const Golden& golden : goldens) {
        scenes.items.push_back(load_json(folder + golden.file));
    }
    int unused = 0;
    for (const meta::CatalogueEntry& type : registry.catalogue()) {
        if (type.make != nullptr && !uses(scenes, "", type)) {
            std::printf("FAILED: no scene uses the %s %s\n", std::string(type.family).c_str(),
                        std::string(type.name).c_str());
            ++unused;
        }
    }
    return unused;
}

int count_differences(const std::vector<Golden>& goldens, const Registry& registry, bool quick) {
    int differences = 0;
    for (const Way& way : ways_to_run(quick)) {
        const int before = differences;
        for (const Golden& golden : goldens) {
            if (const std::uint64_t hash = hash_of(golden, way, registry); hash != golden.hash) {
                std::printf("FAILED: %s gives %016" PRIx64 " with %s\n", golden.file.c_str(), hash, way.name.c_str());
                ++differences;
            }
        }
        if (differences == before) {
            std::printf("%zu hashes agree with %s\n", goldens.size(), way.name.c_str());
        }
    }
    return differences;
}

void record(const std::vector<Golden>& goldens, const Registry& registry) {
    std::string text;
    for (const Golden& golden : goldens) {
        std::array<char, 17> hash{};
        std::snprintf(hash.data(), hash.size(), "%016" PRIx64, hash_of(golden, {}, registry));
        text += golden.file + " " + std::to_string(golden.steps) + " " + hash.data() + "\n";
    }
    if (!(std::ofstream(folder + "hashes.txt") << text << std::flush)) {
        throw Error("cannot write " + folder + "hashes.txt");
    }
}

} // namespace

int main(int argc, char** argv) {
    const std::string_view option = argc > 1 ? argv[1] : "";
    if (argc > 2 || (argc == 2 && option != "--quick" && option != "--write")) {
        std::fputs("usage: golden [--quick | --write]\n", stderr);
        return 2;
    }
    try {
        const Registry registry = stock_registry();
        if (option == "--write") {
            record(load_goldens(), registry);
        }
        const std::vector<Golden> goldens = load_goldens();
        const int unused = count_unused_types(goldens, registry);
        return unused + count_differences(goldens, registry, option == "--quick") == 0 ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
