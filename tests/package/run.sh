#!/usr/bin/env bash
# Uses Throng from outside the checkout, as its users do. It needs the build that ./run makes.
#
# usage: tests/package/run.sh [installed] [fetched] [custom]      all three unless given
#
# Whatever builds Throng again does so in a folder `build` within its sources, with the checkout's flags, so that
# ccache has every object already.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd -P)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset THRONG_DATA
export THRONG_HOME=$scratch/home
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CMAKE_GENERATOR=Ninja
werror=$(sed -n 's/^THRONG_WERROR:[A-Z]*=//p' "$root/build/CMakeCache.txt")
no_sdl_or_lua=(-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON)

say() { printf '%s (at %d s)\n' "$1" "$SECONDS"; }
fail() {
    printf 'FAILED: %s\n' "$@" >&2
    exit 1
}
# Runs a command, and keeps what it prints in $scratch/log, which is shown if it fails.
quietly() { "$@" >"$scratch/log" 2>&1 || fail "$*" "$(tail -n 60 "$scratch/log")"; }
# prints PATTERN COMMAND...
prints() {
    quietly "${@:2}"
    grep -qE -- "$1" "$scratch/log" || fail "${*:2} did not print $1" "$(tail -n 60 "$scratch/log")"
}
# refuses PATTERN COMMAND...
refuses() {
    if "${@:2}" >"$scratch/log" 2>&1; then fail "${*:2} succeeded"; fi
    grep -qE -- "$1" "$scratch/log" || fail "${*:2} did not print $1" "$(tail -n 60 "$scratch/log")"
}
cached_from() {
    if command -v ccache >/dev/null; then echo "-DCMAKE_CXX_COMPILER_LAUNCHER=env;CCACHE_BASEDIR=$1;ccache"; else echo -Wdev; fi
}
# expect_examples BUILD_FOLDER NAME...   Runs the examples that were built, among which these must be.
expect_examples() {
    quietly ctest --test-dir "$1" --output-on-failure --no-tests=error
    for name in "${@:2}"; do
        grep -qE "example_$name .*Passed" "$scratch/log" || fail "the example $name did not run"
    done
}

# A project with the examples and their tests, and a repository with the checkout as it is now.
mkdir -p project/{data,docs,tests} origin
cp -r "$root/data/sprites" project/data
cp -r "$root/docs/examples" project/docs
cp -r "$root/tests/package" project/tests
(cd "$root" && git ls-files -z --cached --others --exclude-standard -- . ':!game/custom/*' |
    tar --null --ignore-failed-read -cf - -T - game/custom/README.md) | tar -xf - -C origin
git -C origin init --quiet --initial-branch main
git -C origin add --all
git -C origin -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet --message Sources

# plays PREFIX   The program there plays a level to its end, with the data that lies beside it.
plays() {
    prints '"outcome": "(won|lost)"' "$1/bin/throng" sim "$1/share/throng/levels/bend.json" --bot --json --screenshot end.png
    [[ -s end.png ]] || fail "no screenshot"
    sed -i '0,/{/s//{"stowaway": {},/' "$1/share/throng/creeps.json"
    prints stowaway "$1/bin/throng" list creeps
    rm end.png
}

installed() {
    say "The packages"
    quietly cpack --config "$root/build/CPackConfig.cmake" -B packages
    mkdir "un packed"
    tar -xf packages/throng-*.tar.gz --strip-components 1 -C "un packed"
    plays "$scratch/un packed"
    prints 'libsdl2-2.0-0.*' dpkg-deb --field packages/throng_*.deb Depends
    grep -q liblua5.4 "$scratch/log" || fail "the .deb does not depend on Lua"
    dpkg-deb --extract packages/throng_*.deb deb
    plays "$scratch/deb/usr"
    quietly desktop-file-validate deb/usr/share/applications/throng.desktop
    [[ -f deb/usr/share/icons/hicolor/scalable/apps/throng.svg ]] || fail "the .deb has no icon"

    say "The examples, against an installation that was moved"
    quietly cmake --install "$root/build" --prefix "$scratch/first"
    mv first prefix
    local found=(-DCMAKE_PREFIX_PATH="$scratch/prefix" "$(cached_from "$scratch")")
    # Each build lies within its project, so that ccache knows an example that has not changed.
    quietly cmake -S project/tests/package -B project/whole "${found[@]}"
    quietly cmake --build project/whole
    expect_examples project/whole embed armies contagion scripted picture leech

    say "The examples as they were released"
    mkdir released
    cp -r project/{data,docs,tests} released
    rm -r released/docs/examples
    cp -r "$root/tests/released/examples" released/docs
    quietly cmake -S released/tests/package -B released/build "${found[@]}"
    quietly cmake --build released/build
    expect_examples released/build embed contagion hearts orbit zigzag scripted picture leech

    say "The installed libraries, within a shared one"
    cp -r "$root/tests/package/plugin" project
    quietly cmake -S project/plugin -B project/plugin/build "${found[@]}"
    quietly cmake --build project/plugin/build
    prints '^60$' python3 -c 'import ctypes; print(ctypes.CDLL("project/plugin/build/libplugin.so").born_in_a_second(60))'

    say "The installed headers, together and each alone"
    (cd prefix/include && find throng -name '*.hpp' -not -path '*/detail/*' -printf '#include <%p>\n') >headers.cpp
    quietly c++ -std=c++20 -pedantic-errors -fsyntax-only -I prefix/include headers.cpp
    quietly "$root/tests/package/headers.sh" prefix/include

    say "The installation's own data"
    sed -i '0,/{/s//{"stowaway": {},/' prefix/share/throng/creeps.json
    prints stowaway project/whole/examples/example_leech list creeps

    say "The installed engine, without SDL or Lua"
    quietly cmake -S project/tests/package -B project/bare "${found[@]}" "${no_sdl_or_lua[@]}"
    quietly cmake --build project/bare
    expect_examples project/bare embed contagion

    say "A new action, outside a clone"
    quietly prefix/bin/throng new --action package_trial
    refuses 'throng::game needs' cmake -S package_trial -B package_trial/bare "${found[@]}" "${no_sdl_or_lua[@]}"
    quietly cmake -S package_trial -B package_trial/build "${found[@]}"
    quietly cmake --build package_trial/build
    prints '"alive": 60,' package_trial/build/my_throng sim package_trial/package_trial.json --seconds 1 --json
}

