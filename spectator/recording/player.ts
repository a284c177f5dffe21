import type { Recording } from '../../server/wire.js';
import { bindKeys, element } from '../dom.js';
import { Reel } from '../match-view/frame-buffer.js';
import { resultCard } from '../match-view/result-card.js';
import { Theatre } from '../match-view/match-view.js';
import { Playhead } from './playhead.js';
import { Transport } from './transport.js';

const SKIP_SECONDS = 5;

/** Plays a recording in a positioned element, which it fills, until the signal fires. It needs no server. */
export class RecordingPlayer {
  readonly theatre: Theatre;

  constructor({ view, frames, result }: Recording, parent: HTMLElement, signal: AbortSignal) {
    const reel = new Reel();
    for (const frame of frames) reel.add(frame);
    if (!reel.last) throw new Error('The recording has no frames.');
    const playhead = new Playhead(reel.last.step, view.stepSeconds, () => this.theatre.wake());
    const transport = new Transport(playhead, view, reel.goals);
    const again = element('button', { className: 'primary', onclick: () => playhead.toggle() }, 'Watch again');
    const ending = result ? resultCard(result, again) : undefined;

    this.theatre = new Theatre(
      parent,
      view,
      (seconds) => {
        playhead.advance(seconds);
        transport.update();
        this.theatre.cover(playhead.ended ? ending : undefined);
        return { moment: reel.at(playhead.step), running: playhead.playing };
      },
      signal,
    );
    this.theatre.footer.append(transport.element);
    bindShortcuts(playhead, SKIP_SECONDS / view.stepSeconds, signal);
  }
}

function bindShortcuts(playhead: Playhead, skipSteps: number, signal: AbortSignal): void {
  bindKeys(
    {
      Space: () => playhead.toggle(),
      ArrowLeft: () => playhead.seek(playhead.step - skipSteps),
      ArrowRight: () => playhead.seek(playhead.step + skipSteps),
      Comma: () => playhead.nudge(-1),
      Period: () => playhead.nudge(1),
      ArrowDown: () => playhead.shiftSpeed(-1),
      ArrowUp: () => playhead.shiftSpeed(1),
      Home: () => playhead.seek(0),
      End: () => playhead.seek(Infinity),
    },
    signal,
  );
}
