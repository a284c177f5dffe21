import type { Setup, Simulation } from '../../../core/arena.js';
import { Kart } from '../../../core/bodies/kart.js';
import { CONTROL, KART_ACTION, KART_MODELS } from '../../../core/bodies/kart-model.js';
import { putSeenBy, putSighting } from '../../../core/bodies/kart-senses.js';
import { Missiles, type Missile } from '../../../core/bodies/missiles.js';
import { Pickups, type Pickup } from '../../../core/bodies/pickups.js';
import { deriveSeed, hashPlain, Random } from '../../../core/math/index.js';
import { PlanarWorld, type PlanarBody } from '../../../core/physics/planar-world.js';
import { POSE_SIZE, type GroundPoint } from '../../../core/scene.js';
import { RestorableGame } from '../../../core/snapshot.js';
import { gain, newFighter, STATS, type Fighter } from './fighter.js';
import { ACTION, BUTTON, OBSERVED } from './layout.js';
import { BALLS, FULL_HEALTH, maxSteps, STEP_SECONDS, type BattleOptions } from './options.js';
import { HALF_SIDE, WALLS } from './yard.js';

const PHYSICS_STEPS = 3;
const PHYSICS_SECONDS = STEP_SECONDS / PHYSICS_STEPS;
const RELOAD_SECONDS = 0.5;
const KIT = { health: 25, returnSeconds: 10 };
const BOX = { ammunition: 5, returnSeconds: 10 };
/** In metres. Whatever is placed keeps this far from the walls and from every kart. */
const ROOM = { walls: 3, karts: 5 };

function nearestTo<Thing extends Pickup | PlanarBody>(kart: Kart, things: readonly Thing[]): Thing | undefined {
  let [nearest, least] = [-1, Infinity];
  for (let index = 0; index < things.length; index++) {
    const thing = things[index];
    const distance = 'away' in thing && thing.away > 0 ? Infinity : kart.distanceTo(thing.x, thing.z);
    if (distance < least) [nearest, least] = [index, distance];
  }
  return things[nearest];
}

export class Battle extends RestorableGame implements Simulation {
  readonly karts: readonly Kart[];
  readonly fighters: readonly Fighter[];
  /** The karts that each team plays against. */
  private readonly opponents: readonly (readonly PlanarBody[])[];
  readonly missiles: Missiles;
  readonly kits: Pickups;
  readonly boxes: Pickups;
  /** Kills. */
  readonly score: number[];
  protected readonly world = new PlanarWorld(WALLS);
  private readonly state = { step: 0, placings: 0 };
  private readonly controls = new Float32Array(KART_ACTION.length);

  constructor(private readonly setup: Setup<BattleOptions>) {
    super();
    const { teams, players, kits, boxes } = setup.options;
    const karts = Array.from({ length: teams * players }, () => new Kart(this.world, KART_MODELS.light));
    const teamOf = (player: number): number => this.teamOf(player);
    const spots = (length: number): GroundPoint[] => Array.from({ length }, () => this.freeSpot(this.nextRandom()));
    this.karts = karts;
    this.fighters = karts.map(newFighter);
    this.score = Array<number>(teams).fill(0);
    this.opponents = this.score.map((_, team) => this.world.bodies.filter((_, player) => teamOf(player) !== team));
    this.missiles = new Missiles({ karts, walls: WALLS, teamOf, onHit: this.wound }, BALLS);
    karts.forEach((_, player) => this.revive(player));
    this.kits = new Pickups(spots(kits), KIT.returnSeconds, (player) => this.take(player, 'kits'));
    this.boxes = new Pickups(spots(boxes), BOX.returnSeconds, (player) => this.take(player, 'boxes'));
  }

  get finished(): boolean {
    return this.state.step >= maxSteps(this.setup.options);
  }

  teamOf(player: number): number {
    return Math.floor(player / this.setup.options.players);
  }

  step(actions: Float32Array): void {
    const { karts, fighters, events } = this;
    if (events.length > 0) events.length = 0;
    this.state.step++;
    for (let player = 0; player < karts.length; player++) {
      if (actions[player * ACTION.length + BUTTON.fire] > 0) this.fire(player);
    }
    for (let i = 0; i < PHYSICS_STEPS; i++) this.move(actions);
    for (let player = 0; player < karts.length; player++) {
      const fighter = fighters[player];
      // Rounding keeps the countdown from stopping a hair short of 0.
      fighter.reload = Math.max(0, Math.round(fighter.reload / STEP_SECONDS) - 1) * STEP_SECONDS;
      gain(fighter, 'health', -this.setup.options.drain * STEP_SECONDS);
      if (fighter.health > 0) continue;
      this.note('deaths', player);
      this.revive(player);
    }
  }

  nearestOpponent(player: number): PlanarBody | undefined {
    return nearestTo(this.karts[player], this.opponents[this.teamOf(player)]);
  }

  nearestKit(player: number): Pickup | undefined {
    return nearestTo(this.karts[player], this.kits.all);
  }

