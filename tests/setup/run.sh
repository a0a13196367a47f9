#!/usr/bin/env bash
# Tries ./run on make-believe machines: a copy of it gets a small project, and stand-ins for apt-get, dpkg-query, sudo
# and id. Nothing is installed.
set -euo pipefail
source_root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
project="$scratch/a project"
bin=$scratch/bin
failures=0

mkdir -p "$project" "$bin" "$scratch/elsewhere"
cp "$source_root/run" "$project"
cat >"$project/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 3.22)
project(small NONE)
if(EXISTS "${PROJECT_SOURCE_DIR}/lacks-a-library")
  message(FATAL_ERROR "no such library")
endif()
add_custom_target(throng ALL COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/program throng VERBATIM)
add_custom_target(throng_site COMMAND ${CMAKE_COMMAND} -E touch built-for-the-web)
if(THRONG_TESTS)
  enable_testing()
  add_test(NAME only COMMAND ${CMAKE_COMMAND} -E true)
endif()
END
cat >"$project/program" <<'END'
#!/bin/sh
printf '[%s]' "${PWD##*/}" "$@"
exit $#
END
chmod +x "$project/program"
for tool in bash env dirname readlink sed grep rm mkdir mv nproc getconf cmake ctest ninja make uname; do
    if found=$(command -v "$tool"); then ln -s "$found" "$bin"; fi
done

stand_in() {
    rm -f "$bin/$1" # which may be a link to the real one
    printf '#!/usr/bin/env bash\n%s\n' "$2" >"$bin/$1"
    chmod +x "$bin/$1"
}

# machine USER_ID SUDO(none|free|password) MISSING_PACKAGES
machine() {
    rm -rf "$project/build" "$bin/sudo"
    : >"$scratch/calls"
    stand_in id "echo $1"
    stand_in dpkg-query "for name in \"\${@:4}\"; do [[ ' $3 ' == *\" \$name \"* ]] || echo \"\$name installed\"; done"
    stand_in apt-get "echo \"apt-get \$*\" >>'$scratch/calls'; echo chatter"
    case $2 in
    free) stand_in sudo "echo sudo >>'$scratch/calls'; \"\${@:2}\"" ;;
    password) stand_in sudo "[[ \$1 == -n ]] || echo prompt >>'$scratch/calls'; exit 1" ;;
    esac
}

run() {
    status=0
    out=$(cd "$scratch/elsewhere" && env -i PATH="$bin" ${setting:+"$setting"} "$project/run" "$@" </dev/null \
        2>"$scratch/errors") || status=$?
    errors=$(<"$scratch/errors")
    calls=$(<"$scratch/calls")
}

# expect SENTENCE FOUND PATTERN
expect() {
    # shellcheck disable=SC2053 # the third is a pattern
    if [[ $2 != $3 ]]; then
        printf 'FAILED: %s\n  found: %s\n  wanted: %s\n  stderr: %s\n' "$1" "$2" "$3" "$errors"
        failures=$((failures + 1))
    fi
}

machine 0 none "libglm-dev catch2"
run sim "my scene.json"
expect "words, the working folder, stdout and the status are the program's" "$status $out" \
    '2 \[elsewhere\]\[sim\]\[my scene.json\]'
expect "playing installs only what it lacks itself" "$calls" "apt-get*update*install*recommends libglm-dev"
expect "it says what it installs" "$errors" "*installing libglm-dev*"
expect "playing builds no tests" "$(ls "$project/build")" "!(*CTestTestfile*)"
run test
expect "testing installs its own packages too" "$calls" "*recommends libglm-dev catch2"
expect "testing after playing runs the tests" "$status $out" "0 *100% tests passed*"

machine 0 none "catch2"
setting=THRONG_INSTALL=only run test
expect "it can install and do no more" "$status $calls" "0 *recommends catch2"
expect "installing alone builds nothing" "$(ls "$project")" "!(*build*)"

machine 0 none "emscripten libsdl2-dev"
run web
expect "the playground installs its own packages, and not the game's" "$calls" "*install*recommends emscripten"$'\n*'
expect "it fetches the sources that Emscripten must compile" "$calls" "*source imgui*"
expect "without Emscripten it says what it needs" "$status $errors" "1 *could not be configured*emscripten*"
stand_in emcmake '"$@"'
stand_in node 'echo "$@"'
run web --port 9000
expect "the playground is served on the port asked for" "$status $out" "0 */serve.mjs */build-web/site 9000"
expect "the playground is built apart from the game" "$(ls "$project"/build*/built-for-the-web)" "*/build-web/*"
run web --build
expect "the package can be built without serving it" "$status $out" "0 "
run web --port 65536
expect "a port that cannot be is bad usage" "$status $errors" "2 *up to 65535*"
run build
expect "the game needs no Emscripten" "${calls##*$'\n'}" "*recommends libsdl2-dev"

machine 1000 free "cmake"
run build
expect "a user installs through sudo" "$calls" "sudo*install*cmake"
expect "build does not start the program" "$status $out" "0 "

machine 1000 password "cmake libhwy-dev"
run
expect "with no terminal no password is asked for" "$status $calls" "1 "
expect "the line to install is printed" "$errors" "*sudo apt-get install --no-install-recommends cmake libhwy-dev"

machine 1000 none "cmake"
run
expect "without sudo the line is for root" "$status $errors" "1 *as root*&& apt-get install*cmake"

machine 0 none "cmake"
stand_in apt-get "exit 100"
run
expect "a failed installation stops it" "$status $errors" "1 *installation failed*"

machine 1000 password ""
run
expect "a machine that has everything needs no root" "$status $out $calls" '0 \[elsewhere\] '
mv "$project" "$project moved"
project="$project moved"
run
expect "a checkout that was moved still builds" "$status $out" '0 \[elsewhere\]'

machine 1000 none ""
rm "$bin/apt-get" "$bin/dpkg-query"
touch "$project/lacks-a-library"
run
expect "another system is told what it lacks" "$status $errors" "1 *no such library*libsdl2-dev*own package manager*"
rm "$project/lacks-a-library"
run
expect "another system that has the libraries plays" "$status $out" '0 \[elsewhere\]'

stand_in nproc 'echo 16'
stand_in cmake 'echo "$@"'
for gigabytes_and_jobs in 1:1 8:5 64:16; do
    stand_in getconf "[[ \$1 == PAGE_SIZE ]] && echo 1000 || echo ${gigabytes_and_jobs%:*}000000"
    run build
    expect "no more compilers run than memory holds" "$out$errors" "*--parallel ${gigabytes_and_jobs#*:} *"
done

exit $((failures > 0))
