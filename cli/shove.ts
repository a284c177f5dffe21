import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '../core/errors.js';
import { packageFile } from '../core/node/package-file.js';
import { portFlag, seedFlag, setFlag } from './flags.js';
import { serveUntilInterrupted, startServer } from './hosting.js';
import { notify, report } from './output.js';

const EXHIBITION = packageFile('dist/arenas/humanoid/tasks/exhibition.js');
const PAGE = '#/exhibition';

interface ShoveFlags {
  port?: number;
  start?: string;
  seed: number;
  set: Record<string, unknown>;
}

export function addShove(program: Command): void {
  program
    .command('shove')
    .description('watch a build follow motions beside their ghost in a browser, and shove it')
    .argument('[build]', 'a build for humanoid/track', 'motor')
    .option('--start <name>', 'a start of humanoid/track (default: sequence, or still where there are no clips)')
    .addOption(seedFlag())
    .addOption(setFlag('set an option of humanoid/track; repeat for more'))
    .addOption(portFlag())
    .action(exhibit);
}

async function exhibit(label: string, { start: chosen, seed, set, port }: ShoveFlags): Promise<void> {
  const { resolveAgent } = await import('../agents/resolve.js');
  const { planMatch } = await import('../server/match/spec.js');
  const { requireRole } = await import('../server/rooms/access.js');
  const { Environment } = await import('../training/environment/environment.js');
  const { notesOn, openTask } = await import('../training/tasks/open-task.js');
  const request = { task: 'humanoid/track', options: set };
  const hasClips = 'clips' in set || existsSync(String((await openTask(request)).options.clips));
  const start = chosen ?? (hasClips ? 'sequence' : 'still');
  const task = await openTask({ ...request, starts: { [start]: 1 } });
  const build = await resolveAgent(label, task.seats[0]);
  if (build.kind !== 'onnx') throw new InputError(`${label} is not a build or an .onnx file.`);
  if (hasClips) notesOn(task).forEach(notify);
  else if (chosen === undefined)
    notify('With no clips it stands still. To have it walk and run: touchline mocap fetch');
  // A start that cannot do without clips says so now, and not on the page.
  const trial = new Environment(task, {}, new Float32Array());
  await trial.begin(seed);
  await trial.end();

  const options = { ...set, start, build: build.path };
  const spec = await planMatch({ arena: EXHIBITION, agents: ['remote:you'], seed, options });
  const server = await startServer({ port });
  server.router.post('/api/exhibitions', async (_, response) => {
    requireRole(response, 'admin');
    response.json({ roomId: await server.openToAnyone(spec) });
  });
  report({ url: server.linkTo(PAGE) }, () => `Shove ${label} with the arrow keys.`);
  await serveUntilInterrupted(server, PAGE);
}
