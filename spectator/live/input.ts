import { isTaken } from '../dom.js';
import { buttonOf, type Binding, type Direction } from './bindings.js';

/** Of a stick's travel. A gamepad's stick rests a little off centre. */
const DEAD_ZONE = 0.12;

/** From -1 to 1, rightwards and downwards. */
export type Tilt = readonly [x: number, y: number];

/** Browsers may hide gamepads from a page that comes over plain HTTP from another machine. */
export const firstGamepad = (): Gamepad | undefined =>
  navigator.getGamepads?.().find((candidate) => candidate?.mapping === 'standard') ?? undefined;

const amountOf = (travel: number): number => Math.max(0, (travel - DEAD_ZONE) / (1 - DEAD_ZONE));

const along = ({ x, y }: Direction, tilt: readonly number[]): number => x * (tilt[0] ?? 0) + y * (tilt[1] ?? 0);

/** The keyboard, the gamepad, and the stick and buttons on the screen. */
export class Input {
  /** Keys by their codes, and buttons on the screen by their bindings. */
  private readonly held = new Set<string | Binding>();
  /** Keeps a tap that began and ended between two readings. */
  private readonly tapped = new Set<string | Binding>();
  /** That of the stick on the screen, and its last since the reading before, which keeps a flick. */
  private tilt?: Tilt;
  private flick?: Tilt;

  constructor(
    private readonly bindings: readonly Binding[],
    signal: AbortSignal,
  ) {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (isTaken(event) || !bindings.some(({ keys }) => keys.includes(event.code))) return;
      event.preventDefault();
      // The game's keys come before the page's.
      event.stopImmediatePropagation();
      this.press(event.code);
    };
    addEventListener('keydown', onKeyDown, { signal, capture: true });
    addEventListener('keyup', ({ code }) => this.release(code), { signal });
    addEventListener('blur', () => this.held.clear(), { signal });
  }

  press(what: string | Binding): void {
    if (!this.held.has(what)) this.tapped.add(what);
    this.held.add(what);
  }

  release(what: string | Binding): void {
    this.held.delete(what);
  }

  /** With no tilt, the stick on the screen is let go. */
  tiltStick(tilt?: Tilt): void {
    this.tilt = tilt;
    this.flick = tilt ?? this.flick;
  }

  /** How far each binding is pressed, from 0 to 1. */
  read(): number[] {
    const pad = firstGamepad();
    const amounts = this.bindings.map((binding) => {
      if ([binding, ...binding.keys].some((what) => this.held.has(what) || this.tapped.has(what))) return 1;
      const byTouch = binding.direction ? amountOf(along(binding.direction, this.tilt ?? this.flick ?? [])) : 0;
      return Math.max(byTouch, pad ? amountOn(pad, binding) : 0);
    });
    this.tapped.clear();
    this.flick = undefined;
    return amounts;
  }
}

function amountOn({ buttons, axes }: Gamepad, binding: Binding): number {
  const { gamepad, direction } = binding;
  const pressed = [buttonOf(binding), direction?.button].map((button) => buttons[button ?? -1]?.value ?? 0);
  const declared = gamepad && 'axis' in gamepad ? amountOf(gamepad.sign * (axes[gamepad.axis] ?? 0)) : 0;
  // Where triggers drive and brake, the stick only steers.
  const isOnStick = direction && (!gamepad || buttonOf(binding) === direction.button);
  const byStick = isOnStick ? amountOf(along(direction, axes)) : 0;
  return Math.max(...pressed, declared, byStick);
}
