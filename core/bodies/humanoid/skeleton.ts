// The humanoid's bodies and joints. At rest it stands along +y and faces +z, with its left side towards +x.
import { Vec3, type Axis } from '../../math/index.js';
import type { Capsule } from '../../physics/spatial-parts.js';
import type { Vector3 } from '../../scene.js';
import { FIGURES, type BodyFigures } from './figures.js';

export interface Joint {
  readonly name: string;
  /** Its place among a pose's angles. */
  readonly index: number;
  /** The body that it moves. */
  readonly body: number;
  readonly axis: Axis;
  readonly min: number;
  readonly max: number;
  readonly maxTorque: number;
  readonly stiffness: number;
  readonly damping: number;
}

export interface Body extends Omit<BodyFigures, 'parent' | 'anchor' | 'joints'> {
  /** Always an earlier body, and -1 for the root. */
  readonly parent: number;
  readonly anchor: Vector3;
  /** Hinges about its own axes, which apply in this order. */
  readonly joints: readonly Joint[];
}

const AXES = { x: 0, y: 1, z: 2 } as const;

/** The humanoid's hinges, in the order of its action. */
export const JOINTS: readonly Joint[] = FIGURES.flatMap(({ name, joints }, body) =>
  joints.map(([axis, min, max, maxTorque, stiffness, damping]) => {
    return { name: `${name}r${axis}`, body, axis: AXES[axis], min, max, maxTorque, stiffness, damping };
  }),
).map((joint, index) => ({ ...joint, index }));

/** The humanoid's rigid bodies. */
export const BODIES: readonly Body[] = FIGURES.map((figures, index) => ({
  ...figures,
  parent: FIGURES.findIndex(({ name }) => name === figures.parent),
  anchor: figures.anchor ?? [0, 0, 0],
  joints: JOINTS.filter(({ body }) => body === index),
}));

export const capsulesOf = ({ capsules }: Body): Capsule[] =>
  capsules.map(([radius, centre, reach]) => ({ radius, centre: new Vec3(...centre), reach: new Vec3(...reach) }));

function indexIn(parts: readonly { name: string }[], name: string): number {
  const index = parts.findIndex((part) => part.name === name);
  if (index < 0) throw new Error(`The humanoid has no "${name}".`);
  return index;
}

/** A body's index in `BODIES`, by its name. */
export const bodyIndex = (name: string): number => indexIn(BODIES, name);
/** A joint's index in `JOINTS`, by its name. */
export const jointIndex = (name: string): number => indexIn(JOINTS, name);

/** A pose is a flat array: the root's position, its quaternion x, y, z, w, and then every joint's angle. */
export const POSE = { position: 0, rotation: 3, angles: 7, size: 7 + JOINTS.length } as const;
