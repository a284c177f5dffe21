// The action of the level `drill`. The manifest imports this file, so it imports no physics.
import type { Options } from '../../../core/arena.js';
import { layOut, offsetsOf, PAIR, type ActionField } from '../../../core/layout.js';
import { BASIC_DRILLS, DRILLS, type DrillName } from '../rules/drill-names.js';

/** In metres. No pitch reaches further. */
const FURTHEST = 60;

/** A network gives new orders once in so many steps. */
export const STEPS_PER_ORDER = 6;

const unlessOneOf = (...needing: DrillName[]): Pick<ActionField, 'neededUnless'> => ({
  neededUnless: { drill: DRILLS.filter((name) => !needing.includes(name)) },
});

export function orderFields({ width, length, players }: Options): ActionField[] {
  const max = [Number(width) / 2, Number(length) / 2];
  const useful = { min: max.map((metres) => -metres), max };
  const place = { unit: 'm', ...PAIR, min: -FURTHEST, max: FURTHEST, useful };
  const side = Array.from({ length: Math.max(...([players].flat() as number[])) }, (_, index) => String(index));
  const choice = (choices: readonly string[]) => ({ min: 0, max: choices.length - 1, discrete: true, choices });
  return [
    { name: 'drill', about: 'What to do', ...choice(DRILLS), formerly: choice(BASIC_DRILLS) },
    {
      name: 'target',
      about: "Where the player or the ball should go, in the team's frame",
      ...place,
      ...unlessOneOf('follow', 'dribble', 'kick'),
    },
    {
      name: 'face',
      about: 'A place to face under `follow`. With [0, 0] it faces its way.',
      ...place,
      formerly: 'absent',
    },
    {
      name: 'to',
      about: "The team-mate to `pass` to, by its index in the side. The player's own means the nearest.",
      ...choice(side),
      ...unlessOneOf('pass'),
      formerly: 'absent',
    },
  ];
}

const ANY_ORDER = orderFields({ width: 0, length: 0, players: 1 });
export const ORDER_AT = offsetsOf(ANY_ORDER) as Record<'drill' | 'target' | 'face' | 'to', number>;
export const ORDER_SIZE = layOut(ANY_ORDER).size;
