import { readFileSync, statSync } from 'node:fs';
import { inBatches } from '../../agents/onnx/batches.js';
import { readBuild } from '../../agents/onnx/build.js';
import { contentHash } from '../../agents/onnx/fit.js';
import { fixedSize, loadModel, type Model } from '../../agents/onnx/model.js';
import { learnedArena } from '../../core/learned/arena.js';
import type { Dream } from '../../core/learned/dream.js';
import { arenaIds, gameOf, shippedArena } from '../../agents/games/registry.js';
import { InputError, messageOf } from '../../core/errors.js';
import { packageFile } from '../../core/node/package-file.js';
import { likenessIn } from './learned-file.js';
import { learnedId, SHIPPED_GAMES } from './learned-names.js';

/** By the hash of their bytes. A thread keeps each, as every match and every round of training loads it again. */
const models = new Map<string, Promise<Model>>();

/**
 * Takes a shipped name, an ONNX file, or a build that holds a game. With `batched`, the games that step in one turn of
 * the event loop share a run of the network, which is faster and may change a result's last bits.
 */
export async function loadLearned(source: string, { batched = false } = {}): Promise<ReturnType<typeof learnedArena>> {
  try {
    const shipped = learnedId(source);
    const bytes = bytesAt(shipped ? packageFile(SHIPPED_GAMES[shipped]) : source);
    const likeness = likenessIn(bytes);
    const hash = contentHash(bytes);
    if (!models.has(hash)) models.set(hash, loadModel(bytes));
    const model = await models.get(hash)!;
    const [stateSize, noiseSize] = ['state', 'noise'].map((name) =>
      fixedSize(model.inputs.find((port) => port.name === name)!),
    );
    const original = arenaIds.includes(likeness.arena) ? await shippedArena(likeness.arena) : undefined;
    const run = model.run as Dream['step'];
    return learnedArena({
      ...likeness,
      stateSize,
      noiseSize,
      original,
      id: shipped ?? `${gameOf(likeness.arena)}-dream-${hash}-v1`,
      options: original?.options.parse(likeness.options) ?? {},
      step: batched ? inBatches(run) : run,
    });
  } catch (error) {
    throw new InputError(`Cannot play ${source} as a learned game: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}

function bytesAt(path: string): Uint8Array {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new Error('there is no such file');
  const bytes = found.isDirectory() ? readBuild(path).models.game : readFileSync(path);
  if (!bytes) throw new Error('that build holds no game');
  return bytes;
}
