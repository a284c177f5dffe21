import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import { packageFile } from '../core/node/package-file.js';
import { portFlag, seedFlag, setFlag } from './flags.js';
import { serveUntilInterrupted, startServer } from './hosting.js';
import { notify, report } from './output.js';

const EXHIBITION = packageFile('dist/arenas/humanoid/tasks/exhibition.js');

interface ShoveFlags {
  port?: number;
  start: string;
  seed: number;
  set: Record<string, unknown>;
}

export function addShove(program: Command): void {
  program
    .command('shove')
    .description('watch a build follow motions beside their ghost in a browser, and shove it')
    .argument('[build]', 'a build for humanoid/track', 'motor')
    .option('--start <name>', 'a start of humanoid/track', 'sequence')
    .addOption(seedFlag())
    .addOption(setFlag('set an option of humanoid/track; repeat for more'))
    .addOption(portFlag())
    .action(exhibit);
}

async function exhibit(label: string, { start, seed, set, port }: ShoveFlags): Promise<void> {
  const { resolveAgent } = await import('../agents/resolve.js');
  const { planMatch } = await import('../server/match/spec.js');
  const { notesOn, openTask } = await import('../training/tasks/open-task.js');
  const task = await openTask({ task: 'humanoid/track', options: set, starts: { [start]: 1 } });
  const build = await resolveAgent(label, task.seats[0]);
  if (build.kind !== 'onnx') throw new InputError(`${label} is not a build or an .onnx file.`);
  notesOn(task).forEach(notify);

  const options = { ...set, start, build: build.path };
  const spec = await planMatch({ arena: EXHIBITION, agents: ['remote:you'], seed, options });
  const server = await startServer({ port });
  const page = `#/seat/${await server.openToAnyone(spec)}`;
  report({ url: server.linkTo(page) }, () => `Shove ${label} with the arrow keys.`);
  await serveUntilInterrupted(server, page);
}
