#!/usr/bin/env bash
# Installs the packed tarball in an empty folder, with no compiler on the path, and follows the guides there.
set -euo pipefail
cd "$(dirname "$0")/.."
guides=$PWD/scripts/follow-guides.js
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

npm pack --silent --pack-destination "$work"
mkdir "$work/bin" "$work/empty"
for program in node npm npx sh; do ln -s "$(command -v "$program")" "$work/bin/"; done

cd "$work/empty"
(
  PATH=$work/bin
  ONNXRUNTIME_NODE_INSTALL=skip npm install --prefix . --loglevel error ../touchline-*.tgz
  npx touchline tournament football champion playbook --games 2 --set seconds=3 --json >table.json
  node --input-type=module --eval "
    import assert from 'node:assert';
    import { readFileSync } from 'node:fs';
    import 'touchline';
    import 'touchline/engine';
    const { standings } = JSON.parse(readFileSync('table.json'));
    assert.deepEqual(standings.map(({ played, forfeits }) => [played, forfeits]), [[2, 0], [2, 0]]);"
)
test -f node_modules/touchline/dist/index.d.ts
test -f node_modules/touchline/dist/spectator/index.html

python=$(command -v "${TOUCHLINE_PYTHON:-python3}" || true)
if "$python" -c 'import gymnasium, torch'; then
  "$python" -m pip install --quiet --no-deps --no-build-isolation --target "$work/site" node_modules/touchline/python
else
  echo "Skipping the Python steps, which need Gymnasium and PyTorch (set TOUCHLINE_PYTHON)."
  export SKIP_PYTHON=1
fi
PATH=$work/bin PYTHONPATH=$work/site TOUCHLINE_PYTHON=$python node "$guides"
echo 'The package installs, and the guides work.'
