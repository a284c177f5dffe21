import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import type { Comparison } from '../server/tournament/compare.js';
import type { Hypotheses } from '../server/tournament/statistics/sprt.js';
import { describeFaults } from './describe-results.js';
import { addExecutorFlags, executorFor, type ExecutorFlags } from './executor.js';
import { addTimeFlags, conditionsOf, seedFlag, setFlag, wholeNumber, type ConditionFlags } from './flags.js';
import { EXIT_CHECK_FAILED, report } from './output.js';
import { withProgress } from './progress.js';

interface CompareFlags extends ConditionFlags, ExecutorFlags, Partial<Hypotheses> {
  seed: number;
  maxGames: number;
  requireStronger?: boolean;
}

export function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('test whether one bot is stronger than another, in as few games as that takes')
    .argument('<arena>')
    .argument('<candidate>')
    .argument('<baseline>')
    .option('--require-stronger', 'exit 1 unless the verdict is "stronger"')
    .option('--elo0 <n>', 'the lead that does not count, in normalised Elo (default: 0)', Number)
    .option('--elo1 <n>', 'the lead that should be found (default: 50)', Number)
    .option('--alpha <p>', 'the chance of a false "stronger" (default: 0.05)', Number)
    .option('--beta <p>', 'the chance of a false "not-stronger" (default: 0.05)', Number)
    .option('--max-games <n>', 'give up as "undecided" after this many', wholeNumber(2, 1_000_000), 2000)
    .addOption(seedFlag())
    .addOption(setFlag())
    .action(run);
  addTimeFlags(addExecutorFlags(command));
}

async function run(arena: string, candidate: string, baseline: string, flags: CompareFlags): Promise<void> {
  const { planTournament } = await import('../server/tournament/plan.js');
  const { compare } = await import('../server/tournament/compare.js');
  const agents = [candidate, baseline];
  const plan = await planTournament({ ...conditionsOf(arena, flags), agents, games: flags.maxGames, seed: flags.seed });
  if (plan.entrants.length !== 2)
    throw new InputError(`"compare" takes two bots, but these match ${plan.entrants.length}.`);

  const executor = await executorFor(flags);
  const comparison = await withProgress('pairs at most', plan.games / 2, (onPair) =>
    compare(plan, executor, { ...flags, onPair }),
  ).finally(() => executor.close());
  report({ candidate, baseline, ...comparison }, () => describe(candidate, baseline, comparison));
  if (flags.requireStronger && comparison.verdict !== 'stronger') process.exitCode = EXIT_CHECK_FAILED;
}

function describe(candidate: string, baseline: string, comparison: Comparison): string {
  const { verdict, games, elo, interval, llr, bounds, pairs, standings } = comparison;
  const [low, high] = interval.map(Math.round);
  return [
    `${verdict}: ${candidate} against ${baseline}, after ${games} games`,
    `Elo ${Math.round(elo)} (95%: ${low} to ${high}), LLR ${llr.toFixed(2)} (bounds ${bounds.map((bound) => bound.toFixed(2)).join(', ')})`,
    `Pairs worth 0, 0.5, 1, 1.5 and 2 points: ${pairs.join(', ')}`,
    ...describeFaults(standings),
  ].join('\n');
}
