// Whether a poll succeeds depends on the machine, so these tests choose, and expect the same match either way.
import { closeSync, openSync } from 'node:fs';
import * as os from 'node:os';
import { afterEach, describe, expect, jest, test } from '@jest/globals';

jest.unstable_mockModule('node:os', () => ({ ...os, availableParallelism: () => 8 }));
const { FrameReader } = await import('../../dist/agents/hosts/answer-reader.js');
const { ANSWER, frame, jsonFrame } = await import('../../dist/agents/hosts/frames.js');
const { Mailbox, MAX_POSTED_BYTES } = await import('../../dist/agents/hosts/mailbox.js');
const { MatchMailbox } = await import('../../dist/agents/hosts/match-mailbox.js');
const { Poller } = await import('../../dist/core/node/poller.js');
const { fromRoot, scratchFolder } = await import('../support/cli.js');
const { play, pythonTest } = await import('../support/matches.js');
const { playSandboxed, sandboxTest } = await import('../sandbox/support.js');

const scratch = scratchFolder();
afterEach(() => jest.restoreAllMocks());

function pollPatiently(hasCome) {
  const giveUpAt = Date.now() + 30_000;
  while (!hasCome()) if (Date.now() > giveUpAt) return false;
  return true;
}

test('a mailbox gives each end the frame of the turn that it awaits, and no other', () => {
  const file = openSync(scratch.path('mailbox'), 'w+');
  const [match, host] = ['match', 'host'].map((end) => new Mailbox(file, end));
  const into = new Uint8Array(MAX_POSTED_BYTES);
  const taken = (end, turn) => [...into.subarray(0, end.poll(turn, into))];
  match.post(Uint8Array.of(1, 2, 3), 4);
  expect([taken(host, 4), taken(host, 5), taken(match, 4)]).toEqual([[1, 2, 3], [], []]);
  host.post(new Uint8Array(MAX_POSTED_BYTES).fill(7), 4);
  match.post(new Uint8Array(MAX_POSTED_BYTES + 1), 5);
  expect([taken(match, 4), taken(host, 5)]).toEqual([Array(MAX_POSTED_BYTES).fill(7), []]);
  closeSync(file);
});

test('polling that fails grows rare, and resumes once it succeeds', () => {
  const poller = new Poller();
  const pollsIn = (waits, hasCome) =>
    Array.from({ length: waits }, () => poller.isDue() && (poller.poll(hasCome), true)).filter(Boolean).length;
  expect(pollsIn(2000, () => false)).toBeLessThan(20);
  expect(pollsIn(2000, () => true)).toBeGreaterThan(1700);
});

describe("a host's answers", () => {
  function read(chunks) {
    const heard = [];
    const hear = (said) => heard.push(said.floats ? [...said.floats] : (said.message ?? said));
    const reader = new FrameReader({ receive: hear, fail: hear });
    for (const chunk of chunks) reader.read(chunk);
    return heard;
  }

  test('are the same wherever the pipe splits them', () => {
    const bytes = Buffer.concat([jsonFrame(ANSWER.json, { level: 'é' }), frame(ANSWER.actions, Uint8Array.of(9))]);
    for (let at = 0; at < bytes.length; at++)
      expect(read([bytes.subarray(0, at), bytes.subarray(at)])).toEqual([{ level: 'é' }, [9]]);
  });

  test.each([
    ['too long', 'Buffer.from("not a frame at all")', /longer than 1000000/],
    ['of the wrong size', 'Uint32Array.of(2, 4, 0)', /have 4 bytes, but need 56/],
    ['NaN', 'Uint32Array.of(2, 56, ...Array(14).fill(0x7fc00000))', /"acceleration" is NaN/],
  ])('are refused when %s', async (name, bytes, message) => {
    const source = `import { writeSync } from 'node:fs';
      export default () => ({ act: () => (writeSync(3, ${bytes}), new Promise(() => setInterval(() => {}, 1000))) });`;
    const { result } = await play([scratch.write(`${name}.mjs`, source), 'idle']);
    expect(result.teams[0]).toMatchObject({ status: 'invalid', message: expect.stringMatching(message) });
  });
});

describe('a match is the same with a mailbox as without', () => {
  const WAYS = {
    unposted: { isDue: () => false },
    collected: { isDue: () => true, waits: () => true },
    missed: { isDue: () => true, waits: () => false },
    mixed: { isDue: (step) => step % 5 > 0, waits: (step) => step % 3 > 0 },
  };

  async function expectSameMatches(hashOf) {
    const hashes = new Set();
    for (const [way, { isDue, waits }] of Object.entries(WAYS)) {
      let [step, collected] = [0, 0];
      jest.spyOn(Poller.prototype, 'isDue').mockImplementation(() => isDue(++step));
      jest
        .spyOn(Poller.prototype, 'poll')
        .mockImplementation((hasCome) => waits(step) && pollPatiently(hasCome) && ++collected > 0);
      hashes.add(await hashOf());
      expect([way, collected > 0]).toEqual([way, ['collected', 'mixed'].includes(way)]);
    }
    expect(hashes.size).toBe(1);
  }

  const timeControl = { bank: 600 };
  const hashOf = (agent) => async () => {
    const { result } = await play([agent, 'chaser'], { timeControl });
    expect(result.teams[0].status).toBe('ok');
    return result.hash;
  };

  test('in JavaScript', () => expectSameMatches(hashOf(fromRoot('templates/hockey/agent.js'))));
  pythonTest('in Python', () => expectSameMatches(hashOf(fromRoot('templates/hockey/agent.py'))));
});

pythonTest('a bot whose posted answer is refused keeps what it printed last', async () => {
  jest.spyOn(Poller.prototype, 'poll').mockImplementation(pollPatiently);
  // With the clock stopped, the match never lets the event loop turn of its own accord.
  jest.spyOn(performance, 'now').mockReturnValue(performance.now());
  const source = 'def create_agent(seat):\n  return lambda seen: print("last words")\n';
  const { result } = await play([scratch.write('mute.py', source), 'idle']);
  expect(result.teams[0]).toMatchObject({ status: 'invalid', log: 'last words\n' });
});

sandboxTest('a sandboxed bot has no mailbox, which would be a file outside its sandbox', async () => {
  const open = jest.spyOn(MatchMailbox, 'open');
  const { status } = await playSandboxed(fromRoot('templates/hockey/agent.js'));
  expect([status, open.mock.calls.length]).toEqual(['ok', 0]);
});

test("a bot's callbacks have run before its next step", async () => {
  const source = `let [asked, done] = [0, 0];
    export default () => ({ act(seen) {
      if (asked++ !== done) throw new Error('Too soon.');
      setImmediate(() => Promise.resolve().then(() => done++));
      return seen.map(() => ({}));
    } });`;
  const { result } = await play([scratch.write('planner.mjs', source), 'idle']);
  expect(result.teams[0].status).toBe('ok');
});
