import { isDeepStrictEqual } from 'node:util';
import { shippedGames } from '../../dist/agents/games/registry.js';
import { shippedBuilds } from '../../dist/agents/onnx/shipped.js';
import { scriptedBots } from '../../dist/agents/scripted/game-bots.js';
import { describeAction, describeObservation } from '../../dist/cli/describe-layout.js';
import { openTask, shippedTasks } from '../../dist/training/tasks/open-task.js';
import { code, codes, described, fenced, sentence, table } from './markdown.js';
import { KEY_HEADINGS, keyRows } from './schema.js';
import { methodDocIn, sourceOf } from './source.js';

/** An option that names a file is parsed to that file's content, which no user writes. */
export function optionTable({ options, assets = {} }) {
  const rows = keyRows(options.shape, undefined, { apart: ['scenario', ...Object.keys(assets)] });
  return table(
    KEY_HEADINGS.with(0, 'Option'),
    rows.map((row) => row.with(1, row[1].replace('mapping', 'file'))),
  );
}

export const declaredGame = (game) => sourceOf(`arenas/${game}/index.ts`).get('default');

/** A game with no arena to play matches in has only a practice ground. */
export const statsDocOf = (game) =>
  methodDocIn(`arenas/${game}/rules/${isPlayable(game) ? 'simulation' : 'practice'}.ts`, 'stats') ?? '';

export const isPlayable = (game) => Object.keys(shippedGames.get(game).versions).length > 0;

/** What `measure` gives for a new game. */
export function ofNewGame({ arena, options }, measure) {
  const game = arena.create({ options, seed: 0 });
  const result = measure(game);
  game.dispose();
  return result;
}

export function requireMentions(text, names, what) {
  for (const name of names) described(`${name}, ${what}`, text.includes(code(name)) ? text : undefined);
}

function botRows(game, id) {
  const [own, basic] = [declaredGame(game).get('bots'), sourceOf('agents/scripted/basic.ts')];
  const docOf = (name) => own.get(name).doc ?? own.get(name).get('load').doc ?? basic.get(name).doc;
  return [
    ...Object.keys(scriptedBots(id)).map((name) => [code(name), described(`the bot ${game}/${name}`, docOf(name))]),
    ...Object.keys(shippedBuilds(id)).map((name) => [
      code(name),
      `A trained build. See [its model card](../../builds/${game}/${name}/README.md).`,
    ]),
  ];
}

const levelsOf = (game, { levels, action }) =>
  Object.entries(levels).map(([name, layout]) => [
    `### The level ${name}`,
    described(`the level ${name}`, declaredGame(game).get('levels').get(name).doc),
    isDeepStrictEqual(layout.fields, action.fields) ? [] : fenced('text', describeAction('action', layout)),
  ]);

async function gameSection([game, { versions }]) {
  const open = await openTask({ task: game });
  const { arena, seats } = open;
  const [{ stepSeconds, observation, action, loadouts }] = seats;
  const stats = statsDocOf(game);
  requireMentions(stats, Object.keys(ofNewGame(open, (played) => played.stats(0))), `a stat of ${game}`);
  const earlier = Object.entries(versions).slice(0, -1);
  return [
    `## ${game}`,
    `${sentence(arena.about)} Its id is ${code(arena.id)}, and bots act ${Math.round(1 / stepSeconds)} times a second. See also [its tasks](tasks.md#${game}).`,
    loadouts.length > 0 ? `A player's loadout is one of ${codes(loadouts)}. The first is the default.` : [],
    table(
      ['Earlier version', 'Is'],
      earlier.map(([id, { about }]) => [code(id), sentence(about)]),
    ),
    optionTable(arena),
    table(['Bot', 'How it plays'], botRows(game, arena.id)),
    '### Observations and actions',
    fenced('text', `${describeObservation(observation)}\n\n${describeAction('action', action)}`),
    levelsOf(game, seats[0]),
    '### Stats and events',
    stats,
  ];
}

/** The arenas that only tasks play in, each with the first task that does. */
async function trainingGrounds() {
  const grounds = new Map();
  for (const task of shippedTasks()) {
    const { arena, seats } = await openTask({ task });
    const isOwn = !arena.level && !(arena.id in shippedGames.get(task.split('/')[0]).versions);
    if (isOwn && !grounds.has(arena.id)) grounds.set(arena.id, [task, seats[0].observation]);
  }
  return [...grounds].map(([id, [task, observation]]) => [
    `## ${id}`,
    `Only tasks such as ${code(task)} play in this arena. Its action is the humanoid's \`joints\`.`,
    fenced('text', describeObservation(observation)),
  ]);
}

export async function arenas() {
  const games = [...shippedGames].filter(([game]) => isPlayable(game));
  return [
    '# Arenas',
    "`--set KEY=VALUE` sets an option. The layouts below are one player's under the default options, and `at` is a field's offset in the flat array. `touchline arena describe GAME --set ...` prints them for any others.",
    await Promise.all(games.map(gameSection)),
    await trainingGrounds(),
  ];
}
