import { drivingControls } from '../controls.js';
import type { Control, SceneBody, Shape } from '../scene.js';
import { ALONG_X, TEAM_COLOURS } from '../scenery.js';

const TYRE = '#16181d';
const CHASSIS = '#2b303b';
const TRIM = '#f4f6fa';

function wheel(x: number, z: number, radius: number): Shape[] {
  const placed = { type: 'cylinder', position: [x, radius, z], rotation: ALONG_X } as const;
  return [
    { ...placed, radius, length: 0.24, colour: TYRE },
    { ...placed, radius: radius / 2, length: 0.26, colour: '#d7dce4', finish: 'metal' },
  ];
}

function driver(colour: string): Shape[] {
  return [
    { type: 'capsule', radius: 0.18, length: 0.16, position: [0, 0.58, -0.16], colour: TRIM },
    { type: 'sphere', radius: 0.2, position: [0, 0.96, -0.14], colour, finish: 'gloss' },
    { type: 'box', size: [0.3, 0.13, 0.2], rounding: 0.06, position: [0, 0.97, -0.02], colour: TYRE, finish: 'gloss' },
  ];
}

function kartShapes(colour: string): Shape[] {
  const panel = { type: 'box', rounding: 0.08, colour, finish: 'gloss' } as const;
  const eachSide = (side: number): Shape[] => [
    ...wheel(0.45 * side, 0.42, 0.19),
    ...wheel(0.45 * side, -0.45, 0.24),
    { ...panel, size: [0.22, 0.2, 0.4], position: [0.4 * side, 0.24, 0.01] },
    { type: 'box', size: [0.04, 0.36, 0.1], position: [0.18 * side, 0.58, -0.66], colour: CHASSIS },
    { ...panel, size: [0.04, 0.18, 0.34], position: [0.5 * side, 0.78, -0.7], colour: TRIM },
    { type: 'sphere', radius: 0.05, position: [0.16 * side, 0.33, -0.7], colour: '#ffb020', finish: 'glow' },
  ];
  return [
    { type: 'box', size: [0.7, 0.1, 1.4], position: [0, 0.15, 0], colour: CHASSIS },
    { ...panel, size: [0.6, 0.3, 1], position: [0, 0.34, -0.2] },
    { ...panel, size: [0.42, 0.2, 0.6], position: [0, 0.3, 0.48] },
    { ...panel, size: [0.12, 0.2, 0.56], position: [0, 0.31, 0.5], colour: TRIM },
    { ...panel, size: [1.05, 0.16, 0.18], position: [0, 0.18, 0.72] },
    { ...panel, size: [1, 0.05, 0.28], position: [0, 0.78, -0.7] },
    ...driver(colour),
    ...[-1, 1].flatMap(eachSide),
  ];
}

export const kartBodies = (teams: number, perSide: number): SceneBody[] =>
  Array.from({ length: teams * perSide }, (_, player) => ({
    name: `kart ${player}`,
    player,
    shapes: kartShapes(TEAM_COLOURS[Math.floor(player / perSide)]),
  }));

export const FIRE_CONTROL: Control = {
  label: 'Fire',
  field: 'fire',
  value: 1,
  keys: ['Space'],
  gamepad: { button: 1 },
};

export const KART_CONTROLS: readonly Control[] = [
  ...drivingControls({ field: 'brake', value: 1 }),
  { label: 'Nitro', field: 'nitro', value: 1, keys: ['KeyN'], gamepad: { button: 0 } },
  { label: 'Drift', field: 'drift', value: 1, keys: ['KeyV', 'ShiftLeft'], gamepad: { button: 2 } },
  { label: 'Rescue', field: 'rescue', value: 1, keys: ['KeyR'], gamepad: { button: 3 } },
];
