import type { TrainingSummary } from '../../server/wire.js';
import { fetchRecording, fetchTraining, fetchTrainingEnding, SERVER_GONE } from '../api.js';
import { delay } from '../delay.js';
import { element, embedded, messageOf, notice } from '../dom.js';
import { RecordingPlayer } from '../recording/player.js';
import type { Page } from '../router.js';
import { TrainingSheet } from './sheet.js';

const POLL_MS = 1000;
const PAUSE_BETWEEN_EPISODES_MS = 1500;

/** Each answer is the whole summary, so it does not matter what has happened on the port since the last. */
export const trainingPage: Page = async (root, _, signal) => {
  const screen = new Screen(signal);
  const sheet = new TrainingSheet(
    signal,
    element('label', {}, screen.follow, ' Keep playing the latest build'),
    screen.element,
  );
  root.append(sheet.element);
  screen.playOn().catch((error: unknown) => {
    screen.element.replaceChildren(notice('The build cannot be shown', element('p', {}, messageOf(error))));
  });

  let summary: TrainingSummary = { name: 'Training', steps: 0, stages: [], results: [], groups: [], charts: [] };
  let ending: TrainingSummary | undefined;
  let listening: Promise<unknown> | undefined;
  for (let shown = ''; !signal.aborted; await delay(POLL_MS)) {
    let trouble = '';
    try {
      const earlier = ending;
      const next = await fetchTraining(signal);
      // An ending that came before this question was asked is either in its answer or that of another run.
      if (ending === earlier) ending = undefined;
      listening ??= fetchTrainingEnding(signal)
        .then(
          (last) => (ending = last),
          () => {},
        )
        .finally(() => (listening = undefined));
      if (next.name !== summary.name) screen.clear();
      summary = next;
    } catch (error) {
      trouble = messageOf(error);
      if (trouble === SERVER_GONE) summary = ending ?? stopped(summary);
    }
    const state = JSON.stringify([summary, trouble]);
    if (state === shown || signal.aborted) continue;
    shown = state;
    sheet.show(summary);
    if (trouble)
      sheet.warn(
        trouble === SERVER_GONE ? 'The command has ended. This page will follow the next on its port.' : trouble,
      );
  }
};

/** The runs train in the process that serves the page. */
const stopped = (summary: TrainingSummary): TrainingSummary => ({
  ...summary,
  groups: summary.groups.map((group) => ({
    ...group,
    runs: group.runs.map((run) => (run.state === 'running' ? { ...run, state: 'stopped' } : run)),
  })),
});

/** Plays one episode of the latest build after another. */
class Screen {
  readonly element = embedded(element('div', 'screen'));
  readonly follow = element('input', { type: 'checkbox', checked: true });
  private player?: RecordingPlayer;
  private showing = new AbortController();

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener('abort', () => this.showing.abort());
    this.clear();
  }

  clear(): void {
    this.showing.abort();
    this.player = undefined;
    this.element.replaceChildren(notice('Waiting for the first build…'));
  }

  async playOn(): Promise<void> {
    // An episode that the viewer has paused never ends, and so it stays.
    const isDue = (): boolean => this.follow.checked && (this.player?.playhead.ended ?? true);
    for (const { signal } = this; !signal.aborted; await delay(PAUSE_BETWEEN_EPISODES_MS)) {
      const recording = isDue() ? await fetchRecording('latest', signal).catch(() => undefined) : undefined;
      if (!recording || !isDue() || signal.aborted) continue;
      const hadFocus = this.element.contains(document.activeElement);
      const before = this.player;
      this.showing.abort();
      this.showing = new AbortController();
      this.element.replaceChildren();
      this.player = new RecordingPlayer(recording, this.element, this.showing.signal);
      if (before) keepViewing(before, this.player);
      if (hadFocus) this.element.focus({ preventScroll: true });
    }
  }
}

function keepViewing(before: RecordingPlayer, next: RecordingPlayer): void {
  next.playhead.setSpeed(before.playhead.speed);
  const { director, players } = next.matchView.stage;
  const earlier = before.matchView.stage;
  // A later stage may have other players, or another arena.
  const isSameScene = JSON.stringify(before.view.scene.camera) === JSON.stringify(next.view.scene.camera);
  if (isSameScene && earlier.director.chased < Math.max(1, players.length)) director.copy(earlier.director);
  else if (earlier.director.mode !== 'orbit' && players.length > 0) director.mode = earlier.director.mode;
}
