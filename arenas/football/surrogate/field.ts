import { PHYSICS_STEPS, SOLVER } from '../../../core/bodies/humanoid/rig.js';
import { JOINTS } from '../../../core/bodies/humanoid/skeleton.js';
import { Ball } from '../rules/ball.js';
import type { Field, Onlooker } from '../rules/field.js';
import type { FootballOptions } from '../rules/options.js';
import { pitchOf } from '../rules/pitch.js';
import { pack, unpack } from '../../../core/message-pack.js';
import { SUBSTEP_SECONDS } from '../../humanoid/surrogate/freedom.js';
import { LooseBall } from './loose-ball.js';
import { StandIn } from '../../humanoid/surrogate/stand-in.js';

/** Stand-ins with a ball. The goals have no posts. */
export class StandInField implements Field {
  readonly players: readonly StandIn[];
  readonly ball: Ball;
  private readonly physics = new LooseBall();
  /** A bit for each player. */
  private touchers = 0;

  constructor(options: FootballOptions, length: number) {
    this.players = Array.from({ length }, (_, player) => new StandIn(player));
    this.ball = new Ball(this.physics, pitchOf(options));
  }

  step(actions: Float32Array, onlooker: Onlooker): void {
    const { players } = this;
    for (let player = 0; player < players.length; player++) {
      players[player].driveTo(actions, player * JOINTS.length);
      players[player].beginStep();
    }
    for (let tick = 0; tick < PHYSICS_STEPS; tick++) {
      onlooker.tick();
      this.touchers = 0;
      for (let substep = 0; substep < SOLVER.substeps; substep++) this.substep();
      onlooker.followBall();
    }
    for (const player of players) player.endStep();
  }

  forEachToucher(visit: (player: number) => void): void {
    for (let player = 0; this.touchers >> player > 0; player++) if ((this.touchers >> player) & 1) visit(player);
  }

  snapshot(): Uint8Array {
    const vectors = Object.values(this.physics.state).map((vector) => ({ ...vector }));
    return pack([this.players.map((player) => player.snapshot()), vectors]);
  }

  restore(snapshot: Uint8Array): void {
    const [bodies, vectors] = unpack<[Uint8Array[], object[]]>(snapshot);
    this.players.forEach((player, index) => player.restore(bodies[index]));
    Object.values(this.physics.state).forEach((vector, index) => Object.assign(vector, vectors[index]));
  }

  dispose(): void {}

  private substep(): void {
    const { players, physics } = this;
    physics.fall(SUBSTEP_SECONDS);
    for (let player = 0; player < players.length; player++) {
      const { solver } = players[player];
      players[player].prepare();
      if (physics.meetBody(solver)) this.touchers |= 1 << player;
      for (let other = 0; other < player; other++) solver.jostle(players[other].solver);
    }
    physics.land(SUBSTEP_SECONDS);
    for (const { solver } of players) solver.solve();
  }
}
