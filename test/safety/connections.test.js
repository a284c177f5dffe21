import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect } from '@jest/globals';
import { COMMAND, fromRoot, scratchFolder, testNeeding } from '../support/cli.js';

const scratch = scratchFolder();
const TRACE = scratch.path('trace');
/** In a network of its own, with only loopback, so that nothing gets out even when this test fails. */
const TRACED = [
  ...['--dev-bind', '/', '/', '--unshare-net', '--unshare-pid', '--proc', '/proc', '--die-with-parent'],
  ...['strace', '--follow-forks', '--seccomp-bpf', '--trace=connect,sendto,sendmsg,sendmmsg,bind', `--output=${TRACE}`],
];
const tracedTest = testNeeding('bubblewrap and strace', spawnSync('bwrap', [...TRACED, 'true']).status === 0);

const CURRICULUM = `stages:
  - { name: one, task: hockey/touch, environments: 2, steps: 32, algorithm: { name: ppo, horizon: 8, minibatch: 16 } }`;
const SESSION = `set -e
  touchline() { "$0" "${COMMAND}" "$@"; }
  touchline train short.yaml --out run --workers 1
  touchline tournament hockey run/agent remote:mine --games 2 --set seconds=1 --workers 1 --port 2567 --report 2>&1 |
    while read -r line; do case $line in Waiting*)
      touchline connect http://127.0.0.1:2567 "${fromRoot('templates/hockey/agent.ts')}" --as mine </dev/null;;
    esac; done`;

tracedTest(
  'training, networks, a tournament, a server and its client touch no address but the one that was given',
  async () => {
    scratch.write('short.yaml', CURRICULUM);
    const options = { cwd: scratch.path(), env: { PATH: process.env.PATH, HOME: scratch.path() } };
    const { stdout } = await promisify(execFile)('bwrap', [...TRACED, 'sh', '-c', SESSION, process.execPath], options);
    expect(stdout).toMatch(/after 2 matches/);
    const addresses = new Set(readFileSync(TRACE, 'utf8').match(/\{sa_family=AF_(INET|UNIX)[^}]*/g));
    expect([...addresses]).toEqual(['{sa_family=AF_INET, sin_port=htons(2567), sin_addr=inet_addr("127.0.0.1")']);
  },
);
