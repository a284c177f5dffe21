// Two frames. The team's: the rink turned so that the team attacks +z. The kart's: +z ahead, +x where positive steer leads.
import { layOut, offsetsOf, PAIR, type Field } from '../../../core/layout.js';
import type { Kart } from '../../../core/bodies/kart.js';
import { MOTION_LEGEND, putSeenBy, putSighting, sighting } from '../../../core/bodies/kart-senses.js';
import { ITEMS, type Ice, type Items } from './items.js';
import { MOST_PLAYERS, type HockeyOptions } from './options.js';
import { attackSign, GIFT_BOXES, NITRO_CAN, RINK } from './rink.js';

interface Observed extends Ice {
  readonly items?: Items;
  readonly score: readonly number[];
  readonly secondsLeft: number;
  teamOf(player: number): number;
}

const OWN_FIELDS = [
  { name: 'position', about: "The kart, in the team's frame", unit: 'm', ...PAIR },
  { name: 'heading', about: "The way it faces, as a unit vector in the team's frame", ...PAIR },
  { name: 'velocity', about: "Its velocity, in the kart's frame", unit: 'm/s', ...PAIR },
  { name: 'spin', about: 'Its rate of turn, positive as for steer', unit: 'rad/s' },
  { name: 'wheel', about: 'Where the steering is now, -1 to 1; it lags behind steer' },
  { name: 'nitro', about: 'Nitro left', unit: 's' },
  { name: 'skid', about: 'How long the present skid has lasted, signed as for steer', unit: 's' },
  { name: 'boost', about: 'What is left of the boost from a skid', unit: 's' },
  { name: 'rescue', about: 'What is left of a rescue', unit: 's' },
  { name: 'puck', about: "The puck, in the kart's frame", unit: 'm', ...PAIR },
  { name: 'puckVelocity', about: "The puck's velocity over the ice, in the kart's frame", unit: 'm/s', ...PAIR },
  { name: 'puckPosition', about: "The puck, in the team's frame", unit: 'm', ...PAIR },
  { name: 'puckDrift', about: "The puck's velocity, in the team's frame", unit: 'm/s', ...PAIR },
  { name: 'goal', about: "The middle of the goal to attack, in the kart's frame", unit: 'm', ...PAIR },
  { name: 'ownGoal', about: "The middle of the goal to defend, in the kart's frame", unit: 'm', ...PAIR },
  { name: 'nitroCan', about: "The nitro can, in the kart's frame", unit: 'm', ...PAIR },
  { name: 'score', about: 'Goals so far', shape: [2], labels: ['own', 'opponents'] },
  { name: 'secondsLeft', about: 'Time until the end of the match', unit: 's' },
] as const satisfies readonly Field[];

/** With the option `items`, these come last. */
const ITEM_FIELDS = [
  { name: 'item', about: '1 for what the kart holds', shape: [ITEMS.length], labels: ITEMS },
  { name: 'stun', about: 'How long a hit still stops it', unit: 's' },
  {
    name: 'giftBoxes',
    about: "A row for each box, in the kart's frame: the team's own, the opponents', the side's",
    unit: 'm, s',
    shape: [GIFT_BOXES.length, 3],
    labels: ['x', 'z', 'away'],
    legend: { x: MOTION_LEGEND.x, z: MOTION_LEGEND.z, away: 'The time until it is back, or 0 while it is there' },
  },
  sighting('missile', "The opponents' nearest missile"),
] as const satisfies readonly Field[];

const OF_ITEMS = offsetsOf(ITEM_FIELDS);

const OTHER_KART_LEGEND = {
  ...MOTION_LEGEND,
  headingX: 'The way it faces, as a unit vector: to the left',
  headingZ: 'The same, ahead',
};
const OTHER_KART = Object.keys(OTHER_KART_LEGEND);

/** Offsets of the fields that do not depend on the number of players. */
export const OBSERVED = offsetsOf(OWN_FIELDS);
const OTHERS_OFFSET = layOut(OWN_FIELDS).size;

