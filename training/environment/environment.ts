import type { Seat } from '../../agents/agent.js';
import { seatsFor } from '../../agents/seats.js';
import { limiterFor } from '../../agents/levels/controller.js';
import { loadoutFor } from '../../agents/onnx/load-policy.js';
import { ActionCodec } from '../../core/action-codec.js';
import type { Simulation } from '../../core/arena.js';
import { CameraObservers } from '../../core/camera/observers.js';
import { Random } from '../../core/math/index.js';
import type { OpenTask } from '../tasks/open-task.js';
import type { TaskSetup } from '../tasks/task.js';
import { drawTeam, Episode, type Student } from './episode.js';
import type { Slot, BatchedAgent, Joined } from './slot.js';

export interface Participants {
  /** Plays every side but one. Without it, the caller controls them all. */
  readonly opponent?: BatchedAgent;
  /** Says what it would do on the caller's sides, into `expertActions`. */
  readonly teacher?: BatchedAgent;
  /** Whether those are what the caller plays. The teacher then keeps its own layers. */
  readonly teacherPlays?: boolean;
  /** Where the teacher is a team-mate: how many players come before its own. Each then keeps its own loadout. */
  readonly ownRows?: number;
}

/** How many players the caller controls in one environment. */
export const studentsIn = (seats: readonly Seat[], allSides: boolean): number =>
  allSides ? seats.reduce((sum, { players }) => sum + players, 0) : seats[0].players;

/** Rounds all the players' actions in place, as a match does. One serves many games, and so stays in the cache. */
export function quantiserFor({ seats }: OpenTask): (actions: Float32Array) => void {
  if (seats[0].level) return limiterFor(seats[0].action);
  const codec = new ActionCodec(seats[0].action, studentsIn(seats, true));
  return (actions) => codec.quantise(actions);
}

/** One game after another, with its opponents seated. */
export class Environment {
  episode!: Episode;
  game!: Simulation;
  setup!: TaskSetup;
  observers!: CameraObservers;
  private slots: { readonly agent: BatchedAgent; readonly slot: Slot }[] = [];
  /** Every player's action. */
  readonly actions: Float32Array;
  private playing = false;

  constructor(
    /** Another with the same seats may take its place between episodes. */
    public open: OpenTask,
    readonly participants: Participants,
    private readonly expertActions: Float32Array,
    private readonly quantise = quantiserFor(open),
  ) {
    this.actions = new Float32Array(studentsIn(open.seats, true) * open.seats[0].action.size);
  }

  async begin(seed: number): Promise<void> {
    await this.end();
    const { arena, options } = this.open;
    const random = new Random(seed);
    const seats = seatsFor(arena, options, seed);
    const team = drawTeam(
      seats.map(({ players }) => players),
      options,
      random,
    );

    const students: Student[] = [];
    const loadouts: string[] = [];
    const sides = [];
    let firstPlayer = 0;
    for (const seat of seats) {
      const isOurs = seat.team === team || !this.participants.opponent;
      const { loadout, layers } = await (isOurs
        ? this.seatStudents(seat, firstPlayer, students)
        : this.seatOpponent(seat, firstPlayer));
      if (seat.loadouts.length > 0) loadouts.push(...(loadout ?? Array(seat.players).fill(seat.loadouts[0])));
      sides.push({ isOpponent: !isOurs, layers });
      firstPlayer += seat.players;
    }
    this.setup = { options, seed, loadouts, sides };
    this.game = arena.create(this.setup);
    this.observers = new CameraObservers(arena, this.setup, this.game);
    this.playing = true;
    this.episode = new Episode(this.open, this.game, students, team, random);
  }

  /** Plays the caller's actions and those that the opponents have written, quantised as in a match. */
  step(given: Float32Array, firstRow: number): void | Promise<void> {
    this.quantise(this.actionsWith(given, firstRow));
    return this.game.step(this.actions);
  }

  /** Every player's action: the caller's, among those that the opponents have written. */
  actionsWith(given: Float32Array, firstRow: number): Float32Array {
    const { actions } = this;
    const { students } = this.episode;
    const { size } = this.open.seats[0].action;
    const from = firstRow * size;
    const to = students[0].player * size;
    for (let i = 0; i < students.length * size; i++) actions[to + i] = given[from + i];
    return actions;
  }

  async end(): Promise<void> {
    for (const { agent, slot } of this.slots.splice(0)) await agent.leave(slot);
    if (this.playing) this.game.dispose();
    this.playing = false;
  }

  private async seatStudents(seat: Seat, firstPlayer: number, students: Student[]): Promise<Joined> {
    const { teacher, teacherPlays, ownRows } = this.participants;
    const firstRow = students.length;
    const { loadout } = this.open;
    const taught = teacher && (await this.seat(teacher, seat, firstPlayer, this.expertActions, firstRow));
    for (let index = 0; index < seat.players; index++) students.push({ player: firstPlayer + index, team: seat.team });
    const layers = teacherPlays ? taught?.layers : this.open.layers();
    if (!taught || ownRows === undefined) return { loadout: loadoutFor(seat, loadout) ?? taught?.loadout, layers };
    const chosenFor = (index: number): string =>
      (firstRow + index < ownRows ? loadout : taught.loadout?.[index]) ?? seat.loadouts[0];
    return { loadout: Array.from({ length: seat.players }, (_, index) => chosenFor(index)), layers };
  }

  private async seatOpponent(seat: Seat, firstPlayer: number): Promise<Joined> {
    return seat.players > 0 ? this.seat(this.participants.opponent!, seat, firstPlayer, this.actions, firstPlayer) : {};
  }

  private seat(agent: BatchedAgent, seat: Seat, firstPlayer: number, into: Float32Array, row: number): Promise<Joined> {
    const actions = into.subarray(row * seat.action.size, (row + seat.players) * seat.action.size);
    const slot = { seat, firstPlayer, actions, environment: this };
    this.slots.push({ agent, slot });
    return agent.join(slot);
  }
}
