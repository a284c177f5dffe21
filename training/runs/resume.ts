// Where a run goes on from, given what its folder holds and what its curriculum now says.
import { isAbsolute, relative } from 'node:path';
import { InputError } from '../../core/errors.js';
import { differencesOf, type Difference } from '../curriculum/differences.js';
import { inputsOf } from '../curriculum/inputs.js';
import { codeOf, type ResolvedStage } from '../curriculum/resolved-stage.js';
import { totalSteps, type Checkpoint } from './checkpoint.js';
import type { RunFolder } from './folder.js';
import { leagueUpTo } from './league.js';

interface Resumption {
  /** The run's folder, as the user wrote it. */
  readonly out: string;
  readonly seed?: number;
  readonly onNotice?: (text: string) => void;
}

export async function startingPoint(
  folder: RunFolder,
  resolvedStages: readonly ResolvedStage[],
  { out, seed = 0, onNotice }: Resumption,
): Promise<Checkpoint> {
  const [stages, code] = [resolvedStages.map(({ stage }) => stage), resolvedStages.map(codeOf)];
  const saved = folder.load();
  if (!saved) {
    const fresh = { seed, stages, code, records: [], league: [], seconds: 0, metricsBytes: 0 };
    folder.save(fresh);
    return fresh;
  }
  const inputs = await Promise.all(resolvedStages.slice(0, saved.records.length).map(inputsOf));
  const finished = saved.records.filter((record) => record.finished).length;
  const differences = differencesOf(saved.stages, resolvedStages, finished, finished < saved.records.length);
  if (saved.seed !== seed) differences.push({ text: `the seed was ${saved.seed}, and is now ${seed}`, spoils: 0 });
  differences.push(...changedInputs(saved, inputs, code));
  const list = differences.map(({ text }) => `\n  ${text}`).join('');
  const kept = Math.min(...differences.map(({ spoils = Infinity }) => spoils));
  if (kept === 0) {
    throw new InputError(
      `The run in ${out} was trained otherwise from its first stage. Undo this, or give another --out:${list}`,
    );
  }

  const withStages = (checkpoint: Checkpoint): Checkpoint => {
    const state = { ...checkpoint, stages, code };
    // Reports tell a finished run by its count of stages, and with fewer there may be no round left to save it.
    if (stages.length < saved.stages.length) folder.save(state);
    return state;
  };
  if (kept === Infinity) {
    onNotice?.(`Resuming after ${totalSteps(saved)} steps${list ? `, with changes to what lies ahead:${list}` : '.'}`);
    folder.rewindTo(saved);
    return withStages({ ...saved, inputs });
  }
  refuseToReplaceSources(folder, saved, resolvedStages, kept);
  const earlier = afterStages(folder, saved, kept);
  const copy = folder.goBackTo(earlier);
  onNotice?.(
    `Keeping the stages up to ${stages[kept - 1].name}, and going on from there after ${totalSteps(earlier)} steps:` +
      `${list}\nThe run as it was is whole in ${copy}. To go on with that instead, undo this and give it as --out.`,
  );
  return withStages({ ...earlier, inputs: inputs.slice(0, kept) });
}

function changedInputs(saved: Checkpoint, inputs: Record<string, string>[], code: string[]): Difference[] {
  return saved.records.flatMap(({ name }, index) => {
    const changed = Object.entries(saved.inputs?.[index] ?? {})
      .filter(([input, hash]) => (inputs[index]?.[input] ?? hash) !== hash)
      .map(([input]) => `${input} has changed since ${name} began`);
    const isRecoded = saved.code && index < code.length && saved.code[index] !== code[index];
    if (isRecoded) changed.push(`the code of the task or the rewards of ${name} has changed`);
    return changed.map((text) => ({ text, spoils: index }));
  });
}

/** A stage that names one of this run's later builds by its path would find another there, or none. */
function refuseToReplaceSources(
  folder: RunFolder,
  saved: Checkpoint,
  resolvedStages: readonly ResolvedStage[],
  kept: number,
): void {
  const replaced = [folder.agent, ...saved.records.slice(kept).map(({ name }) => folder.stageBuild(name))];
  for (const { stage, from, locate } of resolvedStages.slice(kept)) {
    const named = [from && 'folder' in from ? from.folder : '', ...Object.keys(stage.opponents).map(locate)];
    const lost = named.find((path) => isAbsolute(path) && replaced.some((build) => relative(build, path) === ''));
    if (lost)
      throw new InputError(`The stage ${stage.name} reads ${lost}, which this run would replace. Name a copy of it.`);
  }
}

/** The checkpoint as it was when so many stages had finished. */
function afterStages(folder: RunFolder, saved: Checkpoint, count: number): Checkpoint {
  const records = saved.records.slice(0, count);
  const { name } = records[count - 1];
  const steps = totalSteps({ records });
  // Early runs kept no checkpoint of each stage, so their league goes back only as far as its members show.
  const league = folder.loadAfter(name)?.league ?? leagueUpTo(saved.league, steps);
  return {
    ...saved,
    ...folder.endOf(records),
    records,
    league,
    inputs: saved.inputs?.slice(0, count),
    parts: undefined,
  };
}
