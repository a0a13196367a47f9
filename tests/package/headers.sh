#!/usr/bin/env bash
# Compiles each public header of an installation alone.
#
# usage: tests/package/headers.sh INCLUDE_FOLDER
#
# Many headers open by including the same one, or one that opens with it. That one is precompiled, and stands in only
# where it would have been the very first thing read, so no header sees a declaration that it does not include.
set -euo pipefail
cd "${1:?usage: tests/package/headers.sh INCLUDE_FOLDER}"
ready=$(mktemp -d)
trap 'rm -rf "$ready"' EXIT
ln -s "$PWD" "$ready/include"

# Each line of its input has the rest of one command. -include looks in the working folder first.
compile() {
    env -C "$ready" xargs --no-run-if-empty --max-lines=1 --max-procs "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
        c++ -std=c++20 -I include
}

mapfile -t headers < <(find . -name '*.hpp' -not -path '*/detail/*' -printf '%P\n')
: "${headers[0]:?there are no headers}"
declare -A opener=() openings=() common=()
for header in "${headers[@]}"; do
    first=$(sed -En '\%^(//.*|#pragma once|)$%d; s%^#include <(throng/.*)>$%\1%p; q' "$header")
    [[ -n $first ]] || continue
    opener[$header]=$first
    openings[$first]=$((${openings[$first]:-0} + 1))
    # Precompiling costs as much as compiling three times.
    if ((${openings[$first]} == 5)); then common[$first]=yes; fi
done

for header in "${!common[@]}"; do
    mkdir -p "$ready/${header%/*}"
    echo "include/$header -o $header.gch"
done | compile

for header in "${headers[@]}"; do
    first=${opener[$header]:-}
    # The count ends a circle of includes.
    for _ in {1..20}; do
        [[ -n $first && -z ${common[$first]:-} ]] || break
        first=${opener[$first]:-}
    done
    if [[ -n $first && -n ${common[$first]:-} ]]; then printf -- '-include %s ' "$first"; fi
    echo "-fsyntax-only include/$header"
done | compile
