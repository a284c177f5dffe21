import { element } from '../dom.js';
import type { Binding, Input } from './input.js';
import './key-help.css';

const ARROWS: Record<string, string> = { ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→' };

const keyName = (code: string): string => ARROWS[code] ?? code.replace(/^(Key|Digit)|(Left|Right)$/, '');

/** Shows each control's keys. Holding one down works as its key does, which is how a touch screen plays. */
export function keyHelp(bindings: readonly Binding[], input: Input): HTMLElement {
  const buttons = bindings.map(({ label, keys }) => {
    const button = element('button', { tabIndex: -1 }, ...keys.map((key) => element('kbd', {}, keyName(key))), label);
    button.onpointerdown = () => input.press(keys[0]);
    button.onpointerup = button.onpointerleave = () => input.release(keys[0]);
    button.oncontextmenu = (event) => event.preventDefault();
    return button;
  });
  return element('div', 'key-help', ...buttons);
}
