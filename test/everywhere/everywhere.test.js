// Every kind of bot, by every way of playing, gives the match that `playMatch` gives for the same seed and side.
import { writeFile } from 'node:fs/promises';
import { mkdirSync } from 'node:fs';
import { afterAll, describe, expect, test } from '@jest/globals';
import { pino } from 'pino';
import { pack } from '../../dist/agents/bundles/pack.js';
import { sandboxed } from '../../dist/agents/sandbox/sandboxed.js';
import { deriveSeed, Random } from '../../dist/core/math/random.js';
import {
  decodeReplay,
  marksIn,
  MatchServer,
  planMatch,
  planMatchFrom,
  playMatch,
  VectorEnvironment,
} from '../../dist/index.js';
import { MatchPool } from '../../dist/server/match/pool.js';
import { openVenue, requireAgent } from '../../dist/server/match/spec.js';
import { QueueExecutor } from '../../dist/server/queue/queue-executor.js';
import { ServerClient } from '../../dist/server/rooms/client.js';
import { challenge } from '../../dist/server/rooms/connect.js';
import { League } from '../../dist/server/service/league.js';
import { Records } from '../../dist/server/service/records.js';
import { Submissions } from '../../dist/server/service/submissions.js';
import { planTournament } from '../../dist/server/tournament/plan.js';
import { Tournament } from '../../dist/server/tournament/tournament.js';
import { evaluate } from '../../dist/training/environment/evaluate.js';
import { loadTask } from '../../dist/training/tasks/open-task.js';
import { shippedGames } from '../../dist/agents/games/registry.js';
import { hasSandbox } from '../sandbox/support.js';
import { scratchFolder, testNeeding, UNOPTIMISED } from '../support/cli.js';
import { eventually, hasPython } from '../support/matches.js';
import { hasRedis, startRedis, startWorker } from '../support/redis.js';
import { writeBots } from './bots.js';

const cleanups = [];
afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});
const scratch = scratchFolder();
const BOTS = await writeBots(scratch);
const FOUND = { Python: hasPython, bubblewrap: hasSandbox, 'redis-server': hasRedis };

/** Most ways play on the seed and side of an environment's first episode, so that one match is the model for them all. */
const SEED = deriveSeed(0, 0, 0);
const LEARNER = new Random(SEED).below(2);

/** Makes something when a test first needs it. */
function shared(make) {
  let made;
  return () => (made ??= make());
}

async function endedAtLast(starting, method = 'close') {
  const started = await starting;
  cleanups.push(() => started[method]());
  return started;
}

const pool = shared(() => endedAtLast(new MatchPool(1)));
const server = shared(() => endedAtLast(MatchServer.start({ port: 0, workers: 1 })));
const queue = shared(async () => {
  mkdirSync(scratch.path('redis'));
  const { url } = await endedAtLast(startRedis(scratch.path('redis')), 'stop');
  await endedAtLast(startWorker(url, { TMPDIR: scratch.path('redis') }, [UNOPTIMISED]), 'stop');
  return endedAtLast(QueueExecutor.open(url, { capacity: 1, notify() {} }));
});
/** The parts of `serve`, whose own ladders play whole matches against every built-in bot. */
const service = shared(async () => {
  const records = await endedAtLast(new Records(scratch.path('data')));
  const parts = { records, server: await server(), log: pino({ enabled: false }) };
  const submissions = new Submissions(records, parts.server);
  return {
    submissions,
    league: await endedAtLast(new League({ ...parts, submissions }, { openExecutor: async () => new MatchPool(1) })),
  };
});

const plan = ({ arena, options, agent, against }, side = LEARNER, seed = SEED) =>
  planMatch({ arena, options, seed, agents: [against, against].with(side, agent) });

/** A game's hash as a number, which is all that a task can report. */
const stateOf = (game) => parseInt(game.hash().slice(0, 12), 16);

const modelMatches = new Map();
/** The result of a plain match, and the `state` that its game ends in. */
async function modelMatch(bot, side, seed) {
  const key = JSON.stringify([bot, side, seed]);
  if (!modelMatches.has(key)) {
    let state;
    const watch = (_arena, _setup, game) => () => game.finished && (state = stateOf(game));
    const { result } = await playMatch(await plan(bot, side, seed), { watch });
    modelMatches.set(key, { ...result, state });
  }
  return modelMatches.get(key);
}

/** The name of a task like the bot's own, which reports the state that its game ends in. */
function taskFor({ arena, task = arena }) {
  const { tasks } = shippedGames.get('maze');
  tasks[`${task}-state`] = async () => ({ ...(await loadTask(task)), metrics: (game) => ({ state: stateOf(game) }) });
  return `maze/${task}-state`;
}

const outcomeOf = ({ result: { seed, hash, teams } }, side = LEARNER) => ({ side, seed, hash, teams });
const outcomesIn = (tournament) => tournament.played().map((match) => outcomeOf(match, match.entrants.indexOf(0)));
let entered = 0;

