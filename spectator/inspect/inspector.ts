import type { DebugRecord } from '../../server/match/replay.js';
import { bindKeys, element, messageOf } from '../dom.js';
import type { Layer } from '../match-view/match-view.js';
import { rosterOf } from '../match-view/teams.js';
import type { RecordingPlayer } from '../recording/player.js';
import { Drawings } from './drawings.js';
import { BotMarks } from './marks.js';
import { MomentPanel, type MomentSource } from './panel.js';

export interface InspectorSource extends MomentSource {
  /** Those of the bots whose logs the visitor may see. */
  debug(): Promise<readonly DebugRecord[]>;
}

/** Adds the bots' drawings and a panel for the moment. A time at the end of the page's address opens that moment. */
export function addInspector(player: RecordingPlayer, source: InspectorSource, signal: AbortSignal): void {
  const { view, matchView, playhead } = player;
  if (rosterOf(view).length === 0) return;
  const switchFor = ({ element: shown }: Layer, name: string, key: string): HTMLButtonElement => {
    const button = element(
      'button',
      { className: 'button', title: `Key ${key}`, ariaPressed: `${!shown.hidden}` },
      name,
    );
    button.onclick = () => {
      shown.hidden = !shown.hidden;
      button.ariaPressed = `${!shown.hidden}`;
      matchView.wake();
    };
    bindKeys({ [`Key${key}`]: () => button.click() }, signal);
    return matchView.corner.appendChild(button);
  };

  const panel = new MomentPanel(player, source);
  const seconds = parseFloat(location.hash.split('/')[3]);
  if (seconds >= 0) {
    playhead.seek(Math.round(seconds / view.stepSeconds), false);
    panel.element.hidden = false;
  }
  matchView.addLayer(panel);
  switchFor(panel, 'Inspect', 'M');

  const addMarks = async (): Promise<void> => {
    const bots = (panel.bots = await Promise.all((await source.debug()).map(BotMarks.open)));
    matchView.wake();
    if (!bots.some(({ hasDrawings }) => hasDrawings)) return;
    const drawings = new Drawings(bots, view, matchView.stage);
    matchView.addLayer(drawings);
    switchFor(drawings, 'Drawings', 'D');
    player.filmedLayers = (stage) => (drawings.element.hidden ? [] : [new Drawings(bots, view, stage)]);
  };
  addMarks().catch((error: unknown) => {
    if (!signal.aborted) matchView.corner.append(element('p', 'fault', `No drawings: ${messageOf(error)}`));
  });
}
