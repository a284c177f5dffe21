import type { Command } from 'commander';
import type { Address } from '../server/rooms/listen.js';
import type { MatchServer } from '../server/rooms/server.js';
import type { TrainOptions, TrainResult } from '../training/index.js';
import type { Dashboard } from '../training/reports/dashboard.js';
import { describeRuns } from './describe-runs.js';
import {
  addAddressFlags,
  addSweptValues,
  newRunFolder,
  positiveNumber,
  seedFlag,
  setFlag,
  wholeNumber,
  workersFlag,
} from './flags.js';
import { linkTo, serveUntilInterrupted, startServer } from './hosting.js';
import { interruption } from './interrupt.js';
import { EXIT_CHECK_FAILED, notify, report, table } from './output.js';
import { compact, showSweep, showTraining } from './training-progress.js';

const PAGE = '#/training';

interface TrainFlags extends Address {
  watch?: boolean;
  out?: string;
  minutes?: number;
  workers?: number;
  engine?: string;
  seed: number;
  set: Record<string, unknown>;
  seeds?: number;
  sweep?: Record<string, unknown[]>;
  redis?: string;
}

type Request = TrainFlags & Pick<TrainOptions, 'out' | 'signal' | 'onResolvedStage' | 'onNotice'>;

export function addTrain(program: Command): void {
  const command = program
    .command('train')
    .description('train a build through the stages of a curriculum')
    .argument('<curriculum>', 'a shipped name, such as hockey-quickstart, or a YAML file')
    .option('--out <dir>', 'where the run goes; give it again to resume (default: a new folder in runs/)')
    .option('--minutes <n>', 'stop cleanly after this long', positiveNumber)
    .addOption(seedFlag())
    .addOption(setFlag("set a task's option, a KEY of every stage, or STAGE.KEY; repeat for more"))
    .option('--seeds <n>', 'train this many runs, with seeds that count up from --seed', wholeNumber(1, 1000))
    .option(
      '--sweep <key=a,b>',
      'train with each of these values for a key of --set; repeat for a grid',
      addSweptValues,
    )
    .option('--redis <url>', 'have "touchline worker" processes train, through the Redis at redis://HOST:PORT')
    .addOption(workersFlag('rollouts and matches, or for the runs of a sweep'))
    .option('--engine <name>', 'onnx (the default), webgpu, tfjs-gpu, or tfjs, which is tfjs-gpu but accepts the CPU')
    .option('--watch', 'draw live curves, and play the latest build, in a browser')
    .action(runCurriculum);
  addAddressFlags(command);
}

async function runCurriculum(curriculum: string, flags: TrainFlags): Promise<void> {
  const signal = interruption();
  const isSweep = (flags.seeds ?? flags.sweep ?? flags.redis) !== undefined;
  const { out = newRunFolder(isSweep ? 'sweep' : 'train') } = flags;
  const { server, dashboard } = flags.watch ? await startWatching(flags, out) : {};
  const request = { ...flags, out, signal, onResolvedStage: dashboard?.follow, onNotice: notify };
  const status = await (isSweep ? trainMany : trainOne)(curriculum, request).finally(() => dashboard?.finish());

  if (status === 'stopped') notify(`Stopped. ${(await import('./hints.js')).howToResume(out)}`);
  else if (status !== 'finished') process.exitCode = EXIT_CHECK_FAILED;
  if (server && status === 'finished') await serveUntilInterrupted(server, PAGE, signal);
  await server?.close();
}

async function startWatching(flags: TrainFlags, out: string): Promise<{ server?: MatchServer; dashboard?: Dashboard }> {
  const { Dashboard } = await import('../training/reports/dashboard.js');
  const { lastingToken } = await import('../server/rooms/own-servers.js');
  // With the same token at each start, a page that was left open follows whichever run has its port next.
  const server = await startServer({ ...flags, ownerToken: lastingToken('training') });
  const dashboard = new Dashboard(server, out);
  notify(`Watch at ${linkTo(server, PAGE)}`);
  return { server, dashboard };
}

async function trainOne(curriculum: string, request: Request): Promise<string> {
  const { train } = await import('../training/runs/train.js');
  const { stop, ...listeners } = await showTraining();
  const result = await train(curriculum, { ...request, ...listeners }).finally(stop);
  if (result.message !== undefined) notify(`touchline: ${result.message}`);
  report({ curriculum, out: request.out, ...result }, () => describe(result));
  return result.status;
}

async function trainMany(curriculum: string, request: Request): Promise<string> {
  const { sweep } = await import('../training/sweeps/sweep.js');
  const { stop, onProgress } = await showSweep();
  const result = await sweep(curriculum, { ...request, onProgress }).finally(stop);
  report({ curriculum, out: request.out, ...result }, () => describeRuns(result, result.page));
  return result.status;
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
