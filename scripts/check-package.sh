#!/usr/bin/env bash
# Installs the packed tarball in an empty folder, with no compiler on the path, and plays a tournament there.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

npm pack --silent --pack-destination "$work"
mkdir "$work/bin" "$work/empty"
for program in node npm npx sh; do ln -s "$(command -v "$program")" "$work/bin/"; done

cd "$work/empty"
(
  PATH=$work/bin
  ONNXRUNTIME_NODE_INSTALL=skip npm install --prefix . --loglevel error ../touchline-*.tgz
  npx touchline agent new mine
  npx touchline tournament hockey mine tactician --games 2 --json >table.json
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

python=${TOUCHLINE_PYTHON:-python3}
if "$python" -c 'import gymnasium'; then
  "$python" -m pip install --quiet --no-deps --no-build-isolation --target "$work/site" node_modules/touchline/python
  cd "$work"
  PYTHONPATH=site "$python" -c 'import touchline; touchline.Env("hockey").reset()'
else
  echo "Skipped the Python package: $python has no Gymnasium (set TOUCHLINE_PYTHON)."
fi
echo 'The package installs and plays.'
