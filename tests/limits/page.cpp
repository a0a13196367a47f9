// Every number on docs/limits.md is read from the page, and tried on the product.
#include <support/catch.hpp>

#include <limits/probe.hpp>

#include <map>

namespace {

using namespace throng::test;

constexpr Caps heavy_caps{.mebibytes = 4096, .seconds = 120};

struct Stated {
    Count number = 0;
    Count unit = 1;
};

/// The rows of the tables whose second heading is "at most", by their first cell.
std::map<std::string, Stated> page_rows() {
    std::map<std::string, Stated> rows;
    std::istringstream page(text_of("docs/limits.md"));
    bool in_table = false;
    for (std::string line; std::getline(page, line);) {
        in_table = line.starts_with('|') && (in_table || line.find("| at most |") != std::string::npos);
        const std::size_t bar = line.find(" | ");
        if (in_table && bar != std::string::npos && !line.starts_with("| what |")) {
            std::string cell = line.substr(bar + 3, line.find(" |", bar + 3) - bar - 3);
            std::erase(cell, ',');
            rows[line.substr(2, bar - 2)] = {std::stoll(cell), cell.ends_with("MiB") ? 1 << 20 : 1};
        }
    }
    return rows;
}

Probes all_probes() {
    Probes all;
    for (const Probes& part :
         {file_probes(), scene_probes(), drawing_probes(), level_probes(), script_probes(), world_probes()}) {
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

Ending attempt(const Probe& probe, Count count) {
    Cell cell;
    cell.caps = probe.heavy ? heavy_caps : Caps();
    return probe.attempt(cell, count);
}

/// Whether the line that has the words starts `file:line:column: `.
bool is_located(const std::string& errors, const std::string& words) {
    const std::size_t start = errors.rfind('\n', errors.find(words)) + 1;
    int line = 0;
    int column = 0;
    char colon = 0;
    std::istringstream place(errors.substr(errors.find(':', start) + 1));
    return place >> line >> colon >> column && line > 0 && colon == ':' && column > 0;
}

void try_both_sides(const Probe& probe) {
    const Stated stated = page_rows().at(probe.row);
    const Count limit = stated.number * stated.unit;
    const std::string refusal = filled(probe.refusal, text(stated.number));
    {
        const Ending at = attempt(probe, limit - probe.margin);
        INFO("at the limit: " << at.errors.substr(0, 1000));
        CHECK(at.status == probe.status_at_limit);
        CHECK(at.errors.find(refusal) == std::string::npos);
    }
    const Ending past = attempt(probe, limit + probe.margin + 1);
    INFO("past the limit: " << past.errors.substr(0, 1000));
    CHECK(past.status == (probe.answer == Answer::notice ? 0 : probe.answer == Answer::usage ? 2 : 1));
    INFO("expected: " << refusal);
    REQUIRE(past.errors.find(refusal) != std::string::npos);
    CHECK((probe.answer != Answer::located || is_located(past.errors, refusal)));
}

void try_all(bool heavy) {
    for (const Probe& probe : all_probes()) {
        if (probe.heavy == heavy) {
            DYNAMIC_SECTION(probe.row) {
                try_both_sides(probe);
            }
        }
    }
}

} // namespace

TEST_CASE("Every limit on the page has a probe") {
    std::map<std::string, Stated> untried = page_rows();
    for (const Probe& probe : all_probes()) {
        CAPTURE(probe.row);
        CHECK(untried.erase(probe.row) == 1);
    }
    for (const auto& row : untried) {
        FAIL_CHECK("no probe tries: " << row.first);
    }
}

TEST_CASE("What is at a limit is taken, and one more is refused by name") {
    try_all(false);
}

TEST_CASE("What is at one of the largest limits is taken, and one more is refused by name", "[.heavy]") {
    try_all(true);
}
