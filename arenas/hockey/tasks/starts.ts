import { NITRO_TANK, type Kart } from '../../../core/bodies/kart.js';
import { attackSign, distanceToBoards, PUCK, RINK } from '../rules/rink.js';
import type { HockeySimulation } from '../rules/simulation.js';
import type { Random } from '../../../core/math/index.js';
import type { Start } from '../../../training/tasks/task.js';

type HockeyStart = Start<HockeySimulation>;

/** Metres kept free around whatever is placed. */
const ROOM = 2 * PUCK.radius;
const TOP_START_SPEED = 15;
const SHOT = { fromGoal: [5, 45], runUp: [4, 15], widestAngle: 0.7 } as const;

/** The arena's own face-off. */
export const faceOff: HockeyStart = () => {};

/** A face-off later in a match, when any amount of nitro may be left. */
export const restart: HockeyStart = ({ karts }, random) => {
  for (const { state } of karts) state.nitro = Math.max(0, random.between(-NITRO_TANK / 2, NITRO_TANK));
};

/** The puck and every kart anywhere, moving any way. */
export const anywhere: HockeyStart = (game, random, team) => {
  restart(game, random, team);
  const drift = (): number => random.next() * random.between(-TOP_START_SPEED, TOP_START_SPEED);
  game.placePuck(...freeSpot(game, random), drift(), drift());
  for (const kart of game.karts) {
    kart.place(...freeSpot(game, random), random.between(-Math.PI, Math.PI), random.between(0, TOP_START_SPEED));
  }
};

/** The puck at rest before the opponents' goal, and the team's karts behind it and facing it. */
export const shot: HockeyStart = (game, random, team) => {
  const fromGoal = random.between(...SHOT.fromGoal);
  const x = random.between(-1, 1) * Math.min(fromGoal, RINK.halfWidth / 2);
  const z = attackSign(team) * (RINK.halfLength - fromGoal);
  if (!isFree(game, x, z)) return shot(game, random, team);
  game.placePuck(x, z);
  const toGoal = Math.atan2(-x, attackSign(team) * fromGoal);
  for (const kart of game.karts.filter((_, player) => game.teamOf(player) === team)) lineUp(game, kart, toGoal, random);
};

/** As `shot`, but for the opponents. */
export const defence: HockeyStart = (game, random, team) => shot(game, random, 1 - team);

function lineUp(game: HockeySimulation, kart: Kart, toGoal: number, random: Random): void {
  for (;;) {
    const heading = toGoal + random.between(-SHOT.widestAngle, SHOT.widestAngle);
    const runUp = random.between(...SHOT.runUp);
    const x = game.puck.x - runUp * Math.sin(heading);
    const z = game.puck.z - runUp * Math.cos(heading);
    if (isFree(game, x, z)) return kart.place(x, z, heading, random.between(0, TOP_START_SPEED));
  }
}

function freeSpot(game: HockeySimulation, random: Random): [x: number, z: number] {
  for (;;) {
    const x = random.between(-RINK.halfWidth, RINK.halfWidth);
    const z = random.between(-RINK.halfLength, RINK.halfLength);
    if (isFree(game, x, z)) return [x, z];
  }
}

const isFree = ({ karts, puck }: HockeySimulation, x: number, z: number): boolean =>
  distanceToBoards(x, z) > ROOM / 2 &&
  Math.hypot(x - puck.x, z - puck.z) > ROOM &&
  karts.every((kart) => kart.distanceTo(x, z) > ROOM / 2);
