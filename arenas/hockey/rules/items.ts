import type { Kart } from '../../../core/bodies/kart.js';
import type { PlanarBody } from '../../../core/physics/planar-world.js';
import { Missiles, MISSILES, missileBodies, type Missile } from '../../../core/bodies/missiles.js';
import { CONTROL, KART_ACTION } from '../../../core/bodies/kart-model.js';
import { GIFT_BOX, Pickups } from '../../../core/bodies/pickups.js';
import type { GameEvent } from '../../../core/arena.js';
import { deriveSeed, length2 } from '../../../core/math/index.js';
import { POSE_SIZE, type SceneBody } from '../../../core/scene.js';
import { GIFT_BOXES, PUCK, WALLS } from './rink.js';
import type { HockeyScorer } from './scorer.js';

/** What moves on the ice. */
export interface Ice {
  readonly karts: readonly Kart[];
  readonly puck: PlanarBody;
  rescueLeft(player: number): number;
}

const THROWN = ['bubblegum', 'cake', 'bowling'] as const;
/** In SuperTuxKart's order. A box holds any one of them. */
export const ITEMS = [...THROWN, 'zipper'] as const;

const EMPTY = -1;
const BOX_RETURN_SECONDS = 2;
const STUN_SECONDS = { bubblegum: 1, cake: 2, bowling: 2 };
/** In m/s, at once and on top speed. */
const ZIPPER = { kick: 4.5, boostSpeed: 10, seconds: 3 };
/** The share of their closing speed that a bowling ball gives the puck. */
const PUCK_KICK = 0.8;
/** Keeps the gifts' random numbers apart from those of face-offs. */
const GIFTS = 0x6966;

export const itemBodies = (karts: number): SceneBody[] => [
  ...GIFT_BOXES.map(() => GIFT_BOX),
  ...missileBodies(karts, THROWN),
];

/** The gift boxes, what each kart has from them, and what it has fired. */
export class Items {
  readonly boxes = new Pickups(GIFT_BOXES, BOX_RETURN_SECONDS, (player) => this.give(player));
  readonly missiles: Missiles;
  /** For each kart: the index of its item, and the seconds for which it is still stopped. */
  readonly held: number[];
  readonly stuns: number[];
  private readonly counts = { gifts: [0, 0], hits: [0, 0] };

  constructor(
    private readonly game: Ice,
    private readonly scorer: HockeyScorer,
    private readonly seed: number,
  ) {
    const { karts } = game;
    const teamOf = (player: number): number => scorer.teamOf(player);
    this.missiles = new Missiles({ karts, walls: WALLS, teamOf, onHit: this.stun }, THROWN);
    this.held = karts.map(() => EMPTY);
    this.stuns = karts.map(() => 0);
  }

  fire(actions: Float32Array): void {
    const { held, stuns, game } = this;
    for (let player = 0; player < held.length; player++) {
      if (held[player] === EMPTY || actions[player * KART_ACTION.length + CONTROL.fire] === 0) continue;
      if (stuns[player] > 0 || game.rescueLeft(player) > 0) continue;
      const item = ITEMS[held[player]];
      held[player] = EMPTY;
      if (item === 'zipper') this.zip(player);
      else this.missiles.launch(item, player);
      this.note('fire', player);
    }
  }

  pass(seconds: number): void {
    const { stuns, missiles, game } = this;
    for (let player = 0; player < stuns.length; player++) stuns[player] = Math.max(0, stuns[player] - seconds);
    this.boxes.pass(seconds, game.karts);
    missiles.move(seconds);
    for (const missile of missiles.all) if (missile.kind === 'bowling' && missile.secondsLeft > 0) this.bowl(missile);
  }

  /** For a face-off. Karts keep what they hold. */
  clearIce(): void {
    this.stuns.fill(0);
    for (const missile of this.missiles.all) missile.secondsLeft = 0;
  }

  poses(into: Float32Array, at: number): void {
    this.boxes.poses(into, at);
    this.missiles.poses(into, at + GIFT_BOXES.length * POSE_SIZE);
  }

  stats(team: number): Record<string, number> {
    return { gifts: this.counts.gifts[team], hits: this.counts.hits[team] };
  }

  captions(): string[] {
    return this.held.map((item, player) => (this.stuns[player] > 0 ? 'stunned' : item === EMPTY ? '' : ITEMS[item]));
  }

  /** For a hash. */
  numbers(): number[] {
    return [...this.held, ...this.stuns, ...this.boxes.all.map(({ away }) => away), ...this.missiles.numbers()];
  }

  plainState(): object[] {
    return [this.counts, this.held, this.stuns, ...this.boxes.all, ...this.missiles.all];
  }

  private give(player: number): boolean {
    if (this.held[player] !== EMPTY) return false;
    const team = this.scorer.teamOf(player);
    this.held[player] = deriveSeed(this.seed, GIFTS, team, this.counts.gifts[team]++) % ITEMS.length;
    this.note('gift', player);
    return true;
  }

  private zip(player: number): void {
    const { body, state } = this.game.karts[player];
    body.vx += ZIPPER.kick * state.forwardX;
    body.vz += ZIPPER.kick * state.forwardZ;
    state.boost = ZIPPER.seconds;
    state.boostSpeed = ZIPPER.boostSpeed;
  }

  private readonly stun = ({ kind, owner }: Missile, victim: number): void => {
    this.stuns[victim] = Math.max(this.stuns[victim], STUN_SECONDS[kind]);
    this.counts.hits[this.scorer.teamOf(owner)]++;
    this.note('hit', owner);
  };

  /** A ball that meets the puck is spent on it, and counts as its owner's touch. */
  private bowl(ball: Missile): void {
    const { puck } = this.game;
    const [dx, dz] = [puck.x - ball.x, puck.z - ball.z];
    const closing = (ball.vx - puck.vx) * dx + (ball.vz - puck.vz) * dz;
    if (closing <= 0 || length2(dx, dz) > PUCK.radius + MISSILES.bowling.radius) return;
    const push = (PUCK_KICK * closing) / (dx * dx + dz * dz);
    puck.vx += push * dx;
    puck.vz += push * dz;
    ball.secondsLeft = 0;
    this.scorer.contact(ball.owner, puck);
  }

  private note(type: GameEvent['type'], player: number): void {
    this.scorer.events.push({ type, team: this.scorer.teamOf(player), player });
  }
}