fetched() {
    say "The engine through FetchContent, without SDL or Lua"
    local fetch=(-DTHRONG_GIT="file://$scratch/origin")
    quietly cmake -S project/tests/package "${fetch[@]}" -B fetch "${no_sdl_or_lua[@]}"
    local sources=$scratch/fetch/_deps/throng-src
    fetch+=(-S "$sources/tests/package" -B "$sources/build" -DFETCHCONTENT_SOURCE_DIR_THRONG="$sources"
        "$(cached_from "$scratch")" -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_EXTENSIONS=OFF -DTHRONG_WERROR="$werror")
    quietly cmake "${fetch[@]}" "${no_sdl_or_lua[@]}"
    quietly cmake --build "$sources/build"
    expect_examples "$sources/build" embed contagion

    say "All of it through FetchContent"
    quietly cmake "${fetch[@]}" "${no_sdl_or_lua[@]/%ON/OFF}"
    quietly cmake --build "$sources/build"
    expect_examples "$sources/build" embed contagion scripted picture leech
    if grep -v example_ "$scratch/log" | grep -q 'Test  *#'; then fail "Throng's own tests came along"; fi
    [[ -z $(find "$sources/build" -type f -name throng) ]] || fail "a program that nobody asked for was built"
}

custom() {
    say "Files dropped into game/custom"
    git clone --quiet origin clone
    export THRONG_INSTALL=no THRONG_WERROR=$werror
    quietly clone/run new --action hot_wind
    # The structs of two examples, without their scenes and their mains; one as a header, in a namespace.
    sed '/^constexpr auto scene/,$d' project/docs/examples/contagion.cpp >clone/game/custom/contagion.cpp
    sed -e '/^constexpr auto scene/,$c }' -e 's/^using namespace throng;/& namespace my::own {/' \
        project/docs/examples/hearts.cpp >"clone/game/custom/two words.hpp"
    sed '/^int main/,$d' project/docs/examples/leech.cpp >clone/game/custom/leech.cpp
    # None of these can be named from outside, so the build fails if one is offered.
    cat >clone/game/custom/left_out.hpp <<'END'
struct Outer { struct Inner {}; };
template <class T> struct Generic {};
inline void function() { struct Local {}; }
inline const char* text = R"(" struct InText {)";
#if 0
struct Disabled {};
#endif
END
    prints '"alive": 60,' clone/run sim hot_wind.json --seconds 1 --json
    for name in hot_wind contagion born_ill heartbeat diamond leech; do
        prints "$name" clone/build/throng list "$name"
        grep -q "\"$name\"" clone/build/scene.schema.json || fail "the schema lacks $name"
    done
    prints '"outcome": "won"' clone/run sim project/docs/examples/leech.json --json \
        --commands project/docs/examples/leech-orders.json
    quietly clone/run new level
    prints clone/build/scene.schema.json cat level.json
    quietly cmake --build clone/build --target reference
    git -C clone diff --quiet || fail "the custom types got into the project's own pages"

    rm clone/game/custom/{*.cpp,*.hpp}
    refuses 'there is no action "hot_wind"' clone/run check hot_wind.json
}

(($# > 0)) || set -- installed fetched custom
for part in "$@"; do
    case $part in
    installed | fetched | custom) "$part" ;;
    *) fail "there is no part $part" ;;
    esac
done
say "Passed"
