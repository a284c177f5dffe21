import { expect, test } from '@jest/globals';
import { nameFields } from '../../dist/agents/bot.js';
import { shippedGames } from '../../dist/agents/games/registry.js';
import { sandboxed } from '../../dist/agents/sandbox/sandboxed.js';
import { layOut } from '../../dist/core/layout.js';
import {
  decodeReplay,
  marksIn,
  ordersAt,
  planMatch,
  playMatch,
  readReplay,
  stintsOf,
  verifyReplay,
} from '../../dist/index.js';
import { replaySeenBy } from '../../dist/server/match/replay.js';
import { recordEpisode } from '../../dist/training/environment/record-episode.js';
import { sandboxTest } from '../sandbox/support.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { play, pythonTest } from '../support/matches.js';

const scratch = scratchFolder();
let written = 0;
/** A bot that runs `code` at each step, with `debug` and the `step`. */
const drawing = (code) =>
  scratch.write(
    `${written++}/bot.js`,
    `export default ({ debug }) => { let step = -1; return { act(seen) { step++; ${code}; return seen.map(() => ({})); } }; };`,
  );
const marksOf = (replay, record = 0) => marksIn(decodeReplay(replay).debug[record]);

const MARKS = [
  {
    line: [
      [0, 0],
      [1.5, 2, 3],
    ],
    colour: 'red',
  },
  { point: [1, 2], player: 1 },
  { label: 'nan "inf"', at: [0, 1] },
  { log: 'step 1' },
];
const JAVASCRIPT = drawing(`if (step === 1) {
  debug.line([0, 0], Float32Array.of(1.5, 2, 3), { colour: 'red' });
  debug.point([1, 2], { player: 1 });
  debug.label([0, 1], 'nan "inf"');
  debug.log('step', step);
}`);

test('marks are kept with their step, and change nothing in the match', async () => {
  const [drawn, plain] = [await play([JAVASCRIPT, 'chaser']), await play([drawing(''), 'chaser'])];
  expect(marksOf(drawn.replay)).toEqual([[1, MARKS]]);
  expect(await verifyReplay(decodeReplay(drawn.replay))).toEqual({ ok: true, hash: plain.result.hash });
  expect(decodeReplay(plain.replay).version).toBe(2);
  expect(decodeReplay(replaySeenBy(drawn.replay))).toEqual({ ...decodeReplay(drawn.replay), debug: undefined });
});

pythonTest('a Python bot draws alike, and a NaN beside a text leaves the text alone', async () => {
  const bot = scratch.write(
    'python/bot.py',
    `import itertools, json
def create_agent(seat):
    json.dumps(seat)
    steps = itertools.count()
    def act(seen):
        if next(steps) == 1:
            seat.debug.line([0, 0], (1.5, 2, 3), colour="red")
            seat.debug.point([1, 2], player=1)
            seat.debug.label([0, 1], 'nan "inf"')
            seat.debug.log("step", 1)
            seat.debug.point([float("nan"), 0])
        return [{} for _ in seen]
    return act`,
  );
  const { replay } = await play([bot, 'idle']);
  expect(marksOf(replay)).toEqual([
    [1, MARKS],
    [1, [{ log: expect.stringMatching(/^Left out: a point: a place is/) }]],
  ]);
});

test('a program draws in its answers', async () => {
  const answer = JSON.stringify({ actions: [{}, {}], debug: MARKS });
  const script = `read seat; echo '@touchline {}'; while read seen; do printf '%s\\n' '@touchline ${answer}'; done`;
  const { replay } = await play(['idle', `cmd:sh '${scratch.write('shell/bot.sh', script)}'`], { seconds: 0.2 });
  expect(decodeReplay(replay).debug).toMatchObject([{ team: 1, firstPlayer: 2 }]);
  expect(marksOf(replay)).toEqual([0, 1].map((step) => [step, MARKS]));
});

sandboxTest('a sandboxed bot draws too', async () => {
  const spec = await planMatch({ arena: 'hockey', agents: [JAVASCRIPT, 'idle'], options: { seconds: 1 } });
  const { replay } = await playMatch({ ...spec, agents: await Promise.all(spec.agents.map(sandboxed)) });
  expect(marksOf(replay)).toEqual([[1, MARKS]]);
});

