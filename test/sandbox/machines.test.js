// The sandbox on machines that differ from this one, each of which is stood in for by a bwrap of our own making.
import { chmodSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { findBubblewrap } from '../../dist/agents/sandbox/bubblewrap.js';
import { remedyFor } from '../../dist/agents/sandbox/remedies.js';
import { scratchFolder, touchline } from '../support/cli.js';
import { sandboxTest, SHELL_BOT } from './support.js';

const scratch = scratchFolder();

function withBubblewrap(name, script, ...bots) {
  chmodSync(scratch.write(`${name}/bwrap`, `#!/bin/sh\n${script}`), 0o755);
  const env = { ...process.env, PATH: `${scratch.path(name)}:${process.env.PATH}` };
  return touchline(['match', 'hockey', ...bots, '--set', 'seconds=1', '--sandbox', '--json'], {
    env,
    cwd: scratch.path(),
  });
}

sandboxTest(
  "with Ubuntu 22.04's bubblewrap a bot plays, makes no namespace, and is held to its scratch space",
  async () => {
    const old = `[ "$1" = --version ] && exec echo bubblewrap 0.6.1
case " $* " in *" --size "* | *" --disable-userns "*) echo "bwrap: Unknown option" >&2; exit 1 ;; esac
exec ${findBubblewrap()} "$@"`;
    const bot = (name, first) => `cmd:sh ${scratch.write(`${name}/bot.sh`, `${first}\n${SHELL_BOT}`)}`;
    const bots = [
      bot('curious', 'unshare --user true || echo denied'),
      bot('hoarder', 'head -c 70000000 /dev/zero > /tmp/x'),
    ];
    const { json } = await withBubblewrap('old', old, ...bots);
    expect(json.teams).toMatchObject([
      { status: 'ok', log: expect.stringMatching(/denied/) },
      { status: 'crashed', message: expect.stringMatching(/64 MiB in \/tmp/) },
    ]);
  },
);

sandboxTest("in a container that masks /proc, the error names each engine's setting", async () => {
  const masked = `echo "bwrap: Can't mount proc on /newroot/proc: Operation not permitted" >&2; exit 1`;
  const { code, stderr } = await withBubblewrap('masked', masked, 'idle', 'idle');
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/Can't mount proc[^]*systempaths=unconfined[^]*unmask=ALL/),
  ]);
});

test.each([
  ['bwrap: setting up uid map: Permission denied', { needsProfile: true }, /profile bwrap \/opt\/bwrap .*userns,/],
  ['bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted', { needsProfile: true }, /apparmor_parser -r/],
  ['bwrap: No permissions to create a new namespace', { isContainer: true }, /seccomp=unconfined/],
  ['bwrap: No permissions to create a new namespace', {}, /unprivileged_userns_clone/],
  ['bwrap: execvp prlimit: No such file or directory', { isContainer: true }, /util-linux/],
])('"%s" on %j has its remedy', (complaint, machine, remedy) => {
  expect(remedyFor(complaint, { ...machine, bubblewrap: '/opt/bwrap' })).toMatch(remedy);
});
