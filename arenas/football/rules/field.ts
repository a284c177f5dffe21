import type { Humanoid } from '../../../core/bodies/humanoid/humanoid.js';
import { observeBody } from '../../../core/bodies/humanoid/proprioception.js';
import { SOLVER, type Rig } from '../../../core/bodies/humanoid/rig.js';
import { JOINTS } from '../../../core/bodies/humanoid/skeleton.js';
import { areApart, Turf } from '../../../core/bodies/humanoid/turf.js';
import type { World } from '../../../core/snapshot.js';
import { RapierBall, type Ball } from './ball.js';
import { teamsOf, type FootballOptions } from './options.js';
import { buildPitch, pitchOf } from './pitch.js';
import { isClear, isStrikeComing } from './strikes.js';

/** The rules, as they follow the physics within a control step. */
export interface Onlooker {
  /** Before each physics step. */
  tick(): void;
  /** After each move of the ball, which it must read. */
  followBall(): void;
}

/** What the rules need of a player. */
export type Footballer = Pick<Humanoid, 'pose' | 'motion' | 'frames' | 'setPose'>;

/** The physics of a match, without its rules. */
export interface PitchPhysics<Player extends Footballer = Humanoid> extends World {
  /** How many control steps one of its steps lasts. */
  readonly controlSteps: number;
  readonly players: readonly Player[];
  readonly ball: Ball;
  advance(actions: Float32Array, onlooker: Onlooker): void;
  /** Of the ball, in its last move. */
  forEachToucher(visit: (player: number) => void): void;
  observeBody(player: Player, into: Float32Array, at: number): void;
  /** Where players have no bodies for the referee to judge. */
  hasFallen?(player: number): boolean;
}

export class RapierPhysics extends Turf implements PitchPhysics {
  readonly controlSteps = 1;
  readonly observeBody = observeBody;
  readonly players = this.humanoids;
  readonly ball: RapierBall;
  /** Whether no player could reach the ball in the last step. */
  private isBallClear = false;
  private readonly playerOfBody = new Map<number, number>();

  constructor(
    private readonly options: FootballOptions,
    rig: Rig,
    { isFenced = true } = {},
  ) {
    super(teamsOf(options)[0] + teamsOf(options)[1], rig);
    const pitch = pitchOf(options);
    if (isFenced) buildPitch(this.world, pitch);
    this.ball = new RapierBall(this.world, pitch);
    this.players.forEach(({ handles }, player) => handles.forEach((body) => this.playerOfBody.set(body, player)));
  }

  /** In the last physics step. */
  touchesAnother(player: number): boolean {
    const own = this.players[player];
    if (this.players.every((other) => other === own || areApart(own, other))) return false;
    const isAnothers = (body: number): boolean => (this.playerOfBody.get(body) ?? player) !== player;
    return own.handles.some((body) => this.world.presses(body, isAnothers));
  }

  advance(actions: Float32Array, onlooker: Onlooker): void {
    const { players, world } = this;
    for (let player = 0; player < players.length; player++) {
      if (this.options.control === 'torque') players[player].driveWith(actions, player * JOINTS.length);
      else players[player].driveTo(actions, player * JOINTS.length);
    }
    this.step((length) => {
      this.isBallClear = length === 'double';
      const finely = !this.isBallClear && isStrikeComing(world, this.ball, players);
      onlooker.tick();
      if (length === 'double') onlooker.tick();
      for (let left = finely ? SOLVER.substeps : 1; left > 0; left--) {
        world.step(finely ? 'substep' : length);
        onlooker.followBall();
      }
    });
  }

  forEachToucher(visit: (player: number) => void): void {
    if (!this.isBallClear) this.world.forEachPressing(this.ball.handle, (body) => visit(this.playerOfBody.get(body)!));
  }

  protected override canJoinSteps(): boolean {
    return super.canJoinSteps() && isClear(this.ball, this.players);
  }
}
