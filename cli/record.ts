import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { InputError, messageOf } from '../core/errors.js';
import { addSetting, numberWhere, seedFlag, setFlag, wholeNumber } from './flags.js';
import { report } from './output.js';
import { withProgress } from './progress.js';

interface RecordFlags {
  out: string;
  episodes: number;
  against?: string;
  camera: Record<string, unknown>;
  randomShare: number;
  seed: number;
  set: Record<string, unknown>;
}

const share = numberWhere((value) => value >= 0 && value <= 1, 'number from 0 to 1');

export function addRecord(program: Command): void {
  program
    .command('record')
    .description('record frames, actions and rewards, for a network to learn the game from')
    .argument('<task>', 'a shipped task, a module that exports one, or an arena for whole matches')
    .argument('<agent>')
    .requiredOption('--out <dir>', 'a folder with no episodes yet')
    .option('--episodes <n>', 'how many to keep', wholeNumber(1, 999_999), 1000)
    .option('--against <agent>', 'who plays the other side (default: idle)')
    .addOption(
      new Option('--camera <key=value>', 'a setting of the camera; repeat for more')
        .argParser(addSetting)
        .default({}, 'none'),
    )
    .option('--random-share <share>', 'the share of steps that get a random action instead', share, 0)
    .addOption(seedFlag())
    .addOption(setFlag('set an option of the task; repeat for more'))
    .action(recordEpisodes);
}

async function recordEpisodes(task: string, agent: string, { set, ...flags }: RecordFlags): Promise<void> {
  const { episodesIn } = await import('../training/world-model/recording/dataset.js');
  const { record } = await import('../training/world-model/recording/record.js');
  const { out, episodes } = flags;
  if (existsSync(out) && episodesIn(out).length > 0) throw new InputError(`${out} already holds a recording.`);
  const request = { ...flags, task, agent, options: set };
  const steps = await withProgress('episodes', episodes, (advance) => record(request, advance)).catch((error) => {
    throw error.syscall ? new InputError(`Cannot write the recording in ${out}: ${messageOf(error)}.`) : error;
  });
  report({ task, agent, out, episodes, steps }, () => `${episodes} episodes, of ${steps} steps in all, are in ${out}`);
}
