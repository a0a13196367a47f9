#!/usr/bin/env bash
# Builds and tests Throng in other surroundings than Debian 12's own.
#
# usage: tests/ports/run.sh [arm] [windows] [newer]      all three unless given
#
# arm      the engine with NEON, held to the golden hashes under qemu; needs g++-aarch64-linux-gnu and qemu-user
# windows  the engine with AVX2, held to them under Wine; needs g++-mingw-w64-x86-64-posix and wine64
# newer    everything, against conda-forge's current libraries; needs micromamba, and the packages of arm and ./run test
set -euo pipefail
cd "$(dirname "$0")/../.."
cores=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
settings=(-G Ninja -DCMAKE_BUILD_TYPE=Release -DTHRONG_TESTS=ON -DTHRONG_WERROR=ON --log-level=WARNING)

fail() {
    printf 'FAILED: %s\n' "$@" >&2
    exit 1
}

arm() {
    cmake -B build-arm --toolchain "$PWD/tests/ports/aarch64.cmake" "${settings[@]}"
    cmake --build build-arm --parallel "$cores"
    ctest --test-dir build-arm --verbose --no-tests=error | tee build-arm/log
    grep -q 'hashes agree with NEON' build-arm/log || fail "the ARM build does not use NEON"
}

windows() (
    cmake -B build-windows --toolchain "$PWD/tests/ports/mingw.cmake" "${settings[@]}"
    cmake --build build-windows --parallel "$cores"
    WINEPREFIX=$(mktemp -d)
    export WINEPREFIX WINEDEBUG=-all,err+module WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    trap '/usr/lib/wine/wineserver64 --kill || true; rm -rf "$WINEPREFIX"' EXIT
    # A console program needs only Wine's DLLs. Setting up a whole Windows would copy them all, and offer downloads.
    mkdir -p "$WINEPREFIX/drive_c/windows"
    ln -s /usr/lib/x86_64-linux-gnu/wine/x86_64-windows "$WINEPREFIX/drive_c/windows/system32"
    echo disable >"$WINEPREFIX/.update-timestamp"
    ctest --test-dir build-windows --verbose --no-tests=error | tee build-windows/log
    grep -q 'hashes agree with AVX2' build-windows/log || fail "the Windows build does not use AVX2"
)

newer() {
    local libraries=${XDG_CACHE_HOME:-$HOME/.cache}/throng/newer
    if [[ ! -f $libraries/complete ]]; then
        rm -rf "$libraries"
        micromamba create --yes --quiet --prefix "$libraries" --override-channels --channel conda-forge \
            'catch2=3.16' 'libhwy=1.4' 'imgui=1.92' 'fmt=12' 'nlohmann_json=3.12' 'cli11=2.7' 'pugixml=1.15'
        touch "$libraries/complete"
    fi
    aarch64-linux-gnu-g++ -std=c++20 -fsyntax-only -I engine -isystem "$libraries/include" -x c++ - <<'END'
#include <throng/simd/targets.hpp>
#include <hwy/detect_targets.h>
static_assert((HWY_STATIC_TARGET & HWY_ALL_NEON) != 0, "with a newer Highway, the ARM build does not use NEON");
END
    # The compiler, its flags and GLM are those of ./run test, so ccache has every file that includes none of these.
    # They need the C++ runtime that came with them. pkg-config would find a GLib among them that has no headers.
    cmake -B build-newer "${settings[@]}" -DCMAKE_PREFIX_PATH="$libraries" -DPKG_CONFIG_USE_CMAKE_PREFIX_PATH=OFF \
        -DCMAKE_EXE_LINKER_FLAGS="-L$libraries/lib -Wl,-rpath,$libraries/lib"
    for found in Catch2_DIR hwy_DIR THRONG_IMGUI fmt_DIR; do
        grep -q "^$found:[A-Z]*=$libraries/" build-newer/CMakeCache.txt || fail "$found is not conda-forge's"
    done
    cmake --build build-newer --parallel "$cores" --target test_programs
    ctest --test-dir build-newer --output-on-failure --no-tests=error --parallel "$cores" --label-regex compiled
}

(($# > 0)) || set -- arm windows newer
for part in "$@"; do
    case $part in
    arm | windows | newer) "$part" ;;
    *) fail "there is no part $part" ;;
    esac
done
