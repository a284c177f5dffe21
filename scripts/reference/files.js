// The pages of the other files and settings that users write.
import { shippedGames } from '../../dist/agents/games/registry.js';
import { manifestSchema } from '../../dist/agents/onnx/build.js';
import { cameraSettings } from '../../dist/core/camera/settings.js';
import { scenarioSchema } from '../../dist/core/scenario/schema.js';
import { loadArena } from '../../dist/server/match/load-arena.js';
import { openScenario, scenarioHeader, shippedScenarios } from '../../dist/server/match/scenario-file.js';
import { DEFAULT_TIME_CONTROL } from '../../dist/server/match/time-control.js';
import { tournamentSchema } from '../../dist/server/tournament/file.js';
import { FORMATS } from '../../dist/server/tournament/formats/registry.js';
import { globSync } from 'tinyglobby';
import { code, described, fenced, literal, sentence, table } from './markdown.js';
import { KEY_HEADINGS, keyRows, keyTable, shapeIn } from './schema.js';
import { fromRoot, sourceOf } from './source.js';

const meanings = (kind, names, declared) =>
  table(
    [kind, 'Meaning'],
    names.map((name) => [code(name), described(`the ${kind.toLowerCase()} ${name}`, declared.get(name).doc)]),
  );

export const cameras = () => [
  '# Camera settings',
  "A bot, a curriculum's `policy`, a build and a Python environment all ask for a camera with these keys. The image is `[height, width, channels]`, row by row from the top left.",
  fenced('js', "export const camera = { view: 'chase', width: 96, height: 64, channels: ['colour', 'depth'] };"),
  keyTable(cameraSettings.in.shape, sourceOf('core/camera/settings.ts').get('cameraSettings')),
];

export const tournaments = () => [
  '# Tournament files',
  '`touchline tournament cup.yaml` takes its settings from a file, and [flags](commands.md#tournament) override them. Paths and globs are relative to the file.',
  fenced('yaml', 'arena: hockey\nagents: [students/*, tactician]\nformat: swiss\noptions: { seconds: 60 }'),
  '## Keys',
  keyTable(tournamentSchema.shape, sourceOf('server/tournament/file.ts').get('tournamentSchema')),
  `The time control is ${literal(DEFAULT_TIME_CONTROL)} by default.`,
  '## Formats',
  meanings('Format', Object.keys(FORMATS), sourceOf('server/tournament/formats/registry.ts').get('FORMATS')),
];

export const builds = () => [
  '# Builds',
  'A build is a folder with `agent.json` and one ONNX file for each network.',
  '## Shipped builds',
  'Each has a model card, with its training, its results and its weaknesses.',
  globSync('builds/*/*/README.md', { cwd: fromRoot('') })
    .sort()
    .map((card) => `- [${code(card.split('/').slice(1, 3).join('/'))}](../../${card})`)
    .join('\n'),
  '## agent.json',
  keyTable(manifestSchema.shape, sourceOf('agents/onnx/build.ts').get('manifestSchema'), { apart: ['training'] }),
];

async function stagedGames() {
  const games = [...shippedGames].filter(([, { versions }]) => Object.keys(versions).length > 0);
  const stagings = await Promise.all(games.map(async ([game]) => [game, (await loadArena(game)).staging]));
  return stagings.filter(([, staging]) => staging);
}

function scenariosOf([game, { ball, endings }]) {
  const shipped = [...shippedScenarios().keys()].filter((name) => name.startsWith(`${game}/`));
  const link = (name) => `[${code(name)}](../../arenas/${name.replace('/', '/scenarios/')}.yaml)`;
  const source = sourceOf(`arenas/${game}/rules/staging.ts`);
  return [
    `## ${game}`,
    ball ? `The key ${code(ball.name)} is the ${ball.name}'s place.` : [],
    meanings('Ending', Object.keys(endings), source.get('staging').get('endings')),
    table(
      ['Shipped scenario', 'Is'],
      shipped.map((name) => [link(name), sentence(openScenario(name).about)]),
    ),
  ];
}

const EXAMPLE = `
game: football
seconds: 12
players: [{ x: [1.5, 2.5], z: 0 }]
opponents: [{ x: 0, z: 8, heading: 180 }]
ball: { x: 2, z: 1.5 }
success: goal
failure: [turnover, conceded]`;

export async function scenarios() {
  const games = await stagedGames();
  const declared = sourceOf('core/scenario/schema.ts').get('scenarioSchema');
  const [, flying] = games.find(([, { ball }]) => ball?.flies);
  const { [flying.ball.name]: ball, ...body } = scenarioSchema(flying).shape;
  const header = keyRows(scenarioHeader, sourceOf('server/match/scenario-file.ts').get('scenarioHeader'));
  const keys = [...header, ...keyRows(body, declared, { apart: ['players', 'opponents'] })];
  return [
    '# Scenario files',
    'A scenario is a YAML or JSON file that says how an episode starts and what ends it.',
    fenced('yaml', EXAMPLE),
    '## Keys',
    table(KEY_HEADINGS, keys),
    'Every game also has the ending `time`, which holds when the game has run its course with no failure. Unless `success` names it, running out of time is a failure.',
    '## A place',
    'Each number may be a range, `[least, most]`, which is drawn anew from each seed. Only a football has `height` and `climb`.',
    meanings('Key', Object.keys(shapeIn(ball)), declared.get('players')),
    games.map(scenariosOf),
  ];
}
