import type { Figure } from '../../../core/bodies/humanoid/figure.js';
import type { Humanoid } from '../../../core/bodies/humanoid/humanoid.js';
import { observeBody } from '../../../core/bodies/humanoid/proprioception.js';
import { SOLVER, type Rig } from '../../../core/bodies/humanoid/rig.js';
import { JOINTS } from '../../../core/bodies/humanoid/skeleton.js';
import { Turf } from '../../../core/bodies/humanoid/turf.js';
import { Ball } from './ball.js';
import type { FootballOptions } from './options.js';
import { buildPitch, pitchOf } from './pitch.js';
import { isStrikeComing } from './strikes.js';

/** The rules, as they follow the physics within a control step. */
export interface Onlooker {
  /** Before each physics step. */
  tick(): void;
  /** After each move of the ball, which it must read. */
  followBall(): void;
}

/** What the rules need of a player. */
export type Footballer = Pick<Figure, 'pose' | 'motion' | 'frames' | 'setPose'>;

/** The physics of a match, without its rules. */
export interface PitchPhysics<Player extends Footballer = Figure> {
  /** How many control steps one of its steps lasts. */
  readonly controlSteps: number;
  readonly players: readonly Player[];
  readonly ball: Ball;
  step(actions: Float32Array, onlooker: Onlooker): void;
  /** Of the ball, in its last move. */
  forEachToucher(visit: (player: number) => void): void;
  observeBody(player: Player, into: Float32Array, at: number): void;
  /** Where players have no bodies for the referee to judge. */
  hasFallen?(player: number): boolean;
  snapshot(): Uint8Array;
  restore(snapshot: Uint8Array): void;
  dispose(): void;
}

export class RapierPhysics implements PitchPhysics {
  readonly controlSteps = 1;
  readonly observeBody = observeBody;
  readonly players: readonly Humanoid[];
  readonly ball: Ball;
  private readonly turf: Turf;
  private readonly playerOfBody = new Map<number, number>();

  constructor(
    private readonly options: FootballOptions,
    players: number,
    rig: Rig,
  ) {
    const pitch = pitchOf(options);
    this.turf = new Turf(players, rig);
    this.players = this.turf.humanoids;
    buildPitch(this.turf.world, pitch);
    this.ball = new Ball(this.turf.world, pitch);
    this.players.forEach(({ handles }, player) => handles.forEach((body) => this.playerOfBody.set(body, player)));
  }

  step(actions: Float32Array, onlooker: Onlooker): void {
    const { players, turf } = this;
    for (let player = 0; player < players.length; player++) {
      if (this.options.control === 'torque') players[player].driveWith(actions, player * JOINTS.length);
      else players[player].driveTo(actions, player * JOINTS.length);
    }
    turf.step(() => {
      const finely = isStrikeComing(turf.world, this.ball, players);
      onlooker.tick();
      for (let left = finely ? SOLVER.substeps : 1; left > 0; left--) {
        turf.world.step(finely ? 'substep' : 'step');
        onlooker.followBall();
      }
    });
  }

  forEachToucher(visit: (player: number) => void): void {
    this.turf.world.forEachPressing(this.ball.handle, (body) => visit(this.playerOfBody.get(body)!));
  }

  snapshot(): Uint8Array {
    return this.turf.snapshot();
  }

  restore(snapshot: Uint8Array): void {
    this.turf.restore(snapshot);
  }

  dispose(): void {
    this.turf.dispose();
  }
}
