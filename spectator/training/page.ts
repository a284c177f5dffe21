import { fetchRecording, fetchTraining } from '../api.js';
import { delay } from '../delay.js';
import { element, messageOf, notice, setText } from '../dom.js';
import { RecordingPlayer } from '../recording/player.js';
import type { Page } from '../router.js';
import { Curves } from './curves.js';
import './training.css';

const POLL_MS = 1000;
const PAUSE_BETWEEN_EPISODES_MS = 1500;

export const trainingPage: Page = async (root, _, signal) => {
  const curves = new Curves(signal);
  const status = element('p', { className: 'muted', role: 'status' });
  const screen = element('div', 'screen', notice('Waiting for the first build…'));
  const follow = element('input', { type: 'checkbox', checked: true });
  const header = element(
    'header',
    {},
    element('h1', {}, 'Training'),
    status,
    element('label', {}, follow, ' Keep playing the latest build'),
  );
  root.append(element('div', 'lobby training', header, screen, curves.element));
  void playLatest(screen, follow, signal);

  for (let from = 0; !signal.aborted; await delay(POLL_MS)) {
    try {
      const { reports, next } = await fetchTraining(from, signal);
      from = next;
      curves.add(reports);
      const last = reports.at(-1);
      if (last)
        setText(status, `${last.stage} · ${last.steps.toLocaleString('en')} steps · ${Math.round(last.seconds)} s`);
    } catch (error) {
      setText(status, messageOf(error));
    }
  }
};

async function playLatest(screen: HTMLElement, follow: HTMLInputElement, signal: AbortSignal): Promise<void> {
  let showing = new AbortController();
  while (!signal.aborted) {
    const recording = follow.checked ? await fetchRecording('latest', signal).catch(() => undefined) : undefined;
    if (recording) {
      showing.abort();
      showing = new AbortController();
      screen.replaceChildren();
      new RecordingPlayer(recording, screen, AbortSignal.any([signal, showing.signal]));
      await delay(1000 * recording.frames.length * recording.view.stepSeconds);
    }
    await delay(PAUSE_BETWEEN_EPISODES_MS);
  }
}
