import { FIRE_CONTROL, KART_CONTROLS, kartBodies } from '../../../core/bodies/kart-shapes.js';
import { missileBodies } from '../../../core/bodies/missiles.js';
import { GIFT_BOX, HEALTH_KIT } from '../../../core/bodies/pickups.js';
import type { Scene, SceneBody, Shape } from '../../../core/scene.js';
import { square, stands, TEAM_COLOURS } from '../../../core/scenery.js';
import { BALLS, type BattleOptions } from './options.js';
import { HALF_SIDE } from './yard.js';

/** Pale, so that karts and pickups stand out in a small image. */
const [FLOOR, WALL] = ['#d9d4c7', '#c3cad6'];
const WALL_HEIGHT = 2.5;
const OUTLINE = square(HALF_SIDE);

const FIXTURES: readonly Shape[] = [
  { type: 'floor', outline: OUTLINE, colour: FLOOR },
  { type: 'wall', path: [...OUTLINE, OUTLINE[0]], height: WALL_HEIGHT, colour: WALL, finish: 'glow' },
  ...stands(HALF_SIDE + 1.6, HALF_SIDE + 1.6, 3, 3),
];

/** A kart's first four controls are these, in this order. */
const MOVES = ['forward', 'back', 'left', 'right'];
const CONTROLS = [...MOVES.map((field, index) => ({ ...KART_CONTROLS[index], field, value: 1 })), FIRE_CONTROL];

export function battleScene({ teams, players, kits, boxes }: BattleOptions): Scene {
  const karts = kartBodies(teams, players);
  const pickups = [...Array<SceneBody>(kits).fill(HEALTH_KIT), ...Array<SceneBody>(boxes).fill(GIFT_BOX)];
  return {
    sky: '#0b1220',
    fixtures: FIXTURES,
    bodies: [...karts, ...pickups, ...missileBodies(karts.length, BALLS)],
    teamColours: TEAM_COLOURS.slice(0, 2),
    camera: { area: [2 * HALF_SIDE, 2 * HALF_SIDE], focus: 0, distance: 22 },
    controls: CONTROLS,
  };
}