  observe(player: number, into: Float32Array, at: number): void {
    const kart = this.karts[player];
    const { body } = kart;
    const { health, ammunition, reload } = this.fighters[player];
    into[at + OBSERVED.health] = health;
    into[at + OBSERVED.ammunition] = ammunition;
    into[at + OBSERVED.reload] = reload;
    putSeenBy(kart, into, at + OBSERVED.velocity, body.vx, body.vz);
    into[at + OBSERVED.spin] = body.spin;
    putSeenBy(kart, into, at + OBSERVED.middle, -body.x, -body.z);
    putSighting(kart, into, at + OBSERVED.opponent, this.nearestOpponent(player));
    putSighting(kart, into, at + OBSERVED.kit, this.nearestKit(player));
    putSighting(kart, into, at + OBSERVED.box, nearestTo(kart, this.boxes.all));
    putSighting(kart, into, at + OBSERVED.missile, this.missiles.threatTo(player));
  }

  poses(into: Float32Array): void {
    const kits = this.world.poses(into);
    const boxes = kits + this.kits.all.length * POSE_SIZE;
    this.kits.poses(into, kits);
    this.boxes.poses(into, boxes);
    this.missiles.poses(into, boxes + this.boxes.all.length * POSE_SIZE);
  }

  /**
   * - `shots`, `hits` and `hitsTaken`: balls fired, those that hit, and those of opponents that hit the team.
   * - `kills` and `deaths`: the score is kills, and a death by the drain is nobody's kill.
   * - `kits` and `boxes`: health kits and gift boxes taken.
   *
   * Each stat has an event of the same name.
   */
  stats(team: number): Record<string, number> {
    const own = this.fighters.filter((_, player) => this.teamOf(player) === team);
    return Object.fromEntries(STATS.map((name) => [name, own.reduce((sum, { stats }) => sum + stats[name], 0)]));
  }

  captions(): string[] {
    return this.fighters.map(({ health, ammunition }) => `♥ ${Math.ceil(health)}  ● ${ammunition}`);
  }

  hash(): string {
    const numbers = [this.state.step, ...this.score, ...this.world.numbers(), ...this.missiles.numbers()];
    for (const { health, ammunition, reload } of this.fighters) numbers.push(health, ammunition, reload);
    for (const { away } of [...this.kits.all, ...this.boxes.all]) numbers.push(away);
    return hashPlain(numbers);
  }

  protected plainState(): object[] {
    const { state, score, fighters, karts, missiles, kits, boxes } = this;
    return [state, score, ...fighters, ...karts.map((kart) => kart.state), ...missiles.all, ...kits.all, ...boxes.all];
  }

  private move(actions: Float32Array): void {
    const { karts, controls } = this;
    for (let player = 0, at = 0; player < karts.length; player++, at += ACTION.length) {
      controls[CONTROL.acceleration] = actions[at + BUTTON.forward];
      controls[CONTROL.brake] = actions[at + BUTTON.back];
      controls[CONTROL.steer] = actions[at + BUTTON.left] - actions[at + BUTTON.right];
      karts[player].drive(controls, 0, PHYSICS_SECONDS);
    }
    this.world.step(PHYSICS_SECONDS);
    for (const kart of karts) kart.followBody();
    this.kits.pass(PHYSICS_SECONDS, karts);
    this.boxes.pass(PHYSICS_SECONDS, karts);
    this.missiles.move(PHYSICS_SECONDS);
  }

  private fire(player: number): void {
    const fighter = this.fighters[player];
    if (fighter.reload > 0 || !gain(fighter, 'ammunition', -1)) return;
    fighter.reload = RELOAD_SECONDS;
    this.missiles.launch('bowling', player);
    this.note('shots', player);
  }

  private readonly wound = ({ owner }: Missile, victim: number): void => {
    const fighter = this.fighters[victim];
    if (fighter.health === 0) return;
    gain(fighter, 'health', -this.setup.options.damage);
    this.note('hits', owner);
    this.note('hitsTaken', victim);
    if (fighter.health > 0) return;
    this.score[this.teamOf(owner)]++;
    this.note('kills', owner);
  };

  /** A kart with no health left is dead, although it only goes at the end of the step. */
  private take(player: number, kind: 'kits' | 'boxes'): boolean {
    const fighter = this.fighters[player];
    if (fighter.health === 0) return false;
    const isTaken = kind === 'kits' ? gain(fighter, 'health', KIT.health) : gain(fighter, 'ammunition', BOX.ammunition);
    if (isTaken) this.note(kind, player);
    return isTaken;
  }

  private revive(player: number): void {
    const random = this.nextRandom();
    this.karts[player].place(...this.freeSpot(random), random.between(-Math.PI, Math.PI));
    Object.assign(this.fighters[player], { health: FULL_HEALTH, ammunition: this.setup.options.ammunition, reload: 0 });
  }

  /** Each placing has a generator of its own, so a snapshot need only count them. */
  private nextRandom(): Random {
    return new Random(deriveSeed(this.setup.seed, this.state.placings++));
  }

  private freeSpot(random: Random): GroundPoint {
    const reach = HALF_SIDE - ROOM.walls;
    for (;;) {
      const [x, z] = [random.between(-reach, reach), random.between(-reach, reach)];
      if (this.karts.every((kart) => kart.distanceTo(x, z) > ROOM.karts)) return [x, z];
    }
  }

  /** An event bears the name of the stat that it adds to. */
  private note(type: (typeof STATS)[number], player: number): void {
    this.fighters[player].stats[type]++;
    this.events.push({ type, team: this.teamOf(player), player });
  }
}
