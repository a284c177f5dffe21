// An arena at one of its game's control levels: the action is the level's, and a step is one period of it.
import type { Layers, Seat } from '../../agents/agent.js';
import { seatsFor } from '../../agents/seats.js';
import { defaultLayers, levelsOf } from '../../agents/games/registry.js';
import { controllerFor } from '../../agents/levels/controller.js';
import type { Controller } from '../../agents/levels/level.js';
import { readBuild, type NewBuild } from '../../agents/onnx/build.js';
import { contentHash } from '../../agents/onnx/fit.js';
import { layersHeldBy, readPolicyFile } from '../../agents/onnx/policy-file.js';
import { ActionCodec } from '../../core/action-codec.js';
import type { Arena, GameEvent, Options, Simulation } from '../../core/arena.js';
import { InputError, unknownName } from '../../core/errors.js';
import { stagingIn } from '../../core/scenario/staging.js';
import type { TaskSetup } from './task.js';

export function atLevel<Given extends Options, Game extends Simulation>(
  arena: Arena<Given, Game>,
  level: string,
): Arena<Given, AtLevel<Game>> {
  const levels = levelsOf(arena.id);
  if (!Object.hasOwn(levels, level)) throw unknownName(`level of ${arena.id}`, level, Object.keys(levels));
  const { period = 1 } = levels[level];
  return {
    ...arena,
    level,
    staging: arena.staging && stagingIn(arena.staging, (game) => (game as AtLevel).play),
    rules(options) {
      const rules = arena.rules(options);
      const action = levels[level].action(options, rules);
      if (!action) throw new InputError(`${arena.id} has no level "${level}" under these options.`);
      const maxSteps = Math.ceil(rules.maxSteps / period);
      return { ...rules, action, stepSeconds: period * rules.stepSeconds, maxSteps };
    },
    scene: (setup) => arena.scene(setup),
    create: (setup) => new AtLevel(arena, level, setup),
  };
}

/** An opponent always keeps the layers that it brings. The learner does unless an option of a layer's name names another. */
export function layersFor(id: string, level: string, options: Options, side?: TaskSide): Layers {
  const defaults = defaultLayers(id, level);
  const among = (given: Options = {}): Layers =>
    Object.fromEntries(Object.entries(given).filter(([name, layer]) => name in defaults && layer)) as Layers;
  const [named, brought] = [among(options), among(side?.layers)];
  return { ...defaults, ...named, ...brought, ...(!side?.isOpponent && named) };
}

type TaskSide = NonNullable<TaskSetup['sides']>[number];

/** The level of a build that is trained in such an arena, and the layers that it holds. */
export function stackOf(
  { id, level = '' }: Pick<Arena, 'id' | 'level'>,
  options: Options,
  from?: string,
): Required<Pick<NewBuild, 'level' | 'below' | 'models'>> {
  const layers = layersFor(id, level, options, { isOpponent: false, layers: layersFrom(from) });
  const held = Object.entries(levelsOf(id)[level].holdsLayers ? layers : {}).map(
    ([name, layer]) => [name, typeof layer === 'string' ? readPolicyFile(layer).bytes : layer] as const,
  );
  const below = Object.fromEntries(held.map(([name, bytes]) => [name, contentHash(bytes)]));
  return { level, below, models: Object.fromEntries(held) };
}

/** Those that learners keep from the build that they go on from. */
export const layersFrom = (folder?: string): Layers =>
  folder === undefined ? {} : layersHeldBy(`The build ${folder}`, readBuild(folder));

/** A game in which each side's controller carries out its players' actions, as in a match. */
export class AtLevel<Game extends Simulation = Simulation> implements Simulation {
  /** The arena's own simulation. */
  readonly play: Game;
  /** Those of the whole period. */
  readonly events: GameEvent[] = [];
  private readonly seats: Seat[];
  private readonly codec: ActionCodec;
  private readonly observations: Float32Array;
  private readonly actions: Float32Array;
  private controllers?: Controller[];

  constructor(
    arena: Arena<Options, Game>,
    private readonly level: string,
    protected readonly setup: TaskSetup,
  ) {
    this.seats = seatsFor(arena, setup.options, setup.seed);
    const [{ action, observation }] = this.seats;
    const players = this.seats.reduce((sum, seat) => sum + seat.players, 0);
    this.play = arena.create(setup);
    this.codec = new ActionCodec(action, players);
    this.actions = new Float32Array(this.codec.size);
    this.observations = new Float32Array(players * observation.size);
  }

  get score(): readonly number[] {
    return this.play.score;
  }

  get finished(): boolean {
    return this.play.finished;
  }

  async step(given: Float32Array): Promise<void> {
    const { play, seats, observations, actions, codec } = this;
    const [{ observation, action, levels }] = seats;
    const { period, size } = levels[this.level];
    this.controllers ??= await this.loadControllers();
    this.events.length = 0;
    for (let step = 0; step < period && !play.finished; step++) {
      for (let at = 0; at < observations.length; at += observation.size)
        play.observe(at / observation.size, observations, at);
      actions.fill(0);
      let end = 0;
      await Promise.all(
        this.controllers.map((control, team) => {
          const first = end;
          end += seats[team].players;
          const own = (all: Float32Array, each: number): Float32Array => all.subarray(first * each, end * each);
          return (
            end > first && control(own(observations, observation.size), own(given, size), own(actions, action.size))
          );
        }),
      );
      codec.quantise(actions);
      await play.step(actions);
      this.events.push(...play.events);
    }
  }

  observe = (player: number, into: Float32Array, at: number): void => this.play.observe(player, into, at);
  poses = (into: Float32Array): void => this.play.poses(into);
  stats = (team: number): Record<string, number> => this.play.stats(team);
  hash = (): string => this.play.hash();
  snapshot = (): Uint8Array => this.play.snapshot();
  restore = (snapshot: Uint8Array): void => this.play.restore(snapshot);
  dispose = (): void => this.play.dispose();

  protected async controllerFor(seat: Seat, layers: Layers): Promise<Controller> {
    return (await controllerFor(seat, this.level, layers)) ?? ((_, given, actions) => actions.set(given));
  }

  private async loadControllers(): Promise<Controller[]> {
    const { options, sides } = this.setup;
    const controllers = [];
    for (const seat of this.seats)
      controllers.push(await this.controllerFor(seat, layersFor(seat.arena, this.level, options, sides?.[seat.team])));
    return controllers;
  }
}
