#!/usr/bin/env bash
# usage: tests/sanitizers/run.sh [address] [threads]
#
# address  the tests of the engine, the scripts and the rules, built by clang with ASan and UBSan
# threads  the tests that are tagged [threads], in a debug build by g++ with TSan
#
# Each also checks the golden hashes. With no word it does both.
set -euo pipefail
cd "$(dirname "$0")/../.."

# build PRESET FOLDER...
build() {
    local folders=("${@:2}")
    cmake --preset "$1" >/dev/null
    cmake --build --preset "$1" --target golden "${folders[@]/#/test_}"
}

# Runs the lines of its input, one on each core.
side_by_side() { xargs --verbose --max-lines=1 --max-procs="$(nproc)" env; }

address() {
    local folders=(rules properties crowd particles script core ecs geometry behaviours scene formats)
    build sanitize "${folders[@]}"
    export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
    {
        printf 'build-sanitize/tests/test_%s ~[long]~[.]\n' "${folders[@]}"
        echo build-sanitize/tests/golden/golden --quick
    } | side_by_side
}

threads() {
    local folders=(particles core ecs view) fixed=""
    build threads "${folders[@]}"
    export TSAN_OPTIONS=${TSAN_OPTIONS:-halt_on_error=1}
    # TSan cannot start under the widest address randomisation of newer kernels.
    if setarch -R true 2>/dev/null; then fixed="setarch -R"; fi
    {
        echo "$fixed build-threads/tests/golden/golden --quick"
        printf "$fixed build-threads/tests/test_%s --warn NoTests [threads]\n" "${folders[@]}"
    } | side_by_side
}

(($# > 0)) || set -- address threads
for job in "$@"; do
    case $job in
    address) address ;;
    threads) threads ;;
    *)
        echo "usage: tests/sanitizers/run.sh [address] [threads]" >&2
        exit 2
        ;;
    esac
done
