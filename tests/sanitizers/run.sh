#!/usr/bin/env bash
# usage: tests/sanitizers/run.sh [address] [threads]
#
# address  the tests of the engine, the scripts and the rules, built by clang with ASan and UBSan
# threads  the engine's tests that are tagged [threads], in a debug build by g++ with TSan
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

run() {
    echo "== $* (at $SECONDS s)"
    "$@"
}

address() {
    local folders=(core ecs geometry behaviours scene particles crowd script rules properties) folder
    build sanitize "${folders[@]}"
    export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
    for folder in "${folders[@]}"; do
        run "build-sanitize/tests/test_$folder" '~[long]~[.]'
    done
    run build-sanitize/tests/golden --quick
}

threads() {
    local folders=(core ecs particles) folder fixed=()
    build threads "${folders[@]}"
    export TSAN_OPTIONS=${TSAN_OPTIONS:-halt_on_error=1}
    # TSan cannot start under the widest address randomisation of newer kernels.
    if setarch -R true 2>/dev/null; then fixed=(setarch -R); fi
    for folder in "${folders[@]}"; do
        run "${fixed[@]}" "build-threads/tests/test_$folder" --warn NoTests '[threads]'
    done
    run "${fixed[@]}" build-threads/tests/golden --quick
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
