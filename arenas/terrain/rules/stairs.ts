import { STANDING_HEIGHT, SURFACES } from './spider/anatomy.js';
import type { Spider } from './spider/spider.js';
import { clamp, Vec3, type Random } from '../../../core/math/index.js';
import type { SpatialWorld } from '../../../core/physics/spatial-world.js';
import type { GroundPoint, Shape } from '../../../core/scene.js';
import { type Ground } from './ground.js';
import { SIDE } from './surface.js';

/** The first riser stands at z = 0, and the tenth tread is a landing that runs to the edge. */
export const FLIGHT = { steps: 10, rise: STANDING_HEIGHT / 5, tread: 0.4 };
const START = { aside: 6, nearest: 1, furthest: 2 };
const COLOURS = ['#b9b2a4', '#d6d0c2'];

/** The floor and then each step, as a solid that reaches below the floor. */
const BLOCKS = Array.from({ length: FLIGHT.steps + 1 }, (_, step) => {
  const front = step === 0 ? -SIDE / 2 : (step - 1) * FLIGHT.tread;
  const back = step === FLIGHT.steps ? SIDE / 2 : step * FLIGHT.tread;
  const [top, bottom] = [step * FLIGHT.rise, -1];
  return {
    position: [0, (top + bottom) / 2, (front + back) / 2],
    size: [SIDE, top - bottom, back - front],
  } as const;
});

const stepAt = (z: number): number => clamp(Math.floor(z / FLIGHT.tread) + 1, 0, FLIGHT.steps);

/** The step that its hindmost foot is over. */
export function stepsClimbedBy({ feet }: Spider): number {
  let lowest: number = FLIGHT.steps;
  for (const foot of feet) lowest = Math.min(lowest, stepAt(foot.z));
  return lowest;
}

/** A flight as wide as the ground, with upright risers. */
export const stairs: Ground = {
  heightAt: (_, z) => stepAt(z) * FLIGHT.rise,
  addTo(world: SpatialWorld): void {
    for (const { position, size } of BLOCKS) world.addBlock(new Vec3(...position), new Vec3(...size), SURFACES.ground);
  },
  shapes: (): Shape[] => BLOCKS.map((block, step) => ({ type: 'box', ...block, colour: COLOURS[step % 2] })),
  drawStart: (random: Random): GroundPoint => [
    random.between(-START.aside, START.aside),
    -random.between(START.nearest, START.furthest),
  ],
  drawDirection: (_from, _random, into) => into.set(0, 0, 1),
  isClimbedBy: (spider) => stepsClimbedBy(spider) === FLIGHT.steps,
};
