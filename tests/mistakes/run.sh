#!/usr/bin/env bash
# Compiles actions.txt with the given compiler, and with the other of g++ and clang++ if that is there. Each of its
# mistakes must give one error, in a few lines, with the right words.
#
# usage: tests/mistakes/run.sh COMPILER [FLAG...]
set -euo pipefail
source=$(dirname "$0")/actions.txt
most_lines_each=16
compilers=("$1")
shift
if "${compilers[0]}" --version | grep -q clang; then other=g++; else other=clang++; fi
if command -v "$other" >/dev/null; then compilers+=("$other"); fi
mapfile -t expected < <(sed -n 's|.*// -> ||p' "$source")

for compiler in "${compilers[@]}"; do
    output=$(LC_ALL=C "$compiler" -std=c++20 -fsyntax-only "$@" -x c++ "$source" 2>&1 || true)
    fail() {
        printf '%s\n%s: %s\n' "$output" "$compiler" "$1"
        exit 1
    }
    mapfile -t errors < <(grep 'error: ' <<<"$output")
    ((${#errors[@]} == ${#expected[@]})) || fail "${#errors[@]} errors for ${#expected[@]} mistakes"
    for words in "${expected[@]}"; do
        for index in "${!errors[@]}"; do
            if [[ ${errors[index]} == *"$words"* ]]; then
                unset 'errors[index]'
                continue 2
            fi
        done
        fail "no error says: $words"
    done
    lines=$(wc -l <<<"$output")
    ((lines <= most_lines_each * ${#expected[@]})) || fail "$lines lines for ${#expected[@]} mistakes"
    echo "$compiler: ${#expected[@]} errors in $lines lines"
done