export function observationFields({ players, items }: HockeyOptions): Field[] {
  const karts = (name: string, fewer: number): Field => ({
    name,
    about: "A row for each, in player order, in the kart's frame",
    unit: 'm, m/s',
    shape: [players - fewer, OTHER_KART.length],
    mostRows: MOST_PLAYERS - fewer,
    labels: OTHER_KART,
    legend: OTHER_KART_LEGEND,
  });
  return [...OWN_FIELDS, karts('teammates', 1), karts('opponents', 0), ...(items ? ITEM_FIELDS : [])];
}

export function observe(game: Observed, player: number, into: Float32Array, at: number): void {
  const { karts, puck, score } = game;
  const kart = karts[player];
  const { body, state } = kart;
  const team = game.teamOf(player);
  const sign = attackSign(team);
  const goalZ = sign * RINK.halfLength;

  put(into, at + OBSERVED.position, sign * body.x, sign * body.z);
  put(into, at + OBSERVED.heading, sign * state.forwardX, sign * state.forwardZ);
  putSeenBy(kart, into, at + OBSERVED.velocity, body.vx, body.vz);
  into[at + OBSERVED.spin] = body.spin;
  into[at + OBSERVED.wheel] = state.wheel;
  into[at + OBSERVED.nitro] = state.nitro;
  into[at + OBSERVED.skid] = state.skid;
  into[at + OBSERVED.boost] = state.boost;
  into[at + OBSERVED.rescue] = game.rescueLeft(player);
  putSeenBy(kart, into, at + OBSERVED.puck, puck.x - body.x, puck.z - body.z);
  putSeenBy(kart, into, at + OBSERVED.puckVelocity, puck.vx, puck.vz);
  put(into, at + OBSERVED.puckPosition, sign * puck.x, sign * puck.z);
  put(into, at + OBSERVED.puckDrift, sign * puck.vx, sign * puck.vz);
  putSeenBy(kart, into, at + OBSERVED.goal, -body.x, goalZ - body.z);
  putSeenBy(kart, into, at + OBSERVED.ownGoal, -body.x, -goalZ - body.z);
  putSeenBy(kart, into, at + OBSERVED.nitroCan, NITRO_CAN.x - body.x, NITRO_CAN.z - body.z);
  put(into, at + OBSERVED.score, score[team], score[1 - team]);
  into[at + OBSERVED.secondsLeft] = game.secondsLeft;

  const firstOfTeam = (team * karts.length) / 2;
  let next = at + OTHERS_OFFSET;
  for (let turn = 0; turn < karts.length; turn++) {
    const other = karts[(firstOfTeam + turn) % karts.length];
    if (other === kart) continue;
    putSeenBy(kart, into, next, other.body.x - body.x, other.body.z - body.z);
    putSeenBy(kart, into, next + 2, other.body.vx, other.body.vz);
    putSeenBy(kart, into, next + 4, other.state.forwardX, other.state.forwardZ);
    next += OTHER_KART.length;
  }
  if (game.items) observeItems(game.items, kart, player, team, into, next);
}

function observeItems(items: Items, kart: Kart, player: number, team: number, into: Float32Array, start: number): void {
  for (let item = 0; item < ITEMS.length; item++)
    into[start + OF_ITEMS.item + item] = Number(items.held[player] === item);
  into[start + OF_ITEMS.stun] = items.stuns[player];
  for (let row = 0, at = start + OF_ITEMS.giftBoxes; row < GIFT_BOXES.length; row++, at += 3) {
    // The first two boxes are in the halves of teams 0 and 1.
    const { x, z, away } = items.boxes.all[row < 2 ? row ^ team : row];
    putSeenBy(kart, into, at, x - kart.body.x, z - kart.body.z);
    into[at + 2] = away;
  }
  putSighting(kart, into, start + OF_ITEMS.missile, items.missiles.threatTo(player));
}

function put(into: Float32Array, at: number, first: number, second: number): void {
  into[at] = first;
  into[at + 1] = second;
}
