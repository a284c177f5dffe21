import type { Action } from '../../agents/bot.js';
import type { Control } from '../../core/scene.js';
import type { MatchDescription } from '../../server/wire.js';
import { rosterOf } from '../match-view/teams.js';
import type { MatchView } from '../match-view/match-view.js';
import { nearestFirst } from '../scene/shots.js';
import { actionOf, bindingsFor } from './bindings.js';
import { controlPanel } from './control-panel.js';
import { Input } from './input.js';
import { Steering } from './steering.js';

/** A person in a seat, who drives one of the side's players at a time. The others get no input. */
export class HumanPlayer {
  private readonly controls: readonly Control[];
  private readonly input: Input;
  /** The numbers of the side's players. */
  private readonly players: number[];
  private readonly steering?: Steering;
  private driven = 0;
  private switching = false;

  constructor(
    view: MatchDescription,
    team: number,
    private readonly matchView: MatchView,
    signal: AbortSignal,
  ) {
    this.controls = view.scene.controls ?? [];
    this.players = rosterOf(view).flatMap((member, player) => (member.team === team ? player : []));
    const bindings = bindingsFor(this.controls, this.players.length > 1);
    this.input = new Input(bindings, signal);
    matchView.footer.append(controlPanel(bindings, this.input, signal));
    // A camera that turned with the player would turn the directions with it.
    if (view.scene.steering) this.steering = new Steering(view.scene.steering, team, this.players, matchView.stage);
    else if (!view.scene.camera.isBoard) matchView.chase();
    matchView.drive(this.players[0]);
  }

  actions(): Action[] {
    const { controls, players, steering } = this;
    const amounts = this.input.read();
    const switching = amounts[controls.length] > 0;
    if (switching && !this.switching) {
      this.driven = this.nextDriven();
      this.matchView.drive(players[this.driven]);
    }
    this.switching = switching;
    const action = actionOf(controls, amounts);
    return players.map((player, place) => {
      const own = place === this.driven ? action : {};
      return steering?.actionOf(player, own) ?? own;
    });
  }

  /** Where play revolves around a ball, it is the team-mate nearest to that. Otherwise each has its turn. */
  private nextDriven(): number {
    const { players, focus } = this.matchView.stage;
    if (players.includes(focus)) return (this.driven + 1) % this.players.length;
    const own = this.players.map((player) => players[player]);
    return own.indexOf(nearestFirst(own.toSpliced(this.driven, 1), focus)[0]);
  }
}
