import type { Recording } from '../../server/wire.js';
import { bindKeys, element } from '../dom.js';
import { FrameBuffer } from '../match-view/frame-buffer.js';
import { resultCard } from '../match-view/result-card.js';
import { MatchView } from '../match-view/match-view.js';
import { Playhead } from './playhead.js';
import { Transport } from './transport.js';

const SKIP_SECONDS = 5;

/** Plays a recording in a positioned element, which it fills, until the signal fires. It needs no server. */
export class RecordingPlayer {
  readonly matchView: MatchView;

  constructor({ view, frames, result }: Recording, parent: HTMLElement, signal: AbortSignal) {
    const frameBuffer = new FrameBuffer();
    for (const frame of frames) frameBuffer.add(frame);
    if (!frameBuffer.last) throw new Error('The recording has no frames.');
    const playhead = new Playhead(frameBuffer.last.step, view.stepSeconds, () => this.matchView.wake());
    const transport = new Transport(playhead, view, frameBuffer.goals);
    const again = element('button', { className: 'primary', onclick: () => playhead.toggle() }, 'Watch again');
    const ending = result ? resultCard(result, again) : undefined;

    this.matchView = new MatchView(
      parent,
      view,
      (seconds) => {
        playhead.advance(seconds);
        transport.update();
        this.matchView.cover(playhead.ended ? ending : undefined);
        return { moment: frameBuffer.at(playhead.step), running: playhead.playing };
      },
      signal,
    );
    this.matchView.footer.append(transport.element);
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
