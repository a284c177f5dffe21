import type { Object3D } from 'three';
import type { Timing } from '../../core/arena.js';
import type { MatchDescription } from '../../server/wire.js';
import { element, setText, styled } from '../dom.js';
import { lapTimeText } from '../format.js';
import { ghostOf } from '../scene/ghost.js';
import { placeBodies } from '../scene/poses.js';
import type { SceneView } from '../scene/scene-view.js';
import type { History, Lap, Moment } from './frame-buffer.js';
import { SpeedTrace, type Stint } from './speed-trace.js';
import { inTeamColour, rosterOf } from './teams.js';
import './timing-screen.css';

type Row = Record<'element' | 'position' | 'lap' | 'best', HTMLElement>;

const fastestOf = (laps: readonly Lap[]): Lap | undefined => laps.toSorted((a, b) => a.seconds - b.seconds)[0];

/**
 * For a game that is run in laps: the running order, and for the chased player a speed trace and a ghost. The ghost
 * drives the fastest lap so far, and sets off whenever that player starts a lap.
 */
export class TimingScreen {
  readonly element: HTMLElement;
  private readonly rows: readonly Row[];
  private readonly trace = new SpeedTrace();
  private readonly ghost: Object3D;

  constructor(
    private readonly view: MatchDescription,
    private readonly stage: SceneView,
    onChange: () => void,
  ) {
    this.rows = rosterOf(view).map(({ team, place }, player) => {
      const onclick = (): void => {
        Object.assign(stage.director, { mode: 'chase', chased: player });
        onChange();
      };
      const [position, lap, best] = [element('b', 'position'), element('span', 'lap'), element('time')];
      const name = element('span', 'name', `${view.agents[team] ?? ''} ${place + 1}`);
      const row = element('button', { onclick }, position, name, lap, best);
      return { element: inTeamColour(row, view, team), position, lap, best };
    });
    const order = element('div', { className: 'order', role: 'group', ariaLabel: 'Running order' });
    order.append(...this.rows.map((row) => row.element));
    this.element = element('div', 'timing', order, this.trace.element);
    stage.add((this.ghost = ghostOf(stage.players[0])));
  }

  show({ from, to, share }: Moment, history: History): void {
    const { view, stage, ghost } = this;
    const { chased } = stage.director;
    const laps = history.laps.filter((lap) => lap.step <= from.step);
    from.timing!.forEach((timing, player) => this.fill(player, timing, laps));

    const step = from.step + share * (to.step - from.step);
    const present = { player: chased, from: from.step - from.timing![chased].lapTime / view.stepSeconds, to: step };
    const fastest = fastestOf(laps);
    const best = fastest && this.stintOf(fastest);
    const colour = view.scene.teamColours[rosterOf(view)[chased].team];
    this.trace.show(history, present, best, colour, fastest ? `Ghost ${lapTimeText(fastest.seconds)}` : '');

    ghost.visible = best !== undefined && step - present.from < best.to - best.from;
    if (!best) return;
    const body = view.scene.bodies.findIndex(({ player }) => player === best.player);
    placeBodies([ghost], history.at(best.from + step - present.from), view, body);
  }

  private stintOf({ player, step, seconds, since }: Lap): Stint {
    const to = step - since / this.view.stepSeconds;
    return { player, from: to - seconds / this.view.stepSeconds, to };
  }

  private fill(player: number, { position, laps: done, lapsDue }: Timing, laps: readonly Lap[]): void {
    const row = this.rows[player];
    const best = fastestOf(laps.filter((lap) => lap.player === player));
    styled(row.element, { position }).ariaPressed = String(player === this.stage.director.chased);
    setText(row.position, String(position));
    setText(row.lap, done < lapsDue ? `Lap ${done + 1}/${lapsDue}` : 'Finished');
    setText(row.best, best ? lapTimeText(best.seconds) : '');
  }
}
