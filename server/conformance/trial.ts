import { ActionCodec } from '../../core/action-codec.js';
import type { Arena, Rules, Setup, Simulation } from '../../core/arena.js';
import { layOut, rangesOf, type Layout } from '../../core/layout.js';
import { deriveSeed, Random } from '../../core/math/index.js';

/** Each draw of actions is held this long, since new ones at every step would cancel out and go nowhere. */
const STEPS_PER_DRAW = 5;
/** Of the draws, these shares are zero and at a bound. The rest are anywhere in range. */
const SHARE = { idle: 0.1, extreme: 0.4 };
const MEMBERS = 'score finished events step observe poses stats hash snapshot restore dispose'.split(' ');

/** What a check found, as against an error in the arena's own code. */
export class Flaw extends Error {}

export function insist(condition: unknown, problem: string): asserts condition {
  if (!condition) throw new Flaw(problem);
}

export function requireMembers(subject: string, value: unknown, members: readonly string[]): void {
  const missing = members.filter((member) => Object(value)[member] === undefined);
  insist(missing.length === 0, `${subject} lacks ${missing.join(', ')}`);
}

/** An arena under test, and the one sequence of actions that every check plays. */
export class ArenaUnderTest {
  readonly rules: Rules;
  readonly players: number;
  readonly observation: Layout;
  readonly steps: number;

  constructor(
    readonly arena: Arena,
    readonly setup: Setup,
    mostSteps: number,
  ) {
    this.rules = arena.rules(setup.options);
    this.players = this.rules.teams.reduce((sum, count) => sum + count);
    this.observation = layOut(this.rules.observation);
    this.steps = Math.min(mostSteps, this.rules.maxSteps);
  }

  /** Lends out a new simulation, and disposes of it afterwards. */
  async with<Result>(use: (simulation: Simulation) => Promise<Result>): Promise<Result> {
    const simulation = this.arena.create(this.setup);
    requireMembers('the simulation', simulation, MEMBERS);
    try {
      return await use(simulation);
    } finally {
      simulation.dispose();
    }
  }

  /** Plays from one step to another, or until the game ends, and yields the count of steps after each. */
  async *play(simulation: Simulation, from = 0, to = this.steps): AsyncGenerator<number> {
    for (let step = from, actions; step < to && !simulation.finished; step++) {
      if (actions === undefined || step % STEPS_PER_DRAW === 0) actions = this.draw(Math.floor(step / STEPS_PER_DRAW));
      await simulation.step(actions.slice());
      yield step + 1;
    }
  }

  /** As `play`, with nobody looking. It gives the step that it reached. */
  async run(simulation: Simulation, from = 0, to = this.steps): Promise<number> {
    let reached = from;
    for await (reached of this.play(simulation, from, to));
    return reached;
  }

  /** Clamped and quantised, as in a match. */
  private draw(index: number): Float32Array {
    const layout = layOut(this.rules.action);
    const ranges = rangesOf(layout);
    const random = new Random(deriveSeed(this.setup.seed, index));
    const kind = random.next();
    const actions = Float32Array.from({ length: this.players * layout.size }, (_, at) => {
      const { min, max } = ranges[at % layout.size];
      if (kind < SHARE.idle) return 0;
      return kind < SHARE.idle + SHARE.extreme ? [min, max][random.below(2)] : random.between(min, max);
    });
    new ActionCodec(layout, this.players).quantise(actions);
    return actions;
  }
}
