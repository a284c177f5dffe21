// What cars can run into, and whose fault it is when they do.
import { atan2 } from '../../../core/math/index.js';
import type { Surroundings } from '../../../core/physics/fenced-world.js';
import { CAR } from './car-model.js';
import type { Car } from './car.js';
import type { Circuit } from './circuit/circuit.js';

/** Bodies this close, in metres, count as touching. It allows for a bounce within the step. */
export const TOUCHING = 0.1;

/** How far a car's body reaches from its centre, along a unit vector. */
function reachAlong({ state }: Car, x: number, z: number): number {
  const lengthways = Math.abs(state.forwardX * x + state.forwardZ * z);
  return CAR.halfLength * lengthways + CAR.halfWidth * Math.abs(state.forwardZ * x - state.forwardX * z);
}

/** Stands a car's fence at the nearer barrier, if it could get there in `seconds`. Returns the room that it has. */
export function fenceIn(car: Car, circuit: Circuit, seconds: number, into: Surroundings): number {
  const { node, x, z, forwardX, forwardZ } = car.section;
  const { offset } = car.state;
  const side = circuit.leftBarrier[node] - offset < circuit.rightBarrier[node] + offset ? 1 : -1;
  const barrier = side > 0 ? circuit.leftBarrier[node] : circuit.rightBarrier[node];
  const room = barrier - side * offset - reachAlong(car, forwardZ, -forwardX);
  into.fenced = room < car.speed * seconds + TOUCHING;
  if (!into.fenced) return room;
  into.facingX = -side * forwardZ;
  into.facingZ = side * forwardX;
  into.x = x - barrier * into.facingX;
  into.z = z - barrier * into.facingZ;
  into.heading = atan2(forwardX, forwardZ);
  return room;
}

/** Two boxes touch unless a side of one of them parts them. */
export const areTouching = (a: Car, b: Car): boolean => !isPartedBySideOf(a, b) && !isPartedBySideOf(b, a);

function isPartedBySideOf(car: Car, other: Car): boolean {
  const { forwardX, forwardZ } = car.state;
  const dx = other.body.x - car.body.x;
  const dz = other.body.z - car.body.z;
  return (
    Math.abs(dx * forwardX + dz * forwardZ) > CAR.halfLength + reachAlong(other, forwardX, forwardZ) + TOUCHING ||
    Math.abs(dx * forwardZ - dz * forwardX) > CAR.halfWidth + reachAlong(other, forwardZ, -forwardX) + TOUCHING
  );
}

/** Whether a car's nose is short of the middle of another. */
export const isBehind = (car: Car, other: Car, circuit: Circuit): boolean =>
  circuit.gap(car.state.station, other.state.station) > CAR.halfLength;

/** A car that is behind must keep clear. Of two side by side, the one that moves across faster is to blame. */
export function isAtFault(car: Car, other: Car, circuit: Circuit): boolean {
  if (isBehind(car, other, circuit) || isBehind(other, car, circuit)) return isBehind(car, other, circuit);
  return (car.state.offset < other.state.offset ? 1 : -1) * (driftOf(car) + driftOf(other)) > 0;
}

/** Its speed across the course, to the left. */
const driftOf = ({ body, section }: Car): number => body.vx * section.forwardZ - body.vz * section.forwardX;
