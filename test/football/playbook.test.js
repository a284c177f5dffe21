import { expect, test } from '@jest/globals';
import { observationsIn } from '../../dist/agents/bot.js';
import { seatsFor } from '../../dist/agents/seats.js';
import createAgent from '../../dist/arenas/football/bots/playbook.js';
import { football } from '../../dist/arenas/football/rules/arena.js';
import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { Vec3 } from '../../dist/core/math/index.js';

/** The first team's orders once the ball and some players have left their kick-off places. */
function ordersFor(players, { ball = [0, 0], drift = [0, 0], places = {} } = {}) {
  const options = football.options.parse({ players });
  const [seat] = seatsFor(football, options, 0);
  const game = football.create({ options, seed: 0 });
  const bot = createAgent(seat);
  const act = () => {
    const seen = new Float32Array(seat.players * seat.observation.size);
    for (let player = 0; player < seat.players; player++) game.observe(player, seen, player * seat.observation.size);
    return bot.act(observationsIn(seen, seat.observation));
  };
  act();
  for (const [player, [x, z]] of Object.entries(places)) game.placePlayer(Number(player), standingPose(x, z));
  game.placeBall(new Vec3(ball[0], 0, ball[1]), new Vec3(drift[0], 0, drift[1]));
  const orders = act();
  game.dispose();
  return orders;
}

const drillsOf = (orders) => orders.map(({ drill }) => drill);

test.each([1, 2, 3, 5, 11, [3, 0], [2, 5]])(
  'with %j a side, one player goes to the ball and the rest leave it room',
  (players) => {
    const orders = ordersFor(players);
    const count = (...drills) => orders.filter(({ drill }) => drills.includes(drill)).length;
    expect([count('shoot', 'pass'), count('keep')]).toEqual([1, Number(orders.length > 1)]);
    for (const { drill, target } of orders) if (drill === 'follow') expect(Math.hypot(...target)).toBeGreaterThan(4);
  },
);

test.each([5, 11])('%i players spread out', (players) => {
  const targets = ordersFor(players).flatMap(({ drill, target }) => (drill === 'follow' ? [target] : []));
  const gaps = targets.flatMap(([x, z], at) =>
    targets.slice(0, at).map((other) => Math.hypot(x - other[0], z - other[1])),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(1.5);
});

test('with two a side, whichever is further from the ball keeps goal', () => {
  expect(drillsOf(ordersFor(2, { ball: [-3, -5] }))).toEqual(['keep', 'shoot']);
});

test('the keeper comes out only near its goal', () => {
  const away = { 0: [12, 10], 1: [-12, 10] };
  expect(ordersFor(3, { ball: [0, -11], places: away })[2].drill).toBe('shoot');
  expect(ordersFor(3, { ball: [0, -6], places: away })[2].drill).toBe('keep');
});

test('a ball that comes fast is stopped first', () => {
  expect(ordersFor(1, { ball: [0, 4], drift: [0, -7] })[0].drill).toBe('receive');
});

test('it passes to a team-mate ahead, unless an opponent is in the way', () => {
  const places = { 0: [8, -1], 2: [0, -11] };
  expect(ordersFor(5, { ball: [0, -10], places })[2]).toMatchObject({ drill: 'pass', to: 0 });
  const blocked = { ...places, 1: [-8, -15], 5: [4, -5.5] };
  expect(ordersFor(5, { ball: [0, -10], places: blocked })[2].drill).toBe('shoot');
});

test('the formation moves with the ball', () => {
  const depthAt = (z) => {
    const places = ordersFor(11, { ball: [0, z] }).filter(({ drill }) => drill === 'follow');
    return places.reduce((sum, { target }) => sum + target[1], 0) / places.length;
  };
  expect(depthAt(15) - depthAt(-15)).toBeGreaterThan(10);
});
