import type { VideoFormat, VideoSettings } from '../../server/export/video-settings.js';
import { download, element, messageOf } from '../dom.js';
import type { Playhead } from '../recording/playhead.js';
import type { Director } from '../scene/director.js';
import { faultLine, field } from '../sheet/parts.js';
import { film, type Footage } from './film.js';

/** The range that is offered at first reaches so far to each side of the playhead. */
const AROUND_SECONDS = 4;
const RATES = { mp4: 30, gif: 20 };
/** The browser holds the whole file in memory, and a GIF is large. */
const MAX_GIF_SECONDS = 60;
const SIZES = ['640x360', '1280x720', '1920x1080'];

interface Filmed extends Footage {
  readonly playhead: Playhead;
  readonly director: Director;
}

/** Saves part of a recording as a video, through the viewer's camera and at the viewer's speed. */
export function videoButton(filmed: Filmed, parent: HTMLElement, signal: AbortSignal): HTMLElement {
  const onclick = (): void => {
    filmed.playhead.seek(filmed.playhead.step, false);
    parent.appendChild(videoDialog(filmed, signal)).showModal();
  };
  return element('button', { className: 'button', onclick }, 'Video…');
}

function videoDialog(filmed: Filmed, left: AbortSignal): HTMLDialogElement {
  const { view, playhead, director } = filmed;
  const secondsAt = (step: number): number => Number((step * view.stepSeconds).toFixed(2));
  const [now, end] = [secondsAt(playhead.step), secondsAt(playhead.lastStep)];
  const [from, to] = [
    Math.max(0, Math.floor(now - AROUND_SECONDS)),
    Math.min(end, Math.ceil(now + AROUND_SECONDS)),
  ].map((value) =>
    element('input', { type: 'number', required: true, min: '0', max: `${end}`, step: 'any', value: `${value}` }),
  );
  const size = element('select', {}, ...SIZES.map((text) => new Option(text)));
  const format = element('select', {}, new Option('MP4', 'mp4'), new Option('GIF', 'gif'));
  size.selectedIndex = 1;
  format.onchange = () => (size.selectedIndex = format.value === 'gif' ? 0 : 1);
  const bar = element('progress', { hidden: true, value: 0, ariaLabel: 'Pictures drawn' });
  const fault = faultLine();
  const save = element('button', 'primary', 'Save');
  const closed = new AbortController();

  const settingsOf = (): VideoSettings => {
    const [width, height] = size.value.split('x').map(Number);
    const [start, stop, kind] = [
      from.valueAsNumber,
      to.valueAsNumber,
      format.value as VideoFormat & keyof typeof RATES,
    ];
    if (stop <= start) throw new Error('The video must end after it begins.');
    if (stop > secondsAt(playhead.loadedStep)) throw new Error('The match has not been simulated that far yet.');
    if (kind === 'gif' && (stop - start) / playhead.speed > MAX_GIF_SECONDS)
      throw new Error(`A GIF lasts at most ${MAX_GIF_SECONDS} seconds.`);
    return { format: kind, from: start, to: stop, width, height, rate: RATES[kind], speed: playhead.speed };
  };
  const make = async (): Promise<void> => {
    const settings = settingsOf();
    [fault.textContent, bar.hidden, save.disabled] = ['', false, true];
    const onPicture = (done: number, total: number): void => void (bar.value = done / total);
    const file = await film(filmed, settings, { onPicture, director, signal: AbortSignal.any([left, closed.signal]) });
    download(file, `${view.title}-${Math.floor(settings.from)}s.${settings.format}`);
    dialog.close();
  };
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    make().catch(
      (error: unknown) => ([fault.textContent, bar.hidden, save.disabled] = [messageOf(error), true, false]),
    );
  };

  const fields = Object.entries({ 'From, in seconds': from, 'To, in seconds': to, Format: format, Size: size });
  const form = element(
    'form',
    { onsubmit },
    element('h2', {}, 'Save a video'),
    element('p', 'muted', 'It has the camera and the speed that you are watching with.'),
    ...fields.map(([label, input]) => field(label, input)),
    bar,
    fault,
    element('div', 'actions', save, element('button', { type: 'button', onclick: () => dialog.close() }, 'Cancel')),
  );
  const dialog = element('dialog', 'video-dialog', form);
  dialog.onclose = () => {
    closed.abort();
    dialog.remove();
  };
  return dialog;
}
