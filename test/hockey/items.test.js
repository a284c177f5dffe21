import { expect, test } from '@jest/globals';
import { nameFields } from '../../dist/agents/bot.js';
import { CONTROL, KART_ACTION } from '../../dist/core/bodies/kart-model.js';
import { hockey } from '../../dist/arenas/hockey/rules/arena.js';
import { ITEMS } from '../../dist/arenas/hockey/rules/items.js';
import { GIFT_BOXES } from '../../dist/arenas/hockey/rules/rink.js';
import { layOut } from '../../dist/core/layout.js';
import { checkArena, decodeReplay, planMatch, playMatch, verifyReplay } from '../../dist/index.js';
import { loadArena } from '../../dist/server/match/load-arena.js';
import { scratchFolder } from '../support/cli.js';
import { pythonTest } from '../support/matches.js';

const scratch = scratchFolder();
const options = hockey.options.parse({ items: true });
const layout = layOut(hockey.rules(options).observation);
const [TEAMMATE, OPPONENT] = [1, 2];

/** Kart 0 stands at (20, 0) facing +z, and holds `item`. */
function armed(item, seed = 1) {
  const game = hockey.create({ options, seed });
  const actions = new Float32Array(4 * KART_ACTION.length);
  game.karts[0].place(20, 0, 0);
  game.items.held[0] = ITEMS.indexOf(item);
  actions[CONTROL.fire] = Number(item !== undefined);
  const run = (steps) =>
    Array.from({ length: steps }, () => (game.step(actions), game.events.map(({ type }) => type))).flat();
  const seenBy = (player) => {
    const flat = new Float32Array(layout.size);
    game.observe(player, flat, 0);
    return nameFields(layout, flat)[0];
  };
  return { game, actions, run, seenBy };
}

test('a box gives empty hands one item of any kind, and comes back', () => {
  const kinds = Array.from({ length: 24 }, (_, seed) => {
    const { game, run, seenBy } = armed(undefined, seed);
    game.karts[0].place(...GIFT_BOXES[0], 0);
    expect(run(1)).toEqual(['gift']);
    expect([seenBy(0).giftBoxes[0][2] > 1.8, seenBy(OPPONENT).giftBoxes[1][2] > 1.8]).toEqual([true, true]);
    expect([run(25), seenBy(0).giftBoxes[0][2], game.stats(0).gifts]).toEqual([[], 0, 1]);
    return ITEMS[seenBy(0).item.indexOf(1)];
  });
  expect(new Set(kinds)).toEqual(new Set(ITEMS));
});

test('a bowling ball passes through a teammate, and stops an opponent for 2 s', () => {
  const { game, actions, run, seenBy } = armed('bowling');
  game.karts[TEAMMATE].place(20, 6, 0);
  game.karts[OPPONENT].place(20, 15, Math.PI);
  expect(game.captions()).toEqual(['bowling', '', '', '']);
  expect(run(1)).toEqual(['fire']);
  expect(seenBy(OPPONENT).missile).toEqual([0, 11.5, 0, -25, 1].map((value) => expect.closeTo(value, 3)));
  expect([seenBy(TEAMMATE).missile[4], run(5), game.stats(0).hits]).toEqual([0, ['hit'], 1]);
  expect(game.captions()).toEqual(['', '', 'stunned', '']);
  actions[OPPONENT * KART_ACTION.length + CONTROL.acceleration] = 1;
  run(18);
  expect(game.karts[OPPONENT].body.z).toBe(15);
  run(5);
  expect(game.karts[OPPONENT].body.z).toBeLessThan(15);
});

test('a bowling ball bounces off the boards, and can score with the puck', () => {
  const banked = armed('bowling');
  banked.game.karts[0].place(35, -10, Math.PI / 4);
  banked.game.karts[OPPONENT].place(34, 10, 0);
  expect(banked.run(15)).toEqual(['fire', 'hit']);

  const { game, run } = armed('bowling');
  game.karts[0].place(4, 30, 0);
  game.placePuck(4, 40);
  expect(run(25)).toEqual(['fire', 'touch', 'shot', 'goal']);
});

test.each([
  ['cake', ['fire', 'hit']],
  ['bowling', ['fire']],
])('at an opponent who is off to one side, a %s gives %j', (item, events) => {
  const { game, run } = armed(item);
  game.karts[OPPONENT].place(26, 25, 0);
  expect(run(15)).toEqual(events);
});

test('bubblegum waits behind the kart for an opponent', () => {
  const { game, run, seenBy } = armed('bubblegum');
  expect(run(50)).toEqual(['fire']);
  game.karts[OPPONENT].place(10, -1.8, Math.PI / 2, 20);
  expect(run(5)).toEqual(['hit']);
  expect(seenBy(OPPONENT).stun).toBeCloseTo(1, 0);
});

test('a zipper takes a kart past its top speed', () => {
  const { game, actions, run } = armed('zipper');
  game.karts[0].place(20, -40, 0, 23);
  actions[CONTROL.acceleration] = 1;
  run(20);
  expect(game.karts[0].body.vz).toBeCloseTo(33);
});

test('a snapshot holds missiles in flight', () => {
  const [original, copy] = [armed('cake'), armed()];
  original.game.karts[OPPONENT].place(26, 25, 0);
  original.run(3);
  copy.game.restore(original.game.snapshot());
  expect([copy.run(10), copy.game.hash()]).toEqual([original.run(10), original.game.hash()]);
  expect(copy.game.stats(0).hits).toBe(1);
});

test('hockey with items conforms', async () => {
  const { checks } = await checkArena(await loadArena('hockey'), { options: { items: true }, steps: 40 });
  expect(checks.filter(({ ok }) => !ok)).toEqual([]);
});

pythonTest('a SuperTuxKart team sees its powerup and fires it, in a replay that verifies', async () => {
  const team = scratch.write(
    'team.py',
    `class Team:
  def new_match(self, team, num_players): return ['tux'] * num_players
  def act(self, players, opponents, soccer):
    if players[0]['kart']['powerup']['num']: print(players[0]['kart']['powerup']['type'])
    return [{'acceleration': 1, 'fire': p['kart']['powerup']['num']} for p in players]`,
  );
  const spec = await planMatch({ arena: 'hockey', agents: [team, 'tactician'], options: { items: true, seconds: 4 } });
  const { result, replay } = await playMatch(spec);
  expect(result.teams[0]).toMatchObject({ log: expect.stringMatching(/^[1-4]\n$/), stats: { gifts: 1 } });
  expect(await verifyReplay(decodeReplay(replay))).toMatchObject({ ok: true });
});
