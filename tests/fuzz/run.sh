#!/usr/bin/env bash
# usage: tests/fuzz/run.sh SECONDS [TARGET...]
#
# Builds the fuzzers, and runs each target, or else all, for that long. It fails at the first input that breaks one,
# and says where it kept it. What a target has learnt stays in build-sanitize/fuzz/TARGET/corpus for its next run.
set -euo pipefail
cd "$(dirname "$0")/../.."

all=(scenes levels orders saves maps svg)
usage() {
    echo "usage: tests/fuzz/run.sh SECONDS [TARGET...], with at least a second, and targets from: ${all[*]}" >&2
    exit 2
}
[[ ${1:-} =~ ^[1-9][0-9]*$ ]] || usage
seconds=$1
shift
(($# > 0)) || set -- "${all[@]}"
for target in "$@"; do
    [[ " ${all[*]} " == *" $target "* ]] || usage
done

cmake --preset sanitize >/dev/null
cmake --build --preset sanitize --target write_seeds "${@/#/fuzz_}"

# A fuzzer that crashes leaves its scratch folders behind.
TMPDIR=$(mktemp -d)
export TMPDIR
trap 'rm -rf "$TMPDIR"' EXIT
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
# Noting where each block was allocated halves the speed. To see that, run the fuzzer on the input that it kept.
export ASAN_OPTIONS=${ASAN_OPTIONS:-malloc_context_size=0:quarantine_size_mb=32}

for target in "$@"; do
    folder=build-sanitize/fuzz/$target
    rm -rf "$folder/seeds"
    mkdir -p "$folder/corpus"
    build-sanitize/tests/fuzz/write_seeds "$target" "$folder"
    if ! "build-sanitize/tests/fuzz/fuzz_$target" -max_total_time="$seconds" -max_len=100000 -timeout=60 \
        -entropic_scale_per_exec_time=1 -print_funcs=0 -dict="$folder/words" -artifact_prefix="$folder/" \
        "$folder/corpus" "$folder/seeds" >"$folder/log" 2>&1; then
        grep -v '^#[0-9]' "$folder/log" | cut -c 1-300 | tail -n 80
        echo "fuzz_$target failed; the whole log is $folder/log" >&2
        exit 1
    fi
    echo "fuzz_$target: $(grep -E '^#[0-9]+\s+DONE' "$folder/log")"
done
