// From the controls that an arena declares to what each device does, for any number of them.
import type { Control } from '../../core/scene.js';

export type Declared = Pick<Control, 'label' | 'keys' | 'gamepad'>;

export interface Binding extends Declared {
  /** Set for a control on an arrow key, which the sticks and the directional pad then work too. */
  readonly direction?: Direction;
}

/** `x` and `y` are as on the screen, and `button` is on a standard gamepad's directional pad. */
export const DIRECTIONS = [
  { key: 'ArrowUp', name: '↑', x: 0, y: -1, button: 12 },
  { key: 'ArrowDown', name: '↓', x: 0, y: 1, button: 13 },
  { key: 'ArrowLeft', name: '←', x: -1, y: 0, button: 14 },
  { key: 'ArrowRight', name: '→', x: 1, y: 0, button: 15 },
] as const;

export type Direction = (typeof DIRECTIONS)[number];

/** A standard gamepad's other buttons, by their numbers. */
export const BUTTON_NAMES = ['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT', 'Back', 'Start', 'L3', 'R3'];

const SWITCH = { label: 'Switch', keys: ['KeyQ', 'KeyZ', 'KeyX', 'KeyC', 'Backquote'], button: 5 };

export const buttonOf = ({ gamepad }: Declared): number | undefined =>
  gamepad && 'button' in gamepad ? gamepad.button : undefined;

/** A control that names no gamepad button gets a free one. With `canSwitch`, a last binding changes the player. */
export function bindingsFor(controls: readonly Declared[], canSwitch: boolean): Binding[] {
  const taken = new Set(controls.map(buttonOf));
  const all = [...controls];
  if (canSwitch) {
    const free = SWITCH.keys.filter((key) => !controls.some(({ keys }) => keys.includes(key)));
    const gamepad = taken.has(SWITCH.button) ? undefined : { button: SWITCH.button };
    all.push({ label: SWITCH.label, keys: free.slice(0, 1), gamepad });
    taken.add(SWITCH.button);
  }
  const spare = [...BUTTON_NAMES.keys()].filter((button) => !taken.has(button)).map((button) => ({ button }));
  return all.map(({ label, keys, gamepad }) => {
    const direction = DIRECTIONS.find(({ key }) => keys.includes(key));
    return { label, keys, direction, gamepad: gamepad ?? (direction ? undefined : spare.shift()) };
  });
}

/** The action of controls that are pressed by these amounts. Of the choices for one field, the firmest press wins. */
export function actionOf(controls: readonly Control[], amounts: readonly number[]): Record<string, number> {
  const action: Record<string, number> = {};
  const firmest: Record<string, number> = {};
  controls.forEach(({ field, value, isChoice }, index) => {
    const amount = amounts[index];
    action[field] ??= 0;
    if (!isChoice) action[field] += value * amount;
    else if (amount > 0 && amount >= (firmest[field] ?? 0)) [action[field], firmest[field]] = [value, amount];
  });
  return action;
}
