import type { Control } from '../../core/scene.js';
import { isShortcut } from '../dom.js';

export type Binding = Pick<Control, 'label' | 'keys' | 'gamepad'>;

const STICK_DEAD_ZONE = 0.12;

/** The keyboard, the gamepad and the buttons on the screen, which press keys too. */
export class Input {
  private readonly held = new Set<string>();
  /** Keeps a tap that began and ended between two readings. */
  private readonly tapped = new Set<string>();

  constructor(
    private readonly bindings: readonly Binding[],
    signal: AbortSignal,
  ) {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (isShortcut(event) || !bindings.some(({ keys }) => keys.includes(event.code))) return;
      event.preventDefault();
      // The game's keys come before the page's.
      event.stopImmediatePropagation();
      this.press(event.code);
    };
    addEventListener('keydown', onKeyDown, { signal, capture: true });
    addEventListener('keyup', ({ code }) => this.release(code), { signal });
    addEventListener('blur', () => this.held.clear(), { signal });
  }

  press(key: string): void {
    if (!this.held.has(key)) this.tapped.add(key);
    this.held.add(key);
  }

  release(key: string): void {
    this.held.delete(key);
  }

  /** How far each binding is pressed, from 0 to 1. */
  read(): number[] {
    // Browsers may hide gamepads from a page that comes over plain HTTP from another machine.
    const pad = navigator.getGamepads?.().find((candidate) => candidate?.mapping === 'standard');
    const amounts = this.bindings.map(({ keys, gamepad }) => {
      if (keys.some((key) => this.held.has(key) || this.tapped.has(key))) return 1;
      return pad && gamepad ? amountOn(pad, gamepad) : 0;
    });
    this.tapped.clear();
    return amounts;
  }
}

function amountOn({ buttons, axes }: Gamepad, binding: NonNullable<Binding['gamepad']>): number {
  if ('button' in binding) return buttons[binding.button]?.value ?? 0;
  return Math.max(0, (binding.sign * (axes[binding.axis] ?? 0) - STICK_DEAD_ZONE) / (1 - STICK_DEAD_ZONE));
}
