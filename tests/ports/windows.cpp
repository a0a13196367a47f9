// What the engine does with files on Windows, where names, line ends and replacing all differ. Catch2 is not there.
#include <throng/behaviours/stock.hpp>
#include <throng/core/file_name.hpp>
#include <throng/io/output_file.hpp>
#include <throng/io/text_file.hpp>
#include <throng/scene/scene.hpp>

#include <cstdio>
#include <filesystem>

using namespace throng;
namespace fs = std::filesystem;

namespace {

void expect(bool holds, const std::string& claim) {
    if (!holds) {
        throw std::logic_error("it is not so that " + claim);
    }
}

template <class F>
void expect_refusal(const F& work, const std::string& words) {
    std::string message;
    try {
        work();
    } catch (const Error& error) {
        message = error.what();
    }
    expect(message.find(words) != std::string::npos, "\"" + message + "\" says " + words);
}

std::ptrdiff_t files_in(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
}

void try_replacing() {
    const std::string file = "here/größe 群.txt";
    const std::string bytes = "one\ntwo\r\n\x1a and what follows the end-of-file mark";
    save_text("here/.größe 群.txt.throng-draft-3", "left by a crash");
    save_text(file, "old");
    expect(fs::exists(u8"here/größe 群.txt"), "names are UTF-8");
    expect(files_in("here") == 1, "an abandoned draft is swept");
    {
        OutputFile given_up(file);
        given_up.write("never");
        OutputFile kept(file);
        kept.write(bytes);
        expect(files_in("here") == 3 && read_bytes(file) == "old", "each writer has a draft of its own");
        kept.commit();
    }
    expect(read_bytes(file) == bytes && fs::file_size(file_path(file)) == bytes.size(), "bytes are kept as they are");
    expect(files_in("here") == 1, "no draft is left");
    save_text("NUL", bytes);

    expect_refusal([] { save_text("here", ""); }, "cannot write here: ");
    expect_refusal([] { save_text("nowhere/file", ""); }, "cannot write nowhere/file: ");
    expect_refusal([] { save_text("\xff", ""); }, "is not UTF-8");
    expect_refusal([] { read_bytes("\xff"); }, "is not UTF-8");
}

/// Of a scene that is written into the folder, with a picture beside it.
std::uint64_t hash_in(const std::string& folder) {
    fs::create_directories(file_path(folder));
    save_text(folder + "\\spark.png", "");
    save_text(folder + "\\sparks.json", R"({"emitters": [{"counter": {"type": "blast", "count": 3},
        "initializers": [{"type": "image", "sprite": "spark.png"}]}]})");
    const Scene scene = load_scene(folder + "\\sparks.json", stock_registry());
    expect(scene.name == "sparks", "a scene is named after its file");
    Simulation simulation = make_simulation(scene, {});
    simulation.step();
    return simulation.hash();
}

} // namespace

int main() {
    try {
        fs::remove_all("here");
        fs::create_directory("here");
        try_replacing();
        expect(hash_in("here\\one") == hash_in("here\\zwölf"), "a hash is the same in any folder");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "FAILED: %s\n", error.what());
        return 1;
    }
}
