import type { Control, Quaternion, Shape } from '../scene.js';

const TYRE = '#16181d';
const CHASSIS = '#2b303b';
const AXLE_ALONG_X: Quaternion = [0, 0, Math.SQRT1_2, Math.SQRT1_2];

function wheel(x: number, z: number, radius: number): Shape[] {
  const placed = { type: 'cylinder', position: [x, radius, z], rotation: AXLE_ALONG_X } as const;
  return [
    { ...placed, radius, length: 0.24, colour: TYRE },
    { ...placed, radius: radius / 2, length: 0.26, colour: '#d7dce4', finish: 'metal' },
  ];
}

export function kartShapes(colour: string): Shape[] {
  const paint = { colour, finish: 'gloss' } as const;
  return [
    { type: 'box', size: [0.7, 0.12, 1.4], position: [0, 0.16, 0], colour: CHASSIS },
    { type: 'box', size: [0.62, 0.26, 0.95], position: [0, 0.34, -0.15], ...paint },
    { type: 'box', size: [0.42, 0.16, 0.5], position: [0, 0.29, 0.5], ...paint },
    { type: 'capsule', radius: 0.08, length: 0.75, position: [0, 0.2, 0.74], rotation: AXLE_ALONG_X, ...paint },
    { type: 'box', size: [0.1, 0.34, 0.1], position: [0, 0.6, -0.66], colour: CHASSIS },
    { type: 'box', size: [1, 0.05, 0.28], position: [0, 0.78, -0.7], ...paint },
    { type: 'capsule', radius: 0.19, length: 0.16, position: [0, 0.6, -0.18], colour: '#f4f6fa' },
    { type: 'sphere', radius: 0.2, position: [0, 0.98, -0.16], ...paint },
    { type: 'box', size: [0.26, 0.1, 0.14], position: [0, 0.99, -0.01], colour: TYRE, finish: 'gloss' },
    ...[-0.45, 0.45].flatMap((x) => [...wheel(x, 0.42, 0.19), ...wheel(x, -0.45, 0.24)]),
  ];
}

/** Seen from behind a kart, with Y up, its +x is on the left. */
export const KART_CONTROLS: readonly Control[] = [
  { label: 'Drive', field: 'acceleration', value: 1, keys: ['ArrowUp', 'KeyW'], gamepad: { button: 7 } },
  { label: 'Brake', field: 'brake', value: 1, keys: ['ArrowDown', 'KeyS'], gamepad: { button: 6 } },
  { label: 'Left', field: 'steer', value: 1, keys: ['ArrowLeft', 'KeyA'], gamepad: { axis: 0, sign: -1 } },
  { label: 'Right', field: 'steer', value: -1, keys: ['ArrowRight', 'KeyD'], gamepad: { axis: 0, sign: 1 } },
  { label: 'Nitro', field: 'nitro', value: 1, keys: ['KeyN'], gamepad: { button: 0 } },
  { label: 'Drift', field: 'drift', value: 1, keys: ['KeyV', 'ShiftLeft'], gamepad: { button: 2 } },
  { label: 'Rescue', field: 'rescue', value: 1, keys: ['KeyR'], gamepad: { button: 3 } },
];
