import type { Shape } from '../../../core/scene.js';
import { ALONG_X } from '../../../core/scenery.js';
import { CAR } from './car-model.js';

const DARK = '#14171d';
const TRIM = '#f4f6fa';
const WHEEL_RADIUS = 0.35;

function wheel(x: number, z: number): Shape[] {
  const placed = { type: 'cylinder', position: [x, WHEEL_RADIUS, z], rotation: ALONG_X } as const;
  return [
    { ...placed, radius: WHEEL_RADIUS, length: 0.34, colour: DARK },
    { ...placed, radius: 0.21, length: 0.36, colour: '#c9cfd9', finish: 'metal' },
  ];
}

export function carShapes(colour: string): Shape[] {
  const panel = { type: 'box', rounding: 0.16, colour, finish: 'gloss' } as const;
  const lamp = { type: 'box', size: [0.5, 0.09, 0.06], finish: 'glow' } as const;
  const eachSide = (side: number): Shape[] => [
    ...[-1, 1].flatMap((end) => wheel(side * CAR.halfTrack, end * CAR.halfWheelbase)),
    { ...lamp, position: [0.52 * side, 0.6, -CAR.halfLength], colour: '#ff2d2d' },
    { ...lamp, position: [0.52 * side, 0.5, CAR.halfLength], colour: '#fff6d8' },
    { type: 'box', size: [0.05, 0.36, 0.2], position: [0.5 * side, 0.92, -2.02], colour: DARK },
  ];
  return [
    { ...panel, size: [2 * CAR.halfWidth - 0.06, 0.54, 2 * CAR.halfLength], position: [0, 0.49, 0] },
    { ...panel, size: [1.45, 0.6, 2.1], rounding: 0.26, position: [0, 0.84, -0.25], colour: DARK },
    { ...panel, size: [1.1, 0.08, 1.3], rounding: 0.04, position: [0, 1.13, -0.3] },
    { type: 'box', size: [0.34, 0.02, 1.3], position: [0, 0.76, 1.42], colour: TRIM },
    { type: 'box', size: [1.85, 0.05, 0.4], position: [0, 1.11, -2.08], colour: TRIM, finish: 'gloss' },
    { type: 'box', size: [1.7, 0.2, 2 * CAR.halfLength + 0.06], position: [0, 0.22, 0], colour: DARK },
    ...[-1, 1].flatMap(eachSide),
  ];
}
