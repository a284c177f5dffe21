// What a stage reads beside its curriculum. A run that went on with any of it changed would be a mix of two runs.
import { fingerprint } from '../../agents/fingerprint.js';
import { readBuild } from '../../agents/onnx/build.js';
import { contentHash } from '../../agents/onnx/fit.js';
import { findAgent } from '../../agents/resolve.js';
import { hashFiles } from '../../core/node/hash-files.js';
import { isLearnedPath } from '../../server/match/learned-names.js';
import { replaysAt } from '../algorithms/demonstrations.js';
import { episodesIn } from '../world-model/recording/dataset.js';
import { SELF } from '../environment/vector-environment.js';
import { fileOfTask, isModule } from '../tasks/user-export.js';
import { stageNamedBy, type ResolvedStage } from './resolved-stage.js';
import { LEAGUE, type Stage } from './schema.js';

/** A hash of each input, by what messages call it. The run's own builds are left out, and so is the gate, which may change. */
export async function inputsOf({ stage, request, task, from, locate }: ResolvedStage): Promise<Record<string, string>> {
  const { algorithm, inside } = stage;
  const inputs: Record<string, string> = {};
  for (const label of agentsOf(stage).filter((name) => name !== SELF && name !== LEAGUE && !stageNamedBy(name)))
    inputs[`the agent ${label}`] = (await findAgent(locate(label), task.seats[0])).hash;
  if (from && 'folder' in from) inputs['the build that it starts from'] = readBuild(from.folder).hash;

  const isFile = (name: string): boolean => isModule(name) || isLearnedPath(name);
  const games = [fileOfTask(request.task), ...(inside === undefined ? [] : [locate(inside)])];
  const own = [...games, ...Object.keys(request.rewards ?? {}).sort()].filter(isFile);
  if (own.length > 0) inputs['a file of the task or the rewards'] = fingerprint('', own).hash;

  for (const [option, value] of Object.entries(task.options)) {
    const hashOf = task.task.files?.[option];
    if (hashOf && typeof value === 'string') inputs[`what "${option}" names`] = hashOf(value);
    if (task.arena.assets?.[option]) inputs[`what "${option}" names`] = contentHash(JSON.stringify(value) ?? '');
  }
  const scenarios = [task.arena.staging && task.options.scenario, ...task.starts.map(({ scenario }) => scenario)];
  const hashes = scenarios.filter(Boolean).map((scenario) => contentHash(JSON.stringify(scenario)));
  if (hashes.length > 0) inputs['a scenario'] = contentHash(hashes.sort().join());
  const hashAll = (paths: string | string[], filesAt: (path: string) => string[]): string =>
    hashFiles([paths].flat().map(locate).flatMap(filesAt));
  if ('replays' in algorithm) inputs['what "replays" names'] = hashAll(algorithm.replays, replaysAt);
  if ('recordings' in algorithm && algorithm.recordings)
    inputs['what "recordings" names'] = hashAll(algorithm.recordings, episodesIn);
  return inputs;
}

const agentsOf = ({ opponents, algorithm }: Stage): string[] => [
  ...Object.keys(opponents),
  ...('teacher' in algorithm ? [algorithm.teacher, ...Object.values(algorithm.specialists ?? {})] : []),
  ...('player' in algorithm ? [algorithm.player, algorithm.against ?? []].flat() : []),
];
