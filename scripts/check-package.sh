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
  npm install --prefix . --loglevel error ../touchline-*.tgz
  npx touchline agent new mine
  npx touchline tournament hockey mine tactician --games 2 --json >table.json
  node --input-type=module --eval "
    import assert from 'node:assert';
    import { readFileSync } from 'node:fs';
    import 'touchline';
    const { standings } = JSON.parse(readFileSync('table.json'));
    assert.deepEqual(standings.map(({ played, forfeits }) => [played, forfeits]), [[2, 0], [2, 0]]);"
)
test -f node_modules/touchline/dist/index.d.ts
test -f node_modules/touchline/dist/spectator/index.html
echo 'The package installs and plays.'
