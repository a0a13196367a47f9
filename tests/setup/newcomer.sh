#!/usr/bin/env bash
# Does what a newcomer does, on what is to all appearances a bare Debian: ./run in a clean copy, with no program in
# sight but those of the system's core and of the packages that ./run installs. Those must be installed already.
#
# usage: tests/setup/newcomer.sh [FOLDER]
#
# Given an empty folder it works there, and leaves the build in throng/build and what that said in `messages`.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd -P)
if (($# > 0)); then
    scratch=$(cd "$1" && pwd -P)
else
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
fi
cd "$scratch"
mkdir bin home throng

fail() {
    printf 'FAILED: %s\n' "$@" >&2
    exit 1
}
# Where a file is, whichever of the linked folders /bin and /usr/bin, or /lib and /usr/lib, it was named by.
plain_paths() { xargs --delimiter '\n' realpath --no-symlinks --canonicalize-missing | sed -E 's#^/(s?bin|lib)/#/usr&#' | sort -u; }

git -C "$root" ls-files -z --cached --others --exclude-standard -- . ':!game/custom/*' |
    tar --directory "$root" --null --ignore-failed-read -cf - -T - | tar -xf - -C throng

# The files of a bare machine, after ./run has installed its packages.
read -ra packages <<<"$(sed -n '/^packages=(/,/^)/{//!p}' throng/run | xargs)"
mapfile -t core < <(dpkg-query --show --showformat '${Essential} ${Package}\n' | sed -n 's/^yes //p')
apt-cache depends --recurse --important --installed apt "${core[@]}" "${packages[@]}" | grep '^[a-z0-9]' |
    { xargs dpkg-query --listfiles 2>/dev/null || true; } | grep '^/' | plain_paths >files
grep '^/usr/bin/[^/]*$' files | xargs ln -s --target-directory bin
ln -s g++ bin/c++ # one of Debian's "alternatives", which no package lists
for tool in ccache git clang++-16; do
    [[ ! -e bin/$tool ]] || fail "$tool is in sight"
done
# CMake looks in these whatever the PATH says.
echo 'set(CMAKE_IGNORE_PATH /bin /sbin /usr/bin /usr/sbin /usr/local/bin /usr/local/sbin)' >blinkers.cmake

as_newcomer() {
    env -i -C throng PATH="$scratch/bin" HOME="$scratch/home" CMAKE_TOOLCHAIN_FILE="$scratch/blinkers.cmake" "$@"
}

{ as_newcomer ./run sim data/levels/bend.json --commands tests/plans/bend.json --json >result; } 2>&1 | tee messages >&2
grep -q '"outcome": "won"' result || fail "the first level was not won" "$(cat result)"
if grep -q ccache throng/build/compile_commands.json throng/build/build.ninja; then fail "ccache was used"; fi

# Headers and libraries cannot be put out of sight, so those that were used are traced to their packages.
{
    as_newcomer ninja -C build -t deps | sed -n 's#^ *\(/usr/.*\)#\1#p'
    grep -oE '/usr/[^ ]+\.(so[.0-9]*|a)\b' throng/build/build.ninja
} | plain_paths >used
for known in /glm/ libSDL2; do
    grep -q $known used || fail "the trace of the files that were used lacks $known"
done
strangers=$(comm -23 used files)
[[ -z $strangers ]] || fail "the build used files that ./run does not install:" "$strangers"
echo "A newcomer's first command won the first level, after $SECONDS s"
