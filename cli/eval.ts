import type { Command } from 'commander';
import { repeated, seedFlag, setFlag, wholeNumber } from './flags.js';
import { notify, report, table } from './output.js';
import { showProgress } from './progress.js';

interface EvalFlags {
  episodes?: number;
  against?: string;
  start?: string[];
  seed: number;
  set: Record<string, unknown>;
}

export function addEval(program: Command): void {
  program
    .command('eval')
    .description('measure any agent on a training task')
    .argument('<task>', 'a shipped task, a module that exports one, or an arena for whole matches')
    .argument('<agent>')
    .option('--episodes <n>', 'how many to play (default: 100)', wholeNumber(1, 1_000_000))
    .option('--against <agent>', 'who plays the other side (default: idle)')
    .option('--start <name>', "one of the task's start states; repeat to mix them", repeated)
    .addOption(seedFlag())
    .addOption(setFlag('set an option of the task; repeat for more'))
    .action(measure);
}

async function measure(task: string, agent: string, flags: EvalFlags, command: Command): Promise<void> {
  const { evaluate, DEFAULT_EPISODES } = await import('../training/environment/evaluate.js');
  const { episodes = DEFAULT_EPISODES, against, seed, set: options } = flags;
  const starts = flags.start && Object.fromEntries(flags.start.map((name) => [name, 1]));
  const progress = await showProgress('episodes', 0, episodes);
  const request = { task, agent, against, episodes, seed, options, starts };
  const evaluation = await evaluate(request, progress.advance).finally(progress.stop);
  evaluation.notes.forEach(notify);
  const rows = Object.entries(evaluation.metrics).map(([name, mean]) => [name, mean.toFixed(3)]);
  report(command, { task, agent, ...evaluation }, () => table([[task, `mean of ${episodes}`], ...rows]));
}
