import { describe, expect, test } from '@jest/globals';
import { seatsFor } from '../../dist/agents/seats.js';
import { fitOf } from '../../dist/agents/onnx/fit.js';
import { football } from '../../dist/arenas/football/rules/arena.js';
import { footballV2 } from '../../dist/arenas/football/rules/earlier-versions.js';
import { SCRIMMAGE_AT, SCRIMMAGE_LAYOUTS } from '../../dist/arenas/football/skills/layout.js';
import { viewScrimmage } from '../../dist/arenas/football/skills/view.js';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { Vec3 } from '../../dist/core/math/vec3.js';
import { planMatch, playMatch } from '../../dist/index.js';
import { specOf } from '../../dist/server/tournament/draw.js';
import { planTournament } from '../../dist/server/tournament/plan.js';
import { newGame, play } from './support.js';

const seatsOf = (options, arena = football) => seatsFor(arena, arena.options.parse(options), 0);
const sizesIn = ({ length, width, goalWidth, goalHeight }) => [length, width, goalWidth, goalHeight];

function observed(game, player) {
  const { size, fields } = seatsOf({ players: game.teams })[0].observation;
  const flat = new Float32Array(size).fill(NaN);
  game.observe(player, flat, 0);
  return {
    flat,
    ...Object.fromEntries(fields.map(({ name, offset, size }) => [name, [...flat.slice(offset, offset + size)]])),
  };
}

const closest = (places) =>
  Math.min(
    ...places.flatMap(([x, z], index) => places.slice(0, index).map(([toX, toZ]) => Math.hypot(toX - x, toZ - z))),
  );

describe('options', () => {
  test.each([
    [{ players: 1 }, [24, 18, 5, 2]],
    [{ players: [2, 1] }, [24, 18, 5, 2]],
    [{ players: [1, 5] }, [43, 29, 6, 2.19]],
    [{ players: 11 }, [68, 44, 7.32, 2.44]],
    [{ players: 11, length: 24, goalHeight: 1 }, [24, 44, 7.32, 1]],
  ])('bots are told the sizes that follow from %j', (options, sizes) => {
    expect(sizesIn(seatsOf(options)[0].options)).toEqual(sizes);
  });

  test('sides may be written as a list or as text', () => {
    const read = [[2, 1], '2,1', ' 2, 1', [3, 3]].map((players) => football.options.parse({ players }).players);
    expect(read).toEqual([[2, 1], [2, 1], [2, 1], 3]);
  });

  test.each([
    ...[0, 2.5, 'two', [2], [0, 1], [1, 12], [1, 1, 1]].map((players) => [{ players }, 'give 1 to 11']),
    [{ players: 11, length: 12, width: 8 }, 'need a pitch of 352 square metres'],
    [{ players: 11, seconds: 3600 }, 'lasts at most 3000 s'],
    [{ goalWidth: 18 }, 'narrower than the pitch'],
  ])('%j is refused', async (options, message) => {
    await expect(planMatch({ arena: 'football', agents: ['idle', 'idle'], options })).rejects.toThrow(message);
  });

  test("a tournament's opening brings its own pitch, other than the sizes that are set", async () => {
    const request = { arena: 'football', agents: ['idle', 'random'], options: { width: 20 } };
    const plan = await planTournament({ ...request, openings: [{ players: '5,1' }] });
    const { options } = specOf(plan, { pair: 0, seed: 0, entrants: [0, 1] });
    expect([options.players, sizesIn(options)]).toEqual([
      [5, 1],
      [43, 20, 6, 2.19],
    ]);
  });

  test('football-v2 keeps its options, its pitch and its formation of three', () => {
    const options = footballV2.options.parse({ players: 3 });
    expect(options).toEqual({ players: 3, seconds: 90, length: 24, width: 18, control: 'position', standUpAfter: 8 });
    expect([4, [2, 1]].map((players) => footballV2.options.safeParse({ players }).success)).toEqual([false, false]);
    const game = footballV2.create({ options, seed: 1 });
    expect(game.hash()).toBe('9240d9ce0679de8d');
    game.dispose();
  });
});

