import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Command } from 'commander';
import type { Upload } from '../agents/bundles/extract.js';
import { InputError, refuse } from '../core/errors.js';
import { tokenFlag } from './flags.js';
import { report } from './output.js';

interface SubmitFlags {
  arena: string;
  as: string;
  token?: string;
}

export function addSubmit(program: Command): void {
  program
    .command('submit')
    .description('send a bot to a server, for its ladder and tournaments')
    .argument('<url>')
    .argument('<agent>', "a bot's file or folder, or a .zip or .tar.gz of one")
    .requiredOption('--arena <arena>', 'the game that it plays')
    .requiredOption('--as <name>', 'the name to enter it under')
    .addOption(tokenFlag())
    .action(submit);
}

async function submit(url: string, agent: string, { arena, as, token }: SubmitFlags): Promise<void> {
  const { ServerClient } = await import('../server/rooms/client.js');
  const server = new ServerClient(url, token);
  const build = await server.submit(arena, as, await uploadOf(agent));
  const { ladderId } = await import('../server/rooms/names.js');
  const link = server.linkTo(`#/ladder/${ladderId(build.arena)}`);
  report(build, () => `Accepted as ${build.name}, hash ${build.hash}. The ladder is at ${link}`);
}

async function uploadOf(agent: string): Promise<Upload> {
  const { ARCHIVE } = await import('../agents/sources.js');
  if (ARCHIVE.test(agent))
    return { name: basename(agent), bytes: await readFile(agent).catch(refuse(`Cannot read ${agent}`)) };
  const { requireAgent } = await import('../server/match/spec.js');
  const { pack } = await import('../agents/bundles/pack.js');
  const spec = await requireAgent(agent);
  if (spec.kind === 'command') throw new InputError('A cmd: bot cannot be submitted. It can play with "connect".');
  const { bytes, launch } = await pack({ ...spec, isSendersOwn: true });
  return { name: 'bot.tar', bytes, entry: 'entry' in launch ? launch.entry : undefined };
}
