import { shippedGames } from '../../dist/agents/games/registry.js';
import { openTask } from '../../dist/training/tasks/open-task.js';
import { declaredGame, isPlayable, ofNewGame, optionTable, requireMentions, statsDocOf } from './arenas.js';
import { code, codes, described, fenced, literal, sentence, table } from './markdown.js';
import { sourceOf } from './source.js';

const HEADINGS = {
  starts: ['Start', 'How an episode begins'],
  rewards: ['Reward', 'What a player earns'],
  features: ['Features', 'What the network is given'],
};
const RESULT = sourceOf('training/tasks/whole-match.ts').get('resultMetrics').doc;

export const declaredTask = (name) => declaredGame(name.split('/')[0]).get('tasks').get(name.split('/')[1]);

async function read(name) {
  const open = await openTask({ task: name });
  const { task, arena } = open;
  const declared = declaredTask(name);
  const rowsOf = (kind) =>
    Object.keys(task[kind] ?? {}).map((key) => [
      code(key),
      described(`${key}, among the ${kind} of ${name}`, declared.get(kind).get(key).doc),
    ]);
  const rows = Object.fromEntries(Object.keys(HEADINGS).map((kind) => [kind, rowsOf(kind)]));
  const options = typeof task.arena === 'string' ? [] : optionTable(arena);
  const metrics = Object.keys(ofNewGame(open, (game) => task.metrics(game, 0)));
  const prose = [sentence(task.about), declared.doc ?? [], declared.get('metrics').docs].flat().join(' ');
  requireMentions([prose, RESULT, statsDocOf(name.split('/')[0])].join(), metrics, `a metric of ${name}`);
  return { name, defaults: task.defaults, options, rows, metrics, prose };
}

/** Gives the tables of the rows that just these tasks have, so that each row is written once. */
function grouped(tasks) {
  const groups = new Map();
  for (const kind of Object.keys(HEADINGS)) {
    const has = (row) => (task) => task.rows[kind].some((own) => own.join() === row.join());
    for (const row of new Map(tasks.flatMap(({ rows }) => rows[kind]).map((row) => [row.join(), row])).values()) {
      const owners = codes(tasks.filter(has(row)).map(({ name }) => name));
      if (!groups.has(owners)) groups.set(owners, {});
      (groups.get(owners)[kind] ??= []).push(row);
    }
  }
  return groups;
}

const tablesOf = (rows = {}) => Object.entries(rows).map(([kind, each]) => table(HEADINGS[kind], each));

async function gameSection([game, { tasks: names }]) {
  const tasks = await Promise.all(Object.keys(names).map((name) => read(`${game}/${name}`)));
  const groups = grouped(tasks);
  const ofOne = tasks.map(({ name }) => code(name));
  const shared = [...groups].filter(([owners]) => !ofOne.includes(owners));
  const defaultsOf = (defaults) =>
    Object.entries(defaults)
      .filter(([, value]) => Object.keys(value).length > 0)
      .map(([kind, value]) => `- Default ${kind}: ${literal(value)}`);
  return [
    `## ${game}`,
    isPlayable(game)
      ? `[The arena](arenas.md#${game}) has the other options, and the stats that are among these metrics.`
      : ['Tracking is measured by these stats:', statsDocOf(game)],
    tasks.map(({ name, prose, defaults, options, metrics }) => [
      `### ${name}`,
      prose,
      [...defaultsOf(defaults), `- Metrics: ${codes(metrics)}`].join('\n'),
      options,
      tablesOf(groups.get(code(name))),
    ]),
    shared.length > 0 ? `### Shared by ${game}'s tasks` : [],
    shared.map(([owners, rows]) => [owners === ofOne.join(', ') ? 'In every task:' : `In ${owners}:`, tablesOf(rows)]),
  ];
}

export async function tasks() {
  const lead = sourceOf('training/tasks/whole-match.ts').get('wholeMatch').get('rewards').get('lead').doc;
  return [
    '# Tasks',
    'A task adds start states, reward terms, an end and metrics to an arena. A [stage](curricula.md#a-stage) or a Python environment chooses among them, and otherwise gets the defaults.',
    fenced('yaml', 'task: hockey/score\nstarts: { shot: 2, anywhere: 1 }\nrewards: { goal: 1, approach: 0.002 }'),
    `Every arena is also a task: a whole match, whose metrics are its stats and its result. ${RESULT}`,
    table(HEADINGS.rewards, [['`lead`', lead]]),
    await Promise.all([...shippedGames].filter(([, game]) => game.tasks).map(gameSection)),
  ];
}