test.each([3, 4, 5, 6, 7, 8, 9, 10, 11])('%i players start apart in their own half, the last in goal', (size) => {
  const game = newGame({ players: [size, 0] });
  const places = game.players.map(({ pose }) => [pose[0], pose[2]]);
  const { halfWidth, halfLength } = game.pitch;
  expect(places.filter(([x, z]) => Math.abs(x) < halfWidth && z < -1 && z > -halfLength)).toHaveLength(size);
  expect(closest(places)).toBeGreaterThan(3);
  expect(closest([places.at(-1), [0, -halfLength]])).toBeLessThan(4);
  game.dispose();
});

test.each([
  [{}, 0],
  [{ players: [11, 0] }, 1],
  [{ goalWidth: 8, goalHeight: 2.5 }, 1],
])('under %j, a high ball 3 m from the middle of the goal scores %i', (options, goals) => {
  const game = newGame(options);
  game.placeBall(new Vec3(3, 2.2, game.pitch.halfLength - 0.5), new Vec3(0, 0, 20));
  play(game, 3);
  expect(game.score).toEqual([goals, 0]);
  game.dispose();
});

describe('uneven sides', () => {
  test('have the layouts of the larger one', () => {
    const seats = [...seatsOf({ players: [2, 1] }), ...seatsOf({ players: [1, 2] }), ...seatsOf({}, footballV2)];
    expect(seats.map(({ players }) => players)).toEqual([2, 1, 1, 2, 2, 2]);
    expect(new Set(seats.map((seat) => fitOf(seat).layout)).size).toBe(1);
  });

  test("show a missing player last, fallen, with no heading and far behind the observer's goal", () => {
    const game = newGame({ players: [1, 2] });
    [0, 1, 2].forEach((player) => game.placePlayer(player, standingPose(player, 0, player > 0 ? Math.PI : 0)));
    const [alone, paired] = [0, 2].map((player) => observed(game, player));
    const absent = [0, 0, -32, 0, 0, 0, 0, 1].map((value) => expect.closeTo(value));
    expect([alone.teammates, paired.opponents.slice(8)]).toEqual([absent, absent.with(0, expect.closeTo(2))]);
    const across = [alone.opponents[0], alone.opponents[8], paired.teammates[0], paired.opponents[0]];
    expect(across).toEqual([1, 2, 1, 2].map((value) => expect.closeTo(value)));
    expect([...alone.flat, ...paired.flat].every(Number.isFinite)).toBe(true);
    game.dispose();
  });

  test('show the drills no team-mate where there is none', () => {
    const neighbours = [1, [1, 2]].map((players) => {
      const [game, view] = [newGame({ players }), new Float32Array(SCRIMMAGE_LAYOUTS.observation.size)];
      game.players.forEach((_, player) => game.placePlayer(player, standingPose(0, 3 * player)));
      viewScrimmage(
        observed(game, 0).flat.subarray(0, -12),
        { encoder: 0, target: new Vec3(), drift: new Vec3() },
        view,
      );
      game.dispose();
      return view.slice(SCRIMMAGE_AT.neighbours);
    });
    expect(neighbours[1]).toEqual(neighbours[0]);
  });

  test.each([
    [[2, 1], 'champion', 'champion'],
    [[2, 0], 'champion', 'champion'],
    [[1, 3], 'playbook', 'playbook'],
  ])('%j are played by %s and %s', async (players, ...agents) => {
    const { result } = await playMatch(
      await planMatch({ arena: 'football', agents, options: { players, seconds: 2 } }),
    );
    expect(result.teams.map(({ status, stats }) => [status, stats.distance > 1])).toEqual(
      players.map((size) => ['ok', size > 0]),
    );
  });
});
