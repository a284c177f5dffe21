import { PHYSICS_STEPS } from '../../arenas/bodies/humanoid/rig.js';
import type { TrainingPitch } from '../../arenas/drills/training-pitch.js';
import { Ball } from '../../arenas/football/ball.js';
import type { Pitch } from '../../arenas/football/pitch.js';
import { Scorer } from '../../arenas/football/scorer.js';
import { Vec3 } from '../../arenas/math/vec3.js';
import { pack, unpack } from '../../common/message-pack.js';
import type { Articulation } from './articulation.js';
import { LooseBall } from './loose-ball.js';
import { StandIn } from './stand-in.js';

const AT_REST = new Vec3();

/** The stand-in with a ball. The goal has no posts, and only the legs touch the ball. */
export class StandInPitch implements TrainingPitch {
  readonly players = [new StandIn()];
  readonly ball: Ball;
  private readonly physics = new LooseBall();
  private readonly scorer: Scorer;

  constructor(pitch: Pitch) {
    this.ball = new Ball(this.physics, pitch);
    this.scorer = new Scorer([1, 0], pitch);
  }

  get score(): readonly number[] {
    return this.scorer.state.score;
  }

  placeBall(position: Vec3, velocity = AT_REST): void {
    this.ball.place(position, velocity);
  }

  step(actions: Float32Array): void {
    const { ball, scorer } = this;
    this.players[0].driveTo(actions);
    this.players[0].step(this.moveBall);
    for (let tick = 0; tick < PHYSICS_STEPS; tick++) scorer.tick();
    scorer.events.length = 0;
    ball.keepInPlay();
    if (ball.scoringTeam === undefined) return;
    scorer.goal(ball.scoringTeam);
    this.placeBall(AT_REST);
  }

  stats(): Record<string, number> {
    return this.scorer.state.stats[0];
  }

  snapshot(): Uint8Array {
    const vectors = Object.values(this.physics.state).map((vector) => ({ ...vector }));
    return pack([this.players[0].snapshot(), this.scorer.state, ...vectors]);
  }

  restore(snapshot: Uint8Array): void {
    const [body, ...saved] = unpack<[Uint8Array, ...object[]]>(snapshot);
    this.players[0].restore(body);
    [this.scorer.state, ...Object.values(this.physics.state)].forEach((part, at) => Object.assign(part, saved[at]));
    this.ball.read();
  }

  dispose(): void {}

  private readonly moveBall = (body: Articulation): void => {
    if (this.physics.advance(body)) this.scorer.contact(0, this.physics.state);
  };
}
