import type { Options, Simulation } from '../../core/arena.js';
import type { Random } from '../../core/math/index.js';
import { InputError } from '../../core/errors.js';
import { scenarioIn } from '../../core/scenario/scenario.js';
import type { OpenTask, WeightedStart } from '../tasks/open-task.js';

/** A player that the caller controls. */
export interface Student {
  readonly player: number;
  readonly team: number;
}

export interface EpisodeSnapshot {
  readonly steps: number;
  readonly measures: readonly number[];
  readonly totals: readonly number[];
}

/** One game of a task, with the rewards that its students have earned. */
export class Episode {
  /** Its place among the task's starts. */
  readonly start: number;
  /** What each term gave each student in the last step, before its weight. */
  readonly amounts: Float64Array;
  private steps = 0;
  /** Each term's last measure for each student. */
  private readonly measures: Float64Array;
  /** Each weighted term, summed over the steps, for each student. */
  private readonly totals: Float64Array;

  /** `team` is the side that starts are arranged for, and that metrics describe by default. */
  constructor(
    private readonly open: OpenTask,
    readonly game: Simulation,
    readonly students: readonly Student[],
    private readonly team: number,
    random: Random,
  ) {
    const { starts, terms } = open;
    this.start = beginWith(starts, game, random, team);
    this.totals = new Float64Array(students.length * terms.length);
    this.amounts = this.totals.slice();
    this.measures = Float64Array.from(
      students.flatMap(({ player, team }) =>
        terms.map((term) => (term.isChange ? term.measure(game, player, team) : 0)),
      ),
    );
  }

  /** Call once after each step of the game. It writes each student's reward, and says whether and how the episode ended. */
  settle(rewards: Float32Array, firstRow: number): 'terminated' | 'truncated' | undefined {
    const { game, open, students } = this;
    for (let index = 0; index < students.length; index++) rewards[firstRow + index] = this.rewardOf(index);
    const outOfTime = ++this.steps >= open.maxSteps;
    const terminated = open.task.terminated(game, outOfTime);
    open.task.watch?.(game, terminated);
    if (terminated) return 'terminated';
    return outOfTime || game.finished ? 'truncated' : undefined;
  }

  get trajectory(): readonly Float32Array[] | undefined {
    return this.open.task.trajectory?.(this.game);
  }

  /** Those of some students of one side, with the mean of what they earned. */
  metrics(among = this.students.filter(({ team }) => team === this.team)): Record<string, number> {
    const { task, terms, seats } = this.open;
    const [{ team }] = among;
    const totalOf = (student: Student, term: number): number =>
      this.totals[this.students.indexOf(student) * terms.length + term];
    const earned = terms.map((_, term) => among.reduce((sum, one) => sum + totalOf(one, term), 0) / among.length);
    return {
      ...task.metrics(this.game, team),
      seconds: this.steps * seats[team].stepSeconds,
      return: earned.reduce((sum, total) => sum + total, 0),
      ...Object.fromEntries(terms.map(({ name }, term) => [`reward/${name}`, earned[term]])),
    };
  }

  /** With the game's own snapshot, this is all that the episode holds. */
  snapshot(): EpisodeSnapshot {
    return { steps: this.steps, measures: [...this.measures], totals: [...this.totals] };
  }

  restore({ steps, measures, totals }: EpisodeSnapshot): void {
    this.steps = steps;
    this.measures.set(measures);
    this.totals.set(totals);
  }

  private rewardOf(index: number): number {
    const { game, measures, totals, amounts } = this;
    const { terms } = this.open;
    const { player, team } = this.students[index];
    let reward = 0;
    for (let term = 0, at = index * terms.length; term < terms.length; term++, at++) {
      const { name, measure, weight, isChange, when } = terms[term];
      const measured = measure(game, player, team);
      if (!Number.isFinite(measured)) throw new InputError(`The reward ${name} gave ${measured}, not a finite number.`);
      amounts[at] = when && !when(game, player) ? 0 : measured - measures[at];
      if (isChange) measures[at] = measured;
      totals[at] += weight * amounts[at];
      reward += weight * amounts[at];
    }
    return reward;
  }
}

/** The side that learns. It is the first where the sides differ, in their numbers or in their parts in a scenario. */
export const drawTeam = (teams: readonly number[], options: Options, random: Random): number =>
  !scenarioIn(options) && teams.every((players) => players === teams[0]) ? random.below(teams.length) : 0;

/** Arranges the game with one of the starts, if there are any. Returns its place among them. */
export function beginWith(
  starts: readonly Pick<WeightedStart, 'weight' | 'arrange'>[],
  game: Simulation,
  random: Random,
  team: number,
): number {
  if (starts.length === 0) return 0;
  const start = drawByWeight(starts, random);
  start.arrange(game, random, team);
  return starts.indexOf(start);
}

export function drawByWeight<Choice extends { readonly weight: number }>(
  choices: readonly Choice[],
  random: Random,
): Choice {
  let left = random.next() * choices.reduce((sum, { weight }) => sum + weight, 0);
  return choices.find(({ weight }) => (left -= weight) < 0) ?? choices[0];
}
