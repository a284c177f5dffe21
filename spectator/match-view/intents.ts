import { Vector3 } from 'three';
import type { Frame, MatchDescription } from '../../server/wire.js';
import { bindKeys, element, setText } from '../dom.js';
import type { SceneView } from '../scene/scene-view.js';
import { nearestFirst } from '../scene/shots.js';
import { project } from './projection.js';
import { inTeamColour, rosterOf } from './teams.js';

/** More would hide the game, so a larger one shows those of the players nearest to the focus, and the chased one's. */
const MOST_SHOWN = 6;
/** In pixels. In such a game, a word is also left out where it would cover that of a player nearer to the focus. */
const WORD_SIZE = { x: 52, y: 17 };

/** What each player is trying to do: a word at its feet, and a line to where. */
export class Intents {
  readonly element = element('div', { className: 'intents', ariaHidden: 'true' });
  readonly toggle = element('button', { title: 'Key I', ariaPressed: 'true' }, 'Intent');
  private readonly marks: { word: HTMLElement; line: HTMLElement }[];

  constructor(
    view: MatchDescription,
    private readonly stage: SceneView,
    onChange: () => void,
    signal: AbortSignal,
  ) {
    this.marks = rosterOf(view).map(({ team }) => {
      const [line, word] = ['line', 'word'].map((kind) => inTeamColour(element('i', kind), view, team));
      this.element.append(line, word);
      return { word, line };
    });
    this.toggle.onclick = () => {
      this.element.hidden = !this.element.hidden;
      this.toggle.ariaPressed = String(!this.element.hidden);
      onChange();
    };
    bindKeys({ KeyI: () => this.toggle.click() }, signal);
  }

  show(intents: Frame['intents']): void {
    if (this.element.hidden) return;
    const { clientWidth, clientHeight } = this.element;
    const { players, focus, director } = this.stage;
    const { camera, mode, chased } = director;
    const pixelOf = (x: number, z: number): Vector3 =>
      project(new Vector3(x, 0, z), camera)
        .multiply({ x: clientWidth / 2, y: -clientHeight / 2, z: 1 })
        .add({ x: clientWidth / 2, y: clientHeight / 2, z: 0 });

    const own = mode === 'chase' || mode === 'close' ? [players[chased]] : [];
    const written: Vector3[] = [];
    const covers = ({ x, y }: Vector3): boolean =>
      written.some((other) => Math.abs(other.x - x) < WORD_SIZE.x && Math.abs(other.y - y) < WORD_SIZE.y);
    [...new Set([...own, ...nearestFirst(players, focus)])].forEach((body, rank) => {
      const player = players.indexOf(body);
      const { word, line } = this.marks[player];
      const [label = '', x = 0, z = 0] = intents?.[player] ?? [];
      const [from, to] = [pixelOf(body.position.x, body.position.z), pixelOf(x, z)];
      const isCrowdedOut = players.length > MOST_SHOWN && (rank >= MOST_SHOWN || covers(from));
      word.hidden = label === '' || isCrowdedOut || from.z <= 0;
      if (!word.hidden) written.push(from);
      line.hidden = word.hidden || to.z <= 0;
      setText(word, label);
      word.style.translate = line.style.translate = `${from.x}px ${from.y}px`;
      line.style.width = `${Math.hypot(to.x - from.x, to.y - from.y)}px`;
      line.style.rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
    });
  }
}
