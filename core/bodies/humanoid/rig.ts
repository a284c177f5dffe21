// The skeleton as the physics engine sees it. Trained builds depend on every figure here, so a change needs a new
// version of each arena that uses the body.
import { Quat, Vec3 } from '../../math/index.js';
import type { RapierBuild } from '../../physics/rapier-build.js';
import type { BodySpec, Capsule, JointSpec, SolverSettings, Surface } from '../../physics/spatial-parts.js';
import { BODIES, capsulesOf, type Body, type Joint } from './skeleton.js';

export const CONTROL_SECONDS = 1 / 30;
/** The control steps that it takes to cover a time. */
export const stepsIn = (seconds: number): number => Math.ceil(seconds / CONTROL_SECONDS - 1e-6);
export const PHYSICS_STEPS = 2;
/**
 * The cheapest settings at which the body balances. Of 16 linear ankle controllers, 13 keep it standing for 8 s with 6
 * iterations, 5 with 4, and none with 3. A substep costs several iterations, because it rebuilds every constraint.
 */
export const SOLVER: SolverSettings = { stepSeconds: CONTROL_SECONDS / PHYSICS_STEPS, substeps: 2, iterations: 6 };

/** Makes up for the give that few substeps leave in every joint, so that the body can balance. Torque limits are unchanged. */
const STIFFENING = 2;
/** In seconds. Most joints have this much; the neck and collarbones have far more, which the solver handles badly. */
const MOST_DAMPING_PER_STIFFNESS = 0.05;
/** The solver converges slowly on a light body with a strong motor, so each gains inertia to suit its motor. */
const BASE_INERTIA = 0.003;
const INERTIA_PER_DAMPING = 0.003;

/** Collision groups. The eleven bits above them tell humanoids apart. */
export const GROUP = { scenery: 1, ball: 2, leftLeg: 4, rightLeg: 8, ground: 16, everything: 0xffff } as const;
export const SCENERY = { friction: 1, restitution: 0, belongsTo: GROUP.scenery, hits: GROUP.everything };
export const GROUND = { ...SCENERY, belongsTo: GROUP.ground };
const HUMANOID_BITS = Array.from({ length: 11 }, (_, bit) => 32 << bit);
/** Two bits each. No pair holds another, so each humanoid hits all the others. */
const HUMANOID_GROUPS = HUMANOID_BITS.flatMap((one, index) =>
  HUMANOID_BITS.slice(0, index).map((other) => one | other),
);
const LEGS = GROUP.leftLeg | GROUP.rightLeg;

export interface Hinge extends Joint {
  /** The angle at which the joint's two frames line up. */
  readonly centre: number;
}

/** A body that moves against its parent, and the joint that all of its hinges make together. */
export interface Link extends JointSpec {
  readonly body: number;
  readonly parent: number;
  readonly hinges: readonly Hinge[];
}

/** A body that is simulated as a rigid part of its carrier, at this place in the carrier's frame. */
export interface Weld {
  readonly body: number;
  readonly carrier: number;
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** One way to simulate the skeleton. */
export interface Rig {
  readonly rapier: RapierBuild;
  readonly solver: SolverSettings;
  /** One for each body. That of a carrier covers the bodies that are welded to it. */
  readonly specs: readonly BodySpec[];
  readonly links: readonly Link[];
  readonly welds: readonly Weld[];
  /** Whether a hinge has its hard stops only while it is near them. */
  readonly stopsOnDemand: boolean;
  /** Whether the ground is tested against the trunk and arms only while they are low. Each test takes time, even a vain one. */
  readonly groundOnDemand?: boolean;
  /** Whether a control step's physics steps are taken as one while only feet can touch anything. It needs the above. */
  readonly joinsSteps?: boolean;
}

const isHipBone = ({ parent, joints }: Body): boolean => parent >= 0 && joints.length === 0;
const dampingOf = ({ damping, stiffness }: Joint): number => Math.min(damping, stiffness * MOST_DAMPING_PER_STIFFNESS);

/**
 * A motor's measure fails half a turn from where the frames line up, so they line up mid-range. An ankle's do so at
 * zero, where it works, because the engine's two-axis joint rolls a little when it is off centre on both axes.
 */
const centreOf = ({ name, min, max }: Joint): number => (name.includes('foot') ? 0 : (min + max) / 2);

function linkOf({ parent, position, rotation, anchor, joints }: Body, body: number): Link {
  const hinges = joints.map((joint) => ({
    ...joint,
    stiffness: STIFFENING * joint.stiffness,
    damping: dampingOf(joint),
    centre: centreOf(joint),
  }));
  const [first, last] = [hinges[0], hinges[hinges.length - 1]];
  const rest = new Quat(...rotation).normalise();
  // The middle hinge of three has a range centred on zero, so only the outer two need a frame.
  return {
    body,
    parent: isHipBone(BODIES[parent]) ? BODIES[parent].parent : parent,
    hinges,
    parentAnchor: new Vec3(...anchor).rotate(rest).add(new Vec3(...position)),
    parentFrame: rest.turn(first.axis, first.centre),
    childAnchor: new Vec3(...anchor),
    childFrame: first === last ? new Quat() : new Quat().turn(last.axis, -last.centre),
    axes: hinges,
  };
}

/** The hip bones, which share the root's frame and are simulated as part of it. */
export const HIP_BONES: readonly number[] = BODIES.flatMap((body, index) => (isHipBone(body) ? index : []));

/** Fewer colliders than shapes: 23, against 45. */
function collidersOf(body: Body): Capsule[] {
  const { name } = body;
  const all = capsulesOf(body);
  if (/neck|wrist|fingers|thumb/.test(name)) return [];
  // The upper thighs are only 3 cm apart, and would rub.
  if (name.includes('femur')) return all.slice(1);
  if (name.includes('toes')) return [{ ...all[0], reach: all[1].centre.subtract(all[0].centre) }];
  return all;
}

function specOf(body: Body, index: number): BodySpec {
  const added = BASE_INERTIA + INERTIA_PER_DAMPING * Math.max(0, ...body.joints.map(dampingOf));
  const welded = HIP_BONES.filter((other) => BODIES[other].parent === index);
  return {
    mass: welded.reduce((mass, other) => mass + BODIES[other].mass, body.mass),
    centreOfMass: new Vec3(...body.centreOfMass),
    inertia: new Vec3(...body.inertia).add(new Vec3(added, added, added)),
    inertiaRotation: new Quat(...body.inertiaRotation).normalise(),
    capsules: collidersOf(body),
  };
}

/** Every joint of the skeleton moves. */
export const SKELETON: Pick<Rig, 'specs' | 'links' | 'welds'> = {
  specs: BODIES.map(specOf),
  links: BODIES.flatMap((body, index) => (body.joints.length > 0 ? linkOf(body, index) : [])),
  welds: [],
};

/** A humanoid hits everything but itself, except that each of its legs hits the other. Upright, only they hit the ground. */
export function surfaceOf(body: number, humanoid: number, isUpright = false): Surface {
  const side = /^([lr])(femur|tibia|foot|toes)/.exec(BODIES[body].name)?.[1];
  const leg = side === undefined ? 0 : side === 'l' ? GROUP.leftLeg : GROUP.rightLeg;
  const own = HUMANOID_GROUPS[humanoid];
  const spared = isUpright && !leg ? GROUP.ground : 0;
  const hits = (GROUP.everything & ~own & ~LEGS & ~spared) | (leg && LEGS & ~leg);
  return { friction: 1, restitution: 0, belongsTo: own | leg, hits };
}
