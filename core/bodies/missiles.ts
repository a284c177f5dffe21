// What karts throw and drop, after SuperTuxKart. Missiles are points with a radius, and no part of the physics world.
import { approach, clamp, length2 } from '../math/index.js';
import type { Walls } from '../physics/planar-world.js';
import { POSE_SIZE, type SceneBody, type Shape } from '../scene.js';
import { placeOrSink } from '../scenery.js';
import type { Kart } from './kart.js';

/** `speed` adds to the kart's own. `start` is in metres ahead of it, and `homing` in rad/s. */
export const MISSILES = {
  bubblegum: { radius: 0.7, speed: 0, start: -1.6, seconds: 30, homing: 0, bounces: false },
  cake: { radius: 0.4, speed: 30, start: 1, seconds: 1.5, homing: 2, bounces: false },
  bowling: { radius: 0.5, speed: 25, start: 1, seconds: 3, homing: 0, bounces: true },
} as const;

export type MissileKind = keyof typeof MISSILES;

const SHAPES: Record<MissileKind, Shape> = {
  bubblegum: { type: 'cylinder', radius: 0.7, length: 0.2, position: [0, 0.1, 0], colour: '#ff6fb5', finish: 'gloss' },
  cake: { type: 'cylinder', radius: 0.4, length: 0.4, position: [0, 0.6, 0], colour: '#c9792f' },
  bowling: { type: 'sphere', radius: 0.5, position: [0, 0.5, 0], colour: '#3b2a8c', finish: 'gloss' },
};

/** A missile moves in steps this long at most, so that it cannot pass through a kart. */
const LONGEST_STEP = 1 / 90;
/** In m/s. A spent missile returns to its kart under the floor, since the spectator pauses at a jump. */
const RETURN_SPEED = 50;
/** In metres: how far apart the walls' clearance is sampled to find which way they face. */
const PROBE = 0.01;

export interface Missile {
  readonly kind: MissileKind;
  readonly owner: number;
  x: number;
  z: number;
  vx: number;
  vz: number;
  /** It is in play while this is above 0. */
  secondsLeft: number;
}

interface FiringRange {
  readonly karts: readonly Kart[];
  readonly walls: Walls;
  teamOf(player: number): number;
  /** The missile is spent. It passes through its own team. */
  onHit(missile: Missile, victim: number): void;
}

/** In the order of `Missiles.poses`. Each kart has a missile for each entry of `kinds`. */
export const missileBodies = (karts: number, kinds: readonly MissileKind[]): SceneBody[] =>
  Array.from({ length: karts }, () => kinds.map((name) => ({ name, shapes: [SHAPES[name]] }))).flat();

export class Missiles {
  /** Plain data, and all that a snapshot needs. */
  readonly all: readonly Missile[];

  constructor(
    private readonly range: FiringRange,
    kinds: readonly MissileKind[],
  ) {
    this.all = range.karts.flatMap((_, owner) =>
      kinds.map((kind) => ({ kind, owner, x: 0, z: 0, vx: 0, vz: 0, secondsLeft: 0 })),
    );
  }

  /** If all of the kart's missiles of this kind are in play, it takes back the oldest. */
  launch(kind: MissileKind, owner: number): void {
    const own = this.all.filter((missile) => missile.kind === kind && missile.owner === owner);
    const missile = own.reduce((oldest, other) => (other.secondsLeft < oldest.secondsLeft ? other : oldest));
    const { body, state } = this.range.karts[owner];
    const { speed, start, seconds } = MISSILES[kind];
    const launched = speed && speed + Math.max(0, body.vx * state.forwardX + body.vz * state.forwardZ);
    missile.x = body.x + start * state.forwardX;
    missile.z = body.z + start * state.forwardZ;
    missile.vx = launched * state.forwardX;
    missile.vz = launched * state.forwardZ;
    missile.secondsLeft = seconds;
  }

  move(seconds: number): void {
    const steps = Math.ceil(seconds / LONGEST_STEP);
    for (const missile of this.all) {
      for (let step = 0; step < steps && missile.secondsLeft > 0; step++) this.fly(missile, seconds / steps);
      if (missile.secondsLeft > 0) continue;
      const { body } = this.range.karts[missile.owner];
      missile.x = approach(missile.x, body.x, RETURN_SPEED * seconds);
      missile.z = approach(missile.z, body.z, RETURN_SPEED * seconds);
    }
  }

  /** The nearest one in play that can hit this player. */
  threatTo(player: number): Missile | undefined {
    const { range } = this;
    let [nearest, least] = [-1, Infinity];
    for (let index = 0; index < this.all.length; index++) {
      const { owner, x, z, secondsLeft } = this.all[index];
      if (secondsLeft <= 0 || range.teamOf(owner) === range.teamOf(player)) continue;
      const distance = range.karts[player].distanceTo(x, z);
      if (distance < least) [nearest, least] = [index, distance];
    }
    return this.all[nearest];
  }

  poses(into: Float32Array, at: number): void {
    this.all.forEach(({ x, z, secondsLeft }, index) =>
      placeOrSink(into, at + index * POSE_SIZE, x, z, secondsLeft > 0),
    );
  }

  /** For a hash. */
  numbers(): number[] {
    return this.all.flatMap(({ x, z, vx, vz, secondsLeft }) => [x, z, vx, vz, secondsLeft]);
  }

  private fly(missile: Missile, seconds: number): void {
    const { range } = this;
    const { radius, homing, speed } = MISSILES[missile.kind];
    if (homing > 0) this.home(missile, homing * seconds);
    missile.x += missile.vx * seconds;
    missile.z += missile.vz * seconds;
    missile.secondsLeft -= seconds;
    if (speed > 0 && range.walls.clearance(missile.x, missile.z) < radius) this.meetWall(missile);
    for (let player = 0; player < range.karts.length; player++) {
      if (range.teamOf(player) === range.teamOf(missile.owner)) continue;
      if (range.karts[player].distanceTo(missile.x, missile.z) > radius) continue;
      missile.secondsLeft = 0;
      return range.onHit(missile, player);
    }
  }

  /** Turns by a small angle at most, towards the nearest opponent that is ahead of it. */
  private home(missile: Missile, angle: number): void {
    const { range } = this;
    const { x, z, vx, vz, owner } = missile;
    let [least, turn] = [Infinity, 0];
    for (let player = 0; player < range.karts.length; player++) {
      const [dx, dz] = [range.karts[player].body.x - x, range.karts[player].body.z - z];
      const ahead = dx * vx + dz * vz;
      if (range.teamOf(player) === range.teamOf(owner) || ahead <= 0 || length2(dx, dz) >= least) continue;
      [least, turn] = [length2(dx, dz), clamp((dx * vz - dz * vx) / ahead, -angle, angle)];
    }
    missile.vx = (vx + turn * vz) / length2(1, turn);
    missile.vz = (vz - turn * vx) / length2(1, turn);
  }

  private meetWall(missile: Missile): void {
    const { walls } = this.range;
    const { x, z, vx, vz, kind } = missile;
    const inwardX = walls.clearance(x + PROBE, z) - walls.clearance(x - PROBE, z);
    const inwardZ = walls.clearance(x, z + PROBE) - walls.clearance(x, z - PROBE);
    const leaving = vx * inwardX + vz * inwardZ;
    if (leaving >= 0) return;
    if (!MISSILES[kind].bounces) return void (missile.secondsLeft = 0);
    const push = (2 * leaving) / (inwardX * inwardX + inwardZ * inwardZ);
    missile.vx -= push * inwardX;
    missile.vz -= push * inwardZ;
  }
}
