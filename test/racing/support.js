import { afterEach } from '@jest/globals';
import { seatsFor } from '../../dist/agents/seats.js';
import { pursuit } from '../../dist/arenas/racing/bots/pursuit.js';
import { racing } from '../../dist/arenas/racing/rules/arena.js';
import { OBSERVED } from '../../dist/arenas/racing/rules/observation.js';

const races = [];
afterEach(() => races.splice(0).forEach((race) => race.dispose()));

/** One car on `harbour`, unless the options say otherwise. */
export function newRace(options = {}, seed = 0) {
  races.push(racing.create({ options: racing.options.parse({ teams: 1, players: 1, ...options }), seed }));
  return races.at(-1);
}

/** Waypoints 5 m apart: east along a straight that the start is in the middle of, and then round to the left. */
export function oval({ straight = 2000, radius = 60, halfWidth = 7, height = () => 0 } = {}) {
  const half = straight + Math.PI * radius;
  const count = Math.round(half / 5);
  return Array.from({ length: 2 * count }, (_, index) => {
    const round = ((index * half) / count + straight / 2) % (2 * half);
    const [sign, along] = round < half ? [1, round] : [-1, round - half];
    const angle = Math.max(0, along - straight) / radius;
    const x = sign * (Math.min(along, straight) - straight / 2 + radius * Math.sin(angle));
    return [x, -sign * radius * Math.cos(angle), halfWidth, halfWidth, height(x)].map((value) => +value.toFixed(3) + 0);
  });
}

export const asTrack = (content) => ({ hash: 'test', content });

export const csvOf = (plan) =>
  ['# x_m,y_m,w_tr_right_m,w_tr_left_m', ...plan.map((point) => point.slice(0, 4).join(',')), ''].join('\n');

/** Holds the same pedals and steering, car after car, and calls `each` after every step. */
export function hold(race, actions, steps, each) {
  for (let step = 0; step < steps; step++) {
    race.step(Float32Array.from(actions));
    each?.();
  }
}

const seatOf = (race) => seatsFor(racing, race.setup.options, 0)[0];

/** One car's observation, by field. */
export function seenBy(race, player = 0) {
  const { size, fields } = seatOf(race).observation;
  const seen = new Float32Array(size);
  race.observe(player, seen, 0);
  const valueOf = ({ name, shape, size }) =>
    shape ? [...seen.slice(OBSERVED[name], OBSERVED[name] + size)] : seen[OBSERVED[name]];
  return Object.fromEntries(fields.map((field) => [field.name, valueOf(field)]));
}

/** Lets `pursuit` or another bot drive every car, until the race is over or `until` says so. */
export function driveOn(race, until = () => false, bot = pursuit) {
  const players = race.entries.length;
  const seat = { ...seatOf(race), players };
  const agent = bot(seat);
  const [seen, actions] = [new Float32Array(players * seat.observation.size), new Float32Array(2 * players)];
  while (!race.finished && !until()) {
    for (let player = 0; player < players; player++) race.observe(player, seen, player * seat.observation.size);
    agent.act(seen, actions);
    race.step(actions);
  }
  return race;
}
