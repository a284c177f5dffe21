#!/usr/bin/env bash
# Installs the last commit from a git URL, and the packed tarball, with no compiler on the path. Then follows the docs.
# Any arguments choose the pages to follow, such as README or mappo.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

npm pack --silent --pack-destination "$work"
mkdir "$work/bin"
# The last three are for the shell scripts of git.
for program in node npm npx sh git basename sed uname; do ln -s "$(command -v "$program")" "$work/bin/"; done

# Installs a package in a new folder, and plays both sports there with the shipped builds.
install_and_play() (
  mkdir "$1"
  cd "$1"
  PATH=$work/bin
  NODE_OPTIONS="--import \"$root/test/support/forbid-downloads.js\"" npm install --prefix . --loglevel error "$2"
  npx touchline tournament football champion playbook --games 2 --set seconds=3 --json >football.json
  npx touchline tournament hockey champion reinforce --games 2 --set seconds=3 --json >hockey.json
  node --input-type=module --eval "
    import assert from 'node:assert';
    import { readFileSync } from 'node:fs';
    import 'touchline';
    import 'touchline/engine';
    await import('touchline-onnxruntime-node');
    for (const file of ['football.json', 'hockey.json']) {
      const { standings } = JSON.parse(readFileSync(file));
      assert.deepEqual(standings.map(({ played, forfeits }) => [played, forfeits]), [[2, 0], [2, 0]]);
    }"
  test ! -e node_modules/onnxruntime-node
  test -f node_modules/touchline/dist/index.d.ts
  test -f node_modules/touchline/dist/spectator/index.html
)

if [ -e .git ]; then install_and_play "$work/from-git" "git+file://$root"; fi
install_and_play "$work/from tarball" "$work"/touchline-*.tgz
cd "$work/from tarball"

# The declarations, as a user's editor sees them.
cp -r node_modules/touchline/{examples,templates} .
npm pkg set type=module
node "$root/node_modules/typescript/bin/tsc" --noEmit --strict --skipLibCheck --module nodenext examples/*.ts templates/*/*.ts
npm pkg set type=commonjs

python=$(command -v "${TOUCHLINE_PYTHON:-python3}" || true)
if ! "$python" -c 'import importlib.util as u; assert u.find_spec("stable_baselines3")'; then
  echo "Skipping the Python steps, which need Stable-Baselines3 (set TOUCHLINE_PYTHON)."
  export SKIP_PYTHON=1
fi
if browser=$(command -v chromium); then
  # Its launcher is a shell script, which needs the usual programs.
  printf '#!/bin/sh\nPATH="%s" exec "%s" "$@"\n' "$PATH" "$browser" >"$work/bin/chromium"
  chmod +x "$work/bin/chromium"
else
  echo 'Skipping the videos, which need Chromium.'
  export SKIP_VIDEO=1
fi
if bwrap --unshare-all --ro-bind / / --proc /proc true; then
  ln -s "$(command -v bwrap)" "$work/bin/"
else
  echo 'Skipping the sandboxed commands, which need a working bubblewrap.'
  export SKIP_SANDBOX=1
fi
PATH=$work/bin XDG_STATE_HOME=$work/state TOUCHLINE_PYTHON=$python node "$root/scripts/docs/follow.js" "$@"
echo 'The package installs, and its docs work.'
