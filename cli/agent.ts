import { InvalidArgumentError, type Command } from 'commander';
import { arenaIds, gameOf } from '../agents/games/registry.js';
import { describeLog } from './describe-results.js';
import { addSandboxFlag } from './executor.js';
import { addTimeFlags, conditionsOf, setFlag, type ConditionFlags } from './flags.js';
import { EXIT_CHECK_FAILED, report, table } from './output.js';

const EXTENSIONS = new Map(Object.entries({ typescript: 'ts', javascript: 'js', python: 'py' }));

export function addAgent(program: Command): void {
  const group = program.command('agent').description('create, check and list bots');
  group
    .command('new')
    .description('write a working bot to start from')
    .argument('<dir>', 'a folder for it, or a file such as bot.py')
    .option('--arena <arena>', 'the game that it plays', gameOf(arenaIds[0]))
    .option('--language <language>', 'ts (the default), js or py', extensionOf)
    .action(create);
  const check = group.command('check').description('play a bot from each side, and explain what is wrong with it');
  addTimeFlags(addSandboxFlag(check.argument('<arena>').argument('<agent>').addOption(setFlag()))).action(diagnose);
  group.command('list').description('list the built-in bots').argument('[arena]').action(list);
}

function extensionOf(language: string): string {
  const extension = EXTENSIONS.get(language.toLowerCase()) ?? language;
  if ([...EXTENSIONS.values()].includes(extension)) return extension;
  throw new InvalidArgumentError('Give ts, js or py.');
}

async function create(place: string, flags: { arena: string; language?: string }): Promise<void> {
  const { loadArena } = await import('../server/match/load-arena.js');
  const { scaffoldAgent } = await import('../agents/scaffold.js');
  const { commandLine } = await import('./hints.js');
  const file = scaffoldAgent(place, (await loadArena(flags.arena)).id, flags.language);
  const trial = commandLine('match', flags.arena, place, 'random', '--watch');
  report({ file }, () => `Wrote ${file}. Try it:\n  ${trial}`);
}

async function diagnose(arena: string, agent: string, flags: ConditionFlags): Promise<void> {
  const { checkAgent } = await import('../server/match/check-agent.js');
  const diagnosis = await checkAgent({ ...conditionsOf(arena, flags), agent });
  const { ok, status, message, log, warnings, millisecondsPerStep } = diagnosis;
  const verdict = ok ? `ok: ${agent} plays, at ${millisecondsPerStep.toFixed(2)} ms a step.` : `${status}: ${message}`;
  report(diagnosis, () => [...(log ? [describeLog(agent, log)] : []), verdict, ...warnings].join('\n'));
  if (!ok) process.exitCode = EXIT_CHECK_FAILED;
}

async function list(arena: string | undefined): Promise<void> {
  const { loadArena } = await import('../server/match/load-arena.js');
  const { builtInAgents } = await import('../agents/resolve.js');
  const ids = arena === undefined ? arenaIds : [(await loadArena(arena)).id];
  const arenas = ids.map((id) => ({ arena: id, agents: builtInAgents(id) }));
  const rows = arenas.map((entry) => [entry.arena, entry.agents.join(', ')]);
  report({ arenas }, () => table(rows, 2));
}
