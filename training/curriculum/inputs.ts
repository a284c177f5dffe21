// What a stage reads beside its curriculum. A run that went on with any of it changed would be a mix of two runs.
import { fingerprint, NETWORK, SOURCE, stampOf } from '../../agents/fingerprint.js';
import { partsOf } from '../../agents/mixed.js';
import { readBuild } from '../../agents/onnx/build.js';
import { contentHash } from '../../agents/onnx/fit.js';
import { findAgent, type AgentSpec } from '../../agents/resolve.js';
import { InputError } from '../../core/errors.js';
import { hashFiles } from '../../core/node/hash-files.js';
import { isLearnedPath } from '../../server/match/learned-names.js';
import { SELF } from '../environment/vector-environment.js';
import { fileOfTask, isModule } from '../tasks/user-export.js';
import { stageNamedBy, type ResolvedStage } from './resolved-stage.js';
import { LEAGUE } from './schema.js';

/** A hash of each input, by what messages call it. The run's own builds are left out, and so is the gate, which may change. */
export async function inputsOf(resolved: ResolvedStage): Promise<Record<string, string>> {
  const { stage, algorithm, request, task, from, locate } = resolved;
  const { inside } = stage;
  const inputs: Record<string, string> = {};
  for (const [label, { hash }] of await agentsOf(resolved)) inputs[`the agent ${label}`] = hash;
  if (from && 'folder' in from) inputs['the build that it starts from'] = readBuild(from.folder).hash;

  const isFile = (name: string): boolean => isModule(name) || isLearnedPath(name);
  const games = [fileOfTask(request.task), ...(inside === undefined ? [] : [locate(inside)])];
  const others = resolved.alongside.flatMap(({ request }) => [
    fileOfTask(request.task),
    ...Object.keys(request.rewards ?? {}).sort(),
  ]);
  const own = [...games, ...Object.keys(request.rewards ?? {}).sort(), ...others].filter(isFile);
  if (own.length > 0) inputs['a file of the task or the rewards'] = fingerprint('', own).hash;

  for (const [option, value] of Object.entries(task.options)) {
    const hashOf = task.task.files?.[option];
    if (hashOf && typeof value === 'string') inputs[`what "${option}" names`] = hashOf(value);
    if (task.arena.assets?.[option]) inputs[`what "${option}" names`] = contentHash(JSON.stringify(value) ?? '');
  }
  const scenarios = [
    task.arena.staging && task.options.scenario,
    ...[task, ...resolved.alongside.map((other) => other.task)].flatMap(({ starts }) =>
      starts.map(({ scenario }) => scenario),
    ),
  ];
  const hashes = scenarios.filter(Boolean).map((scenario) => contentHash(JSON.stringify(scenario)));
  if (hashes.length > 0) inputs['a scenario'] = contentHash(hashes.sort().join());
  const { name } = stage.algorithm;
  if (isModule(name))
    inputs[`the algorithm ${name}`] = fingerprint('', [locate(name)], (file) => SOURCE.test(file)).hash;
  for (const [setting, filesAt] of Object.entries(algorithm.files ?? {})) {
    const paths = [stage.algorithm[setting] ?? []].flat() as string[];
    if (paths.length > 0) inputs[`what "${setting}" names`] = hashFiles(paths.map(locate).flatMap(filesAt));
  }
  return inputs;
}

/** Returns a check that throws once the code or the network of one of a stage's agents is no longer what it is now. */
export async function watchAgents(resolved: ResolvedStage): Promise<() => Promise<void>> {
  const agents = await agentsOf(resolved);
  // A bot may write data of its own as it plays, which its hash covers.
  const isEdited = ([file, stamp]: [string, string]): boolean =>
    (SOURCE.test(file) || NETWORK.test(file)) && stampOf(file) !== stamp;
  return async () => {
    for (const [name, spec] of agents) {
      const { label, stamps = {}, hash } = spec;
      if (partsOf(spec).every(({ kind }) => kind !== 'onnx') && !Object.entries(stamps).some(isEdited)) continue;
      if ((await findAgent(label, resolved.task.seats[0])).hash === hash) continue;
      throw new InputError(`The agent ${name} has changed since ${resolved.stage.name} began. Undo that, and resume.`);
    }
  };
}

/** The opponents and teachers of a stage, as the curriculum calls them. */
export const labelsOf = ({ stage, algorithm }: ResolvedStage): string[] => [
  ...Object.keys(stage.opponents),
  ...(algorithm.agents?.(stage.algorithm) ?? []),
];

/** Whether a label names an agent that is not the run's own. */
export const isOutsider = (label: string): boolean => label !== SELF && label !== LEAGUE && !stageNamedBy(label);

/** By what the curriculum calls each. */
function agentsOf(resolved: ResolvedStage): Promise<[string, AgentSpec][]> {
  const { task, locate } = resolved;
  const labels = labelsOf(resolved).filter(isOutsider);
  return Promise.all(labels.map(async (label) => [label, await findAgent(locate(label), task.seats[0])]));
}
