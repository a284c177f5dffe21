import type { SceneBody, Shape } from '../../scene.js';
import { capsuleShape } from '../../scenery.js';
import { BODIES, capsulesOf } from './skeleton.js';

/** Colours, as `#rrggbb`. */
export interface Kit {
  readonly shirt: string;
  readonly shorts: string;
  readonly socks: string;
  readonly boots: string;
  readonly skin: string;
}

const HAIR = '#2b2118';

/** Hair and eyes show which way a player looks. */
const FACE: readonly Shape[] = [
  { type: 'sphere', radius: 0.097, position: [0, 0.082, 0.014], colour: HAIR },
  { type: 'sphere', radius: 0.011, position: [0.034, 0.055, 0.108], colour: HAIR },
  { type: 'sphere', radius: 0.011, position: [-0.034, 0.055, 0.108], colour: HAIR },
];

function garmentOf(name: string, capsule: number): keyof Kit {
  if (/root|hipjoint/.test(name) || (/femur/.test(name) && capsule === 0)) return 'shorts';
  if (/back|thorax|clavicle|humerus/.test(name)) return 'shirt';
  if (/tibia/.test(name)) return 'socks';
  return /foot|toes/.test(name) ? 'boots' : 'skin';
}

/** One humanoid's bodies, in the order of its frames. With `player`, its root stands for that player. */
export function humanoidBodies(name: string, kit: Kit, player?: number): SceneBody[] {
  return BODIES.map((body, index) => ({
    name: `${name} ${body.name}`,
    shapes: [
      ...capsulesOf(body).map((capsule, nth) => capsuleShape(capsule, kit[garmentOf(body.name, nth)])),
      ...(body.name === 'head' ? FACE : []),
    ],
    ...(index === 0 && player !== undefined && { player }),
  }));
}
