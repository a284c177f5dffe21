import { drillController } from '../../skills/controller.js';
import { STEPS_PER_ORDER } from '../../../../agents/levels/layouts.js';
import type { Controller } from '../../../../agents/levels/levels.js';
import { ActionCodec } from '../../../../core/action-codec.js';
import type { GameEvent } from '../../../../core/arena.js';
import { football } from '../../rules/arena.js';
import type { FootballSimulation } from '../../rules/simulation.js';
import { layOut } from '../../../../core/layout.js';
import { frameOf, NOBODY } from '../../sketch/footage.js';
import type { TaskSetup } from '../../../../training/tasks/task.js';
import type { TeamGame, TeamOptions } from './game.js';
import { loadLayer } from './layer.js';

/** A real match, in which each side's drills carry out its players' orders. */
export class OrderedMatch implements TeamGame {
  readonly play: FootballSimulation;
  readonly events: GameEvent[] = [];
  /** They stay NaN with drills that have no priors. */
  readonly divergences: Float32Array;
  readonly footage: Float32Array[] = [];
  private readonly codec: ActionCodec;
  private readonly codes: Int16Array;
  private readonly observations: Float32Array;
  private readonly joints: Float32Array;
  private controllers?: Controller[];
  private isNewOrder = false;
  /** Who last met the ball in the latest step. */
  private striker = NOBODY;

  constructor(private readonly setup: TaskSetup<TeamOptions>) {
    const { options } = setup;
    const rules = football.rules(options);
    const [players, observation] = [rules.teams[0] + rules.teams[1], layOut(rules.observation)];
    this.play = football.create(setup);
    this.divergences = new Float32Array(players).fill(NaN);
    this.codec = new ActionCodec(layOut(rules.action), players);
    this.codes = new Int16Array(this.codec.size);
    this.joints = new Float32Array(this.codec.size);
    this.observations = new Float32Array(players * observation.size);
  }

  get score(): readonly number[] {
    return this.play.score;
  }

  get seconds(): number {
    return this.setup.options.seconds - this.play.secondsLeft;
  }

  get finished(): boolean {
    return this.play.finished;
  }

  async step(orders: Float32Array): Promise<void> {
    const { play, observations, joints, codec, codes } = this;
    const size = observations.length / play.players.length;
    const isKickOff = this.events.some(({ type }) => type === 'goal');
    this.footage.push(frameOf(play, orders, this.striker, isKickOff));
    this.controllers ??= await Promise.all(play.teams.filter(Boolean).map((_, team) => this.loadController(team)));
    const { x, z } = play.lastContact;
    this.events.length = 0;
    for (let step = 0; step < STEPS_PER_ORDER && !play.finished; step++) {
      this.isNewOrder = step === 0;
      play.players.forEach((_, player) => play.observe(player, observations, player * size));
      await Promise.all(
        this.controllers.map((control, team) =>
          control(this.shareOf(observations, team), this.shareOf(orders, team), this.shareOf(joints, team)),
        ),
      );
      codec.encode(joints, codes);
      codec.decode(codes, joints);
      play.step(joints);
      this.events.push(...play.events);
    }
    this.striker = play.lastContact.x === x && play.lastContact.z === z ? NOBODY : play.lastContact.player;
  }

  observe = (player: number, into: Float32Array, at: number): void => this.play.observe(player, into, at);
  poses = (into: Float32Array): void => this.play.poses(into);
  stats = (team: number): Record<string, number> => this.play.stats(team);
  hash = (): string => this.play.hash();
  snapshot = (): Uint8Array => this.play.snapshot();
  restore = (snapshot: Uint8Array): void => this.play.restore(snapshot);
  dispose = (): void => this.play.dispose();

  /** A side's part of an array that holds as many numbers for each player. */
  private shareOf(all: Float32Array, team: number): Float32Array {
    const split = (all.length / this.play.players.length) * this.play.teams[0];
    return team === 0 ? all.subarray(0, split) : all.subarray(split);
  }

  private async loadController(team: number): Promise<Controller> {
    const { options, sides } = this.setup;
    const { layouts, policy, priors } = await loadLayer(options, sides?.[team]);
    const { teams } = this.play;
    const seat = { players: teams[team], observation: layOut(football.rules(options).observation), options };
    return drillController(seat, {
      layouts,
      policy: async (views, actions) => {
        if (priors && this.isNewOrder)
          this.divergences.set((await priors.run({ observations: views })).divergence, team * teams[0]);
        await policy(views, actions);
      },
    });
  }
}