test("a game's own bot draws, and so does one in an episode", async () => {
  const { bots } = shippedGames.get('hockey');
  const createAgent = ({ debug }) => ({ act: (seen) => (debug.log('mine'), seen.map(() => ({}))) });
  bots.artist = { load: () => createAgent };
  const { replay } = await play(['artist', 'idle'], { seconds: 0.1 }).finally(() => delete bots.artist);
  expect(marksOf(replay)).toEqual([[0, [{ log: 'mine' }]]]);
  const episode = await recordEpisode({ task: 'hockey', options: { seconds: 1 }, agent: JAVASCRIPT, against: 'idle' });
  expect(marksOf(episode.replay)).toEqual([[1, MARKS]]);
});

test.each([
  ['for (let i = 0; i < 1e5; i++) debug.point([i, 0])', 100, /all but 100 marks/],
  ['debug.path(Array(65).fill([0, 0])); debug.log(1)', 1, /a line has 2 to 64 places/],
  ['debug.point(undefined); debug.log(1)', 1, /a place is \[x, z]/],
  ['debug.point([0, 0], { player: 2 }); debug.log(1)', 1, /players are 0 to 1/],
  ['debug.point([0, 0], { colour: "url(x)" }); debug.log(1)', 1, /a colour is/],
  ['debug.point([0, 0], { color: "red" }); debug.log(1)', 1, /"color"/],
])('%s loses only what is wrong, and the log says why', async (code, kept, reason) => {
  const { result, replay } = await play([drawing(code), 'idle'], { seconds: 0.1 });
  expect(result.teams[0]).toMatchObject({ status: 'ok', log: expect.stringMatching(reason) });
  expect(marksOf(replay).map(([, marks]) => marks.length)).toEqual([kept, 1]);
});

test('a long text is cut, a path is shortened, and a match keeps only so much', async () => {
  const code = "debug.log(import.meta.url); for (let i = 1; i < 100; i++) debug.log('x'.repeat(1e4))";
  const { result, replay } = await play([drawing(code), 'idle'], { seconds: 20 });
  const steps = marksOf(replay);
  expect(steps[0][1].slice(0, 2)).toEqual([{ log: expect.stringMatching(/^bot\.js/) }, { log: `${'x'.repeat(499)}…` }]);
  expect(result.teams[0]).toMatchObject({ status: 'ok', log: expect.stringMatching(/step 165, .* 8 MiB/) });
  expect(steps.at(-1)[0]).toBe(165);
});

test('what a bot marked just before it threw is kept', async () => {
  const { replay } = await play([drawing("if (step === 2) { debug.log('last'); throw new Error('oops'); }"), 'idle']);
  expect(marksOf(replay)).toEqual([[2, [{ log: 'last' }]]]);
});

test("a replay holds each bot's own orders, as they were carried out", async () => {
  const bot = scratch.write(
    'orders.js',
    `export const level = 'drill'; let step = 0;
    export default () => ({ act: (seen) => (step++, seen.map((_, player) => ({ drill: 'dribble', target: [step / 2, player] }))) });`,
  );
  const spec = await planMatch({ arena: 'football', agents: ['idle', bot], options: { seconds: 0.3 } });
  const replay = decodeReplay((await playMatch(spec)).replay);
  const [idle, coach] = stintsOf(replay, [2, 2]);
  expect([ordersAt(idle, 0), ordersAt(coach, replay.steps)]).toEqual([undefined, undefined]);
  expect(coach).toMatchObject({ agent: bot, team: 1, firstPlayer: 2, players: 2, orders: { level: 'drill' } });
  expect(nameFields(layOut(coach.orders.fields), ordersAt(coach, 2))).toMatchObject([
    { drill: 1, target: [1.5, 0] },
    { drill: 1, target: [1.5, 1] },
  ]);
});

test('the stored replay of format 4 opens whole', async () => {
  const replay = await readReplay(fromRoot('test/fixtures/stints-v4.replay'));
  expect([replay.version, (await verifyReplay(replay)).ok]).toEqual([4, true]);
  const stints = replay.stints.map(({ agent, firstPlayer, players, firstStep }) => [
    agent,
    firstPlayer,
    players,
    firstStep,
  ]);
  expect(stints).toEqual([
    ['idle', 0, 2, 0],
    ['idle', 2, 2, 0],
    ['random', 0, 1, 5],
    ['coach.js', 1, 1, 5],
    ['idle', 2, 2, 5],
  ]);
  expect([...ordersAt(replay.stints[3], 6)].slice(0, 3)).toEqual([1, 2, 3]);
  expect(marksIn(replay.debug[0])[0]).toEqual([5, [{ label: 'here', at: [2, 3] }]]);
});
