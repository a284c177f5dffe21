import { isDeepStrictEqual } from 'node:util';
import type { Command } from 'commander';
import { describeAction, describeObservation } from './describe-layout.js';
import { seedFlag, setFlag, wholeNumber } from './flags.js';
import { EXIT_CHECK_FAILED, report, table } from './output.js';

export function addArena(program: Command): void {
  const group = program.command('arena').description('list, describe and check the games');
  group.command('list').description('list the shipped arenas and scenarios').action(list);
  group
    .command('describe')
    .description('show its options, observations and actions')
    .argument('<arena>')
    .addOption(setFlag())
    .action(describe);
  group
    .command('check')
    .description('test that an arena repeats exactly, restores, fits its layouts and does not leak')
    .argument('<arena>')
    .addOption(setFlag())
    .addOption(seedFlag())
    .option('--steps <n>', 'the most steps to play each game for (default: 300)', wholeNumber(2, 100_000))
    .action(check);
}

interface CheckFlags {
  readonly set: Record<string, unknown>;
  readonly seed: number;
  readonly steps?: number;
}

async function check(source: string, { set, seed, steps }: CheckFlags): Promise<void> {
  const { loadArena } = await import('../server/match/load-arena.js');
  const { checkArena } = await import('../server/conformance/check-arena.js');
  const result = await checkArena(await loadArena(source), { options: set, seed, steps });
  const rows = result.checks.map(({ name, ok, problem = '' }, index) => [
    ok ? 'ok' : 'FAILED',
    name,
    problem === result.checks[index - 1]?.problem ? 'the same' : problem.replace(/\n\s*/, ', ').split('\n')[0],
  ]);
  report(result, () => `${table(rows, 3)}\n${result.arena} ${result.ok ? 'conforms' : 'does not conform'}.`);
  if (!result.ok) process.exitCode = EXIT_CHECK_FAILED;
}

async function list(): Promise<void> {
  const { learnedIds } = await import('../server/match/learned-names.js');
  const { loadArena } = await import('../server/match/load-arena.js');
  const { shippedVersions } = await import('../agents/games/registry.js');
  const arenas = [...shippedVersions].map(([id, { about = '' }]) => ({ id, about }));
  for (const id of learnedIds) arenas.push({ id, about: (await loadArena(id)).about ?? '' });
  const { openScenario, shippedScenarios } = await import('../server/match/scenario-file.js');
  const scenarios = [...shippedScenarios().keys()].map((id) => ({ id, about: openScenario(id).about ?? '' }));
  const listed = (entries: typeof arenas): string => table(entries.map(Object.values), 2);
  report({ arenas, scenarios }, () => `${listed(arenas)}\n\nScenarios:\n${listed(scenarios)}`);
}

async function describe(source: string, flags: { set: Record<string, unknown> }): Promise<void> {
  const { briefly } = await import('../server/match/assets.js');
  const { openLocalVenue } = await import('../server/match/spec.js');
  const { arena, conditions, seats } = await openLocalVenue({ arena: source, options: flags.set });
  const { stepSeconds, observation, action, levels, loadouts } = seats[0];
  const { manifestOf } = await import('../agents/games/registry.js');
  const { builtInAgents } = await import('../agents/resolve.js');
  const [bots, tasks] = [builtInAgents(seats[0].arena), Object.keys(manifestOf(arena.id)?.tasks ?? {})];
  const teams = seats.map(({ players }) => players);
  const options = Object.entries(arena.options.shape).map(([name, { description }]) => ({
    name,
    value: briefly(conditions.options[name]) ?? null,
    about: String(description ?? ''),
  }));

  const { id, about } = arena;
  const lists = Object.entries({ Loadouts: loadouts, Bots: bots, Tasks: tasks });
  const optionRows = options.map((option) => [option.name, String(option.value ?? ''), option.about]);
  report({ id, about, teams, stepSeconds, loadouts, options, observation, action, levels, bots, tasks }, () =>
    [
      `${id}: ${about}. ${teams.join(' v ')}, ${Number((1 / stepSeconds).toFixed(2))} steps a second.`,
      lists.flatMap(([kind, names]) => (names.length > 0 ? `${kind}: ${names.join(', ')}` : [])).join('\n'),
      table([['option', 'value', ''], ...optionRows], 3),
      describeObservation(observation),
      describeAction('action', action),
      ...Object.entries(levels).map(([name, level]) =>
        isDeepStrictEqual(level.fields, action.fields)
          ? `level ${name}: the action itself`
          : describeAction(`level ${name}`, level),
      ),
    ].join('\n\n'),
  );
}
