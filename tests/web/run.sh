#!/usr/bin/env bash
# Builds for the browser, and checks the game, the package and the playground. It needs npm and Chromium.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools=tests/web/node_modules

needed=()
command -v npm >/dev/null || needed+=(npm)
command -v "${CHROMIUM:-chromium}" >/dev/null || needed+=(chromium)
THRONG_WERROR=ON THRONG_PACKAGES="${needed[*]}" ./run web --build
[[ -x build/throng ]] || ./run build # the page is held to its hashes
if [[ ! $tools/.package-lock.json -nt tests/web/package-lock.json ]]; then (cd tests/web && npm ci --ignore-scripts); fi

$tools/.bin/eslint --config tests/web/eslint.config.js --max-warnings 0 engine/web game/web tests/web
$tools/.bin/tsc --project tests/web
node --test --test-reporter=spec tests/web/*.test.js
