// A scenario is an option of its arena, so it goes wherever a match goes: to workers, rooms, bots and replays.
import type { Arena, Options, Setup, Simulation } from '../arena.js';
import { assetOf, type Asset } from '../asset.js';
import { deriveSeed, MAX_SEED, Random } from '../math/index.js';
import { ballOf, problemOf, scenarioSchema, TIME, type Ranges, type Scenario } from './schema.js';
import type { Placement, Staging } from './staging.js';

export const scenarioIn = ({ scenario }: Options): Scenario | undefined =>
  (scenario as Asset<Scenario> | undefined)?.content;

/** Gives an arena the option `scenario`. Its simulation must call `startScenario`. */
export function withScenarios<GameOptions extends Options, Game extends Simulation>(
  arena: Arena<GameOptions, Game>,
  typed: Staging<NoInfer<GameOptions>, NoInfer<Game>>,
): Arena<GameOptions, Game> {
  if (!arena.options?.shape) throw new Error('Its options must be a z.object, even if an empty one.');
  const staging = typed as Staging;
  const scenario = assetOf(scenarioSchema(staging))
    .optional()
    .describe('A scenario, by its name or file: how the match starts, and what ends it');
  const options = arena.options.safeExtend({ scenario }).superRefine((given, context) => {
    const content = scenarioIn(given);
    if (!content || context.issues.length > 0) return;
    const problem = problemOf(staging, content, given, arena.rules(given as GameOptions).teams);
    if (problem) context.addIssue({ ...problem, code: 'custom', path: ['scenario', 'content', ...problem.path] });
  });
  return { ...arena, options: options as unknown as typeof arena.options, staging };
}

/** Draws a place for everything. The scenario's `players` are the side `team`. */
export function arrange(staging: Staging, game: Simulation, scenario: Scenario, random: Random, team = 0): void {
  const sign = team === 1 && staging.hasEnds ? -1 : 1;
  const draw = (ranges: Ranges): Placement => {
    const [x, z, degrees, speed, height, climb] = (['x', 'z', 'heading', 'speed', 'height', 'climb'] as const).map(
      (name) => random.between(...(ranges[name] ?? ([0, 0] as const))),
    );
    return { x: sign * x, z: sign * z, heading: Math.PI * (degrees / 180 + Number(sign < 0)), speed, height, climb };
  };
  const sides = [scenario.players.map(draw), scenario.opponents.map(draw)];
  const ball = ballOf(staging, scenario);
  staging.place(game, [...sides[team], ...sides[1 - team]], ball && draw(ball));
}

/** It holds no state, so a snapshot needs nothing of it. */
export interface ScenarioJudge {
  /** Whether one of the scenario's endings holds. The simulation is then `finished`. */
  isOver(): boolean;
  /** For the simulation's own stats. The second side succeeds when the game is over and the first has not. */
  stats(team: number): { success: number };
}

/** Call it last when a simulation is made. With no scenario among the options, it does nothing. */
export function startScenario<GameOptions extends Options, Game extends Simulation>(
  staging: Staging<NoInfer<GameOptions>, NoInfer<Game>>,
  game: Game,
  { options, seed }: Setup<GameOptions>,
): ScenarioJudge | undefined {
  const scenario = scenarioIn(options);
  if (!scenario) return undefined;
  // Games derive their own seeds by counting up from 0.
  arrange(staging as Staging, game, scenario, new Random(deriveSeed(seed, MAX_SEED)));
  const { success, failure } = scenario;
  const holds = (name: string): boolean => name !== TIME && staging.endings[name](game);
  return {
    isOver: () => success.some(holds) || failure.some(holds),
    stats(team) {
      const succeeded = !failure.some(holds) && (success.includes(TIME) || success.some(holds));
      return { success: Number(game.finished && succeeded === (team === 0)) };
    },
  };
}
