// The keys and the gamepad, which mean the same in every game.
import type { Control } from './scene.js';

/** The arrows, WASD and the left stick. */
export const STICK = {
  up: { keys: ['ArrowUp', 'KeyW'], gamepad: { axis: 1, sign: -1 } },
  down: { keys: ['ArrowDown', 'KeyS'], gamepad: { axis: 1, sign: 1 } },
  left: { keys: ['ArrowLeft', 'KeyA'], gamepad: { axis: 0, sign: -1 } },
  right: { keys: ['ArrowRight', 'KeyD'], gamepad: { axis: 0, sign: 1 } },
} as const;

/** Drive, brake, left and right. Seen from behind a vehicle, with Y up, its +x is on the left. */
export const drivingControls = (brake: Pick<Control, 'field' | 'value'>): Control[] => [
  { label: 'Drive', field: 'acceleration', value: 1, keys: STICK.up.keys, gamepad: { button: 7 } },
  { label: 'Brake', ...brake, keys: STICK.down.keys, gamepad: { button: 6 } },
  { label: 'Left', field: 'steer', value: 1, ...STICK.left },
  { label: 'Right', field: 'steer', value: -1, ...STICK.right },
];
