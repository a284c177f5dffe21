import { bindKeys, element } from '../dom.js';
import type { CameraMode, Director } from '../scene/director.js';

const LABELS: Record<CameraMode, string> = {
  follow: 'Follow',
  overhead: 'Overhead',
  chase: 'Chase',
  orbit: 'Orbit',
  close: 'Close',
};

/** A button and a number key for each camera. Choosing the chase or the close one again moves it to the next player. */
export class CameraPicker {
  readonly element = element('div', { className: 'cameras', role: 'group', ariaLabel: 'Camera' });
  private readonly buttons = new Map<CameraMode, HTMLElement>();

  constructor(
    private readonly director: Director,
    players: number,
    onChange: () => void,
    signal: AbortSignal,
  ) {
    const modes = (Object.keys(LABELS) as CameraMode[]).filter((mode) => mode !== 'chase' || players > 0);
    modes.forEach((mode, index) => {
      const choose = (): void => {
        if ((mode === 'chase' || mode === 'close') && director.mode === mode && players > 0)
          director.chased = (director.chased + 1) % players;
        director.mode = mode;
        onChange();
      };
      this.buttons.set(mode, element('button', { title: `Key ${index + 1}`, onclick: choose }, LABELS[mode]));
      bindKeys({ [`Digit${index + 1}`]: choose }, signal);
    });
    this.element.append(...this.buttons.values());
  }

  update(): void {
    for (const [mode, button] of this.buttons) button.ariaPressed = String(mode === this.director.mode);
  }
}
