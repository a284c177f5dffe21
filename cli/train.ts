import type { Command } from 'commander';
import type { Address } from '../server/rooms/listen.js';
import type { TrainResult } from '../training/index.js';
import { addAddressFlags, newRunFolder, positiveNumber, seedFlag, setFlag, workersFlag } from './flags.js';
import { linkTo, serveUntilInterrupted, startServer } from './hosting.js';
import { interruption } from './interrupt.js';
import { EXIT_CHECK_FAILED, notify, report, table } from './output.js';
import { compact, showTraining } from './training-progress.js';

const PAGE = '#/training';

interface TrainFlags extends Address {
  watch?: boolean;
  out?: string;
  minutes?: number;
  workers?: number;
  engine?: string;
  seed: number;
  set: Record<string, unknown>;
}

export function addTrain(program: Command): void {
  const command = program
    .command('train')
    .description('train a build through the stages of a curriculum')
    .argument('<curriculum>', 'a shipped name, such as hockey-quickstart, or a YAML file')
    .option('--out <dir>', 'where the run goes; give it again to resume (default: a new folder in runs/)')
    .option('--minutes <n>', 'stop cleanly after this long', positiveNumber)
    .addOption(seedFlag())
    .addOption(setFlag("set a task's option, a KEY of every stage, or STAGE.KEY; repeat for more"))
    .addOption(workersFlag('rollouts and matches'))
    .option('--engine <name>', 'onnx (the default), webgpu or tfjs-gpu')
    .option('--watch', 'draw live curves, and play the latest build, in a browser')
    .action(runCurriculum);
  addAddressFlags(command);
}

async function runCurriculum(curriculum: string, flags: TrainFlags): Promise<void> {
  const signal = interruption();
  const { train } = await import('../training/runs/train.js');
  const { howToResume } = await import('./hints.js');
  const { out = newRunFolder('train') } = flags;
  const server = flags.watch ? await startServer(flags) : undefined;
  const onResolvedStage = server && (await import('../training/runs/dashboard.js')).serveRun(server, out);
  if (server) notify(`Watch at ${linkTo(server, PAGE)}`);
  const { stop, ...listeners } = await showTraining();
  const result = await train(curriculum, {
    ...flags,
    ...listeners,
    out,
    signal,
    onResolvedStage,
    onNotice: notify,
  }).finally(stop);

  if (result.status === 'stopped') notify(`Stopped. ${howToResume(out)}`);
  if (result.message !== undefined) {
    notify(`touchline: ${result.message}`);
    process.exitCode = EXIT_CHECK_FAILED;
  }
  report({ curriculum, out, ...result }, () => describe(result));
  if (server && result.status === 'finished') await serveUntilInterrupted(server, PAGE, signal);
  await server?.close();
}

function describe({ stages, steps, seconds, agent }: TrainResult): string {
  const rows = stages.map(({ name, finished, gate, steps }) => [
    name,
    finished ? 'finished' : 'unfinished',
    gate ? `${gate.measure} ${gate.value.toFixed(2)}` : '',
    compact(steps),
  ]);
  const summary = `${compact(steps)} steps in ${Math.round(seconds)} s. The build is ${agent}`;
  return `${table([['Stage', '', 'Gate', 'Steps'], ...rows], 3)}\n\n${summary}`;
}
