import { element, styled } from '../dom.js';
import { BUTTON_NAMES, buttonOf, DIRECTIONS, type Binding } from './bindings.js';
import './control-panel.css';
import { firstGamepad, type Input } from './input.js';

/** The share of the stick's radius at which it is fully tilted. */
const FULL_TILT = 0.7;

const keyName = (code: string): string =>
  DIRECTIONS.find(({ key }) => key === code)?.name ?? code.replace(/^(Key|Digit)|(Left|Right)$/, '');

/** Follows one finger, or the mouse, from when it comes down on the target until it lifts, wherever it has slid to. */
function onHold(target: HTMLElement, hold: (event: PointerEvent) => void, letGo: () => void): void {
  target.onpointerdown = (event) => {
    target.setPointerCapture(event.pointerId);
    target.classList.add('held');
    hold(event);
  };
  target.onpointermove = (event) => void (target.hasPointerCapture(event.pointerId) && hold(event));
  target.onlostpointercapture = () => {
    target.classList.remove('held');
    letGo();
  };
  target.oncontextmenu = (event) => event.preventDefault();
}

function button(binding: Binding, input: Input): HTMLElement {
  const onPad = BUTTON_NAMES[buttonOf(binding) ?? -1];
  const made = element(
    'button',
    { tabIndex: -1, className: binding.direction ? 'direction' : '' },
    ...binding.keys.map((key) => element('kbd', {}, keyName(key))),
    onPad && element('kbd', 'pad', onPad),
    binding.label,
  );
  onHold(
    made,
    () => input.press(binding),
    () => input.release(binding),
  );
  return made;
}

function stick(bindings: readonly Binding[], input: Input): HTMLElement {
  const labels = bindings.flatMap(({ label, direction }) =>
    direction ? styled(element('span', {}, label), { x: direction.x, y: direction.y }) : [],
  );
  const knob = element('i');
  const made = element('div', { className: 'stick', role: 'application', ariaLabel: 'Stick' }, ...labels, knob);
  const follow = ({ clientX, clientY }: PointerEvent): void => {
    const { left, top, width, height } = made.getBoundingClientRect();
    const [x, y] = [(2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / height - 1];
    const length = Math.hypot(x, y);
    // A corner is full tilt both ways, as two keys are, so that a car can turn hard at full throttle.
    const scale = length && Math.min(1, length / FULL_TILT) / Math.max(Math.abs(x), Math.abs(y));
    input.tiltStick([scale * x, scale * y]);
    styled(knob, { x: x / Math.max(1, length), y: y / Math.max(1, length) });
  };
  onHold(made, follow, () => {
    input.tiltStick();
    styled(knob, { x: 0, y: 0 });
  });
  return made;
}

/** Shows each control's keys, and its gamepad button once there is a gamepad. A touch screen plays by it. */
export function controlPanel(bindings: readonly Binding[], input: Input, signal: AbortSignal): HTMLElement {
  const panel = element(
    'div',
    'key-help',
    bindings.some(({ direction }) => direction) && stick(bindings, input),
    element('div', 'buttons', ...bindings.map((binding) => button(binding, input))),
  );
  const noticeGamepad = (): void => void panel.classList.toggle('has-gamepad', firstGamepad() !== undefined);
  for (const type of ['gamepadconnected', 'gamepaddisconnected']) addEventListener(type, noticeGamepad, { signal });
  noticeGamepad();
  return panel;
}