/** `play` gives the `side` and `seed` of each game, and its `hash` or its `state`. */
const WAYS = {
  match: { play: async (bot) => [outcomeOf(await playMatch(await plan(bot)))] },
  tournament: {
    async play({ arena, options, agent, against }) {
      const planned = await planTournament({ arena, options, agents: [agent], against: [against], games: 2 });
      const tournament = await endedAtLast(Tournament.create(planned, scratch.path(`tournament-${entered++}`)));
      await tournament.run(await pool());
      return outcomesIn(tournament);
    },
  },
  sandbox: {
    needs: ['bubblewrap'],
    async play(bot) {
      const spec = await plan(bot);
      return [outcomeOf(await playMatch({ ...spec, agents: await Promise.all(spec.agents.map(sandboxed)) }))];
    },
  },
  'Redis worker': {
    needs: ['bubblewrap', 'redis-server'],
    play: async (bot) => [outcomeOf(await (await queue()).play(await plan(bot)))],
  },
  room: {
    async play({ arena, options, agent, against }) {
      const client = new ServerClient((await server()).url);
      return [outcomeOf(await challenge(client, { arena, options, agent, against, seed: SEED }), 0)];
    },
  },
  ladder: {
    needs: ['bubblewrap'],
    async play({ arena, options, agent, against }) {
      const [{ submissions, league }, name] = [await service(), `entrant-${entered++}`];
      const { bytes, launch } = await pack(await requireAgent(agent));
      const upload = { name: 'bot.tar', entry: launch.entry, enters: true, saveAs: (file) => writeFile(file, bytes) };
      await submissions.submit(
        { venue: await openVenue({ arena, options }), name, caller: { name, role: 'entrant' } },
        upload,
      );
      const { id } = await league.enter({ arena, options, agents: [name, against], games: 2 });
      await eventually(() => ['finished', 'failed'].includes(league.report(id).state));
      expect(league.report(id).error).toBeNull();
      const { matches } = league.matchesOf(league.report(id).arena, name, { from: 0, limit: 2 });
      return matches.map((result) =>
        outcomeOf(
          { result },
          result.teams.findIndex(({ agent }) => agent === name),
        ),
      );
    },
  },
  eval: {
    async play(bot) {
      const { options, agent, against } = bot;
      const { metrics } = await evaluate({ task: taskFor(bot), options, agent, against, episodes: 1 });
      return [{ side: LEARNER, seed: SEED, state: metrics.state }];
    },
  },
  "curriculum's opponent": {
    async play(bot) {
      const cast = { opponents: [bot.agent], teacher: bot.against, teacherPlays: true };
      const environment = await VectorEnvironment.open({ task: taskFor(bot), options: bot.options, ...cast });
      while (environment.finished.length === 0) await environment.step(await environment.advise());
      await environment.close();
      return [{ side: 1 - LEARNER, seed: SEED, state: environment.finished[0].metrics.state }];
    },
  },
};

function testFor(programs) {
  const missing = programs.filter((program) => program && !FOUND[program]);
  return testNeeding(missing.join(', '), missing.length === 0);
}

describe.each(Object.entries(BOTS))('%s', (_, bot) => {
  testFor([bot.needs])('makes a difference to a match', async () => {
    const { hash } = await modelMatch({ ...bot, agent: 'idle' }, LEARNER, SEED);
    expect((await modelMatch(bot, LEARNER, SEED)).hash).not.toBe(hash);
  });

  for (const [way, { needs = [], play }] of Object.entries(WAYS)) {
    if (bot.not?.[way]) {
      test.skip(`${way}: ${bot.not[way]}`, () => {});
      continue;
    }
    testFor([bot.needs, ...needs])(way, async () => {
      const outcomes = await play(bot);
      expect(outcomes.length).toBeGreaterThan(0);
      for (const { side, seed, teams = [], hash, state } of outcomes) {
        const model = await modelMatch(bot, side, seed);
        expect([...teams, ...model.teams].filter(({ status }) => status !== 'ok')).toEqual([]);
        expect(hash ?? state).toBe(hash ? model.hash : model.state);
      }
    });
  }
});

testFor(['bubblewrap', 'redis-server'])(
  'a worker plays on from a moment, and sends back what the bots drew',
  async () => {
    const code = 'export default ({ debug }) => ({ act: (seen) => (debug.point([1, 2]), seen.map(() => ({}))) });';
    const from = decodeReplay((await playMatch(await plan(BOTS['built-in']))).replay);
    const spec = await planMatchFrom({ from, at: 1.9, agents: [scratch.write('artist/bot.js', code), 'idle'] });
    const { result, replay } = await (await queue()).play(spec);
    expect(result.hash).toBe((await playMatch(spec)).result.hash);
    expect(marksIn(decodeReplay(replay).debug[0])).toEqual([[19, [{ point: [1, 2] }]]]);
  },
);
