import type { Frame, MatchDescription, MatchResult, Recording, RecordingPart } from '../../server/wire.js';
import { bindKeys, element, messageOf, notice } from '../dom.js';
import { FrameBuffer } from '../match-view/frame-buffer.js';
import { resultCard } from '../match-view/result-card.js';
import { MatchView } from '../match-view/match-view.js';
import { videoButton } from '../video/button.js';
import type { Footage } from '../video/film.js';
import { Loading } from './loading.js';
import { Playhead } from './playhead.js';
import { Transport } from './transport.js';

const SKIP_SECONDS = 5;

/** Plays a recording in a positioned element, which it fills, until the signal fires. It needs no server. */
export class RecordingPlayer {
  readonly view: MatchDescription;
  readonly result?: MatchResult;
  readonly matchView: MatchView;
  readonly playhead: Playhead;
  readonly frameBuffer = new FrameBuffer();
  /** Makes, for a video's own scene, the layers that it should have. */
  filmedLayers: NonNullable<Footage['layersFor']> = () => [];
  private readonly transport: Transport;
  private readonly loading: Loading;

  constructor({ view, frames, result, lastStep }: Recording, parent: HTMLElement, signal: AbortSignal) {
    if (frames.length === 0) throw new Error('The recording has no frames.');
    [this.view, this.result] = [view, result];
    const playhead = new Playhead(lastStep ?? frames.at(-1)!.step, view.stepSeconds, () => this.matchView.wake());
    this.playhead = playhead;
    this.transport = new Transport(playhead, view, this.frameBuffer.goals);
    this.loading = new Loading(playhead);
    const again = element('button', { className: 'primary', onclick: () => playhead.toggle() }, 'Watch again');
    const ending = result ? resultCard(result, view, again) : undefined;

    this.matchView = new MatchView(
      parent,
      view,
      (seconds) => {
        playhead.advance(seconds);
        this.updateControls();
        this.matchView.cover(playhead.ended ? ending : this.loading.cover);
        const running = playhead.playing && playhead.step < playhead.loadedStep;
        return { moment: this.frameBuffer.at(playhead.step), running };
      },
      signal,
    );
    this.matchView.footer.append(this.loading.element, this.transport.element);
    bindShortcuts(playhead, SKIP_SECONDS / view.stepSeconds, signal);
    this.add(frames);
  }

  /** Takes the frames that follow those so far. */
  add(frames: readonly Frame[]): void {
    const { playhead, frameBuffer } = this;
    const wasWaiting = playhead.step >= playhead.loadedStep;
    for (const frame of frames) frameBuffer.add(frame);
    playhead.loadedStep = frameBuffer.last!.step;
    this.updateControls();
    if (wasWaiting && playhead.step <= playhead.loadedStep) this.matchView.wake();
  }

  /** Says why no more frames will come. */
  fail(message: string): void {
    this.loading.fail(message);
    this.matchView.wake();
  }

  private updateControls(): void {
    this.transport.update();
    this.loading.update();
  }
}

/** Plays a recording from its first part on. `onWhole` is given all of it, once that has arrived. */
export async function playParts(
  parts: AsyncGenerator<RecordingPart>,
  parent: HTMLElement,
  signal: AbortSignal,
  onWhole?: (recording: Recording) => void,
): Promise<RecordingPlayer> {
  const opening = parent.appendChild(notice('Opening the recording…'));
  const first: Recording = (await parts.next().finally(() => opening.remove())).value;
  const player = new RecordingPlayer(first, parent, signal);
  const { view, frameBuffer, playhead, matchView } = player;
  matchView.corner.append(
    videoButton(
      {
        view,
        frameBuffer,
        playhead,
        director: matchView.stage.director,
        layersFor: (stage) => player.filmedLayers(stage),
      },
      parent,
      signal,
    ),
  );
  const addTheRest = async (): Promise<void> => {
    const all = [first.frames];
    for await (const { frames, error } of parts) {
      if (signal.aborted) return;
      if (error) throw new Error(error);
      player.add(frames);
      all.push(frames);
    }
    onWhole?.({ ...first, frames: all.flat() });
  };
  addTheRest().catch((error: unknown) => player.fail(messageOf(error)));
  return player;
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
