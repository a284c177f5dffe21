// The spider's figures. Trained builds depend on every one, so a change needs a new version of the arena.
import { Quat, Vec3 } from '../../../../core/math/index.js';
import type { BodySpec, Capsule, JointSpec, SolverSettings, Surface } from '../../../../core/physics/spatial-parts.js';

export const CONTROL_SECONDS = 0.05;
export const PHYSICS_STEPS = 2;
/** A foot can cover more than its own width in a step, so contacts are looked for well ahead. */
export const SOLVER: SolverSettings = {
  stepSeconds: CONTROL_SECONDS / PHYSICS_STEPS,
  substeps: 1,
  iterations: 6,
  lookAhead: 0.1,
};

export const LEGS = ['frontLeft', 'hindLeft', 'hindRight', 'frontRight'] as const;
/** A leg's own frame has +z pointing away from the torso. */
export const MOUNTS = LEGS.map((_, leg) => new Quat().turn(1, ((2 * leg + 1) * Math.PI) / 4));

/** Of each leg in turn: `swing` turns its hip about the torso's y, and `press` turns the leg down about the hip's x. */
export const JOINTS = LEGS.flatMap((leg) => [`${leg}Swing`, `${leg}Press`]);
/** In radians, either way. Neighbouring legs cannot meet within it. */
export const JOINT_RANGE = 0.6;
export const MOTOR = { stiffness: 160, damping: 5, maxTorque: 25 };

const TORSO_RADIUS = 0.16;
export const LEG_RADIUS = 0.04;
const ORIGIN = new Vec3();
const HIP_END = new Vec3(0, 0, 0.1);
/** A leg is one rigid arch from the end of its hip. */
const KNEE = new Vec3(0, 0.12, 0.2);
export const FOOT = new Vec3(0, -0.3, 0.32);

/** With every joint at 0: the height of the torso's centre, that of its top, and the gap between neighbouring feet. */
export const TORSO_HEIGHT = LEG_RADIUS - FOOT.y;
export const STANDING_HEIGHT = TORSO_HEIGHT + TORSO_RADIUS;
export const LEG_SPAN = Math.SQRT2 * (TORSO_RADIUS + HIP_END.z + FOOT.z);

function limb(from: Vec3, to: Vec3, radius = LEG_RADIUS): Capsule {
  const reach = new Vec3().copy(to).subtract(from).scale(0.5);
  return { radius, centre: new Vec3().copy(from).add(reach), reach };
}

export const ball = (radius: number, centre = ORIGIN): Capsule => limb(centre, centre, radius);

export const SHAPES = {
  torso: [ball(TORSO_RADIUS)],
  hip: [limb(ORIGIN, HIP_END)],
  leg: [limb(ORIGIN, KNEE), limb(KNEE, FOOT)],
};

export const solid = (mass: number, inertia: number, capsules: Capsule[], centreOfMass = ORIGIN): BodySpec => ({
  mass,
  centreOfMass,
  inertia: new Vec3(inertia, inertia, inertia),
  inertiaRotation: new Quat(),
  capsules,
});

/**
 * Only the torso and the shins collide, since nothing else can reach the ground while it is upright. The parts have more
 * inertia than their shapes would, as geared motors do, which lets the solver converge sooner.
 */
export const PARTS = {
  torso: solid(4, 0.2, SHAPES.torso),
  hip: solid(0.6, 0.1, []),
  leg: solid(0.6, 0.08, [SHAPES.leg[1]], new Vec3(0, 0, 0.2)),
};

/** The torso, and then the hip and the leg of each of `LEGS`. Joint i joins body i + 1 to its parent. */
export const BODIES = ['torso' as const, ...LEGS.flatMap(() => ['hip', 'leg'] as const)];

export interface SpiderHinge extends JointSpec {
  readonly parent: number;
}

const hinge = (parent: number, axis: 0 | 1, parentAnchor: Vec3, parentFrame: Quat): SpiderHinge => ({
  parent,
  parentAnchor,
  parentFrame,
  childAnchor: ORIGIN,
  childFrame: new Quat(),
  axes: [{ axis, maxTorque: MOTOR.maxTorque }],
});

export const HINGES = MOUNTS.flatMap((mount, leg) => [
  hinge(0, 1, new Vec3(0, 0, TORSO_RADIUS).rotate(mount), mount),
  hinge(2 * leg + 1, 0, HIP_END, new Quat()),
]);

const GROUP = { spider: 1, ground: 2, ball: 4, all: 7 };
const surface = (own: number, restitution = 0): Surface => ({
  friction: 1,
  restitution,
  belongsTo: own,
  hits: GROUP.all ^ own,
});
/** Each kind hits the other two. */
export const SURFACES = {
  spider: surface(GROUP.spider),
  ground: surface(GROUP.ground),
  ball: surface(GROUP.ball, 0.4),
};
