// The user's files that a curriculum reads, which a worker must be sent. Nothing else leaves this machine.
import { dirname, isAbsolute, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { contentsOf } from '../../agents/bundles/pack.js';
import { counts, isFile, statsOf, withFilesMentioned } from '../../agents/fingerprint.js';
import { namesIn, partsOf } from '../../agents/mixed.js';
import { findAgent, type AgentSpec } from '../../agents/resolve.js';
import { isWithin } from '../../agents/sandbox/belongings.js';
import { needsSandbox } from '../../agents/sandbox/sandboxed.js';
import { packageFile } from '../../core/node/package-file.js';
import { readYamlFile } from '../../core/node/yaml-file.js';
import { isScenarioPath } from '../../server/match/scenario-file.js';
import { isOutsider, labelsOf } from '../curriculum/inputs.js';
import { locate, type ResolvedStage } from '../curriculum/resolved-stage.js';
import { fileOfTask } from '../tasks/user-export.js';

/** What every worker has of its own. */
export const SHIPPED_FOLDERS = ['dist', 'builds', 'curricula', 'arenas'].map(packageFile);

export async function filesNeededBy(stages: readonly ResolvedStage[]): Promise<string[]> {
  const files = (await Promise.all(stages.map(filesOfStage))).flat();
  return [...new Set(files)].filter((file) => !SHIPPED_FOLDERS.some((folder) => isWithin(folder, file)));
}

async function filesOfStage(resolved: ResolvedStage): Promise<string[]> {
  const { stage, task, algorithm, locate: found } = resolved;
  const labels = [...labelsOf(resolved), ...[stage.gate?.against ?? []].flat()].filter(isOutsider);
  const agents = await Promise.all(labels.map((label) => findAgent(found(label), task.seats[0])));
  const bots = await Promise.all(agents.flatMap(partsOf).filter(needsSandbox).map(filesOfBot));

  // These may be defaults, or plain names that count from the working folder.
  const options = Object.keys(task.task.files ?? {}).map((option) => task.options[option]);
  const settings = Object.keys(algorithm.files ?? {}).map((setting) => stage.algorithm[setting]);
  const data = [...textsIn(options), ...textsIn(settings).map(found)].map((path) => resolve(path));
  const named = textsIn(stage)
    .filter((text) => !labels.includes(text))
    .map((text) => fileOfTask(found(text)));
  const paths = [...named.filter(isAbsolute), ...data];
  const own = [...paths, ...paths.filter((path) => isScenarioPath(path) && isFile(path)).flatMap(namedByScenario)];
  // An archive is sent as it is, since that is what the curriculum names.
  const archives = labels.flatMap((label) => namesIn(found(label))).filter((path) => isAbsolute(path) && isFile(path));
  return [...withFilesMentioned(own.flatMap(filesAt), counts), ...archives, ...bots.flat()];
}

/** All that it would have in a match on a worker, and all that its hash covers. */
const filesOfBot = async (bot: AgentSpec): Promise<string[]> => [
  ...(await contentsOf(bot)).files,
  ...Object.keys(bot.stamps ?? {}),
];

const namedByScenario = (file: string): string[] =>
  textsIn(readYamlFile(file, file).data)
    .map((text) => locate(dirname(file), text))
    .filter((path) => isAbsolute(path) && isFile(path));

/** Keys too, since a reward's path is the key of its weight. */
function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  return typeof value === 'object' && value !== null ? Object.entries(value).flatMap(textsIn) : [];
}

/** Hidden files are left out, since .git and .env may hold secrets. */
function filesAt(path: string): string[] {
  if (!statsOf(path)?.isDirectory()) return isFile(path) ? [path] : [];
  return globSync('**', { cwd: path, absolute: true, ignore: ['**/node_modules', '**/__pycache__', 'venv'] });
}
