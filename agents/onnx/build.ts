import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { cameraSettings, type Camera } from '../../core/camera/settings.js';
import { orRefuse } from '../../core/errors.js';
import { makeFolder } from '../../core/node/make-folder.js';
import { replaceFile } from '../../core/node/replace-file.js';
import { ACTIONS_LEVEL, contentHash } from './fit.js';
import { inspectModel, withMetadata } from './format.js';
import { descriptionIn, metadataOf } from './metadata.js';

const MANIFEST = 'agent.json';
const FORMAT = 1;
const ROLE = /^[a-z]+$/;
const MODEL_FILE = /^[a-z]+-[0-9a-f]{16}\.onnx$/;

export const manifestSchema = z.object({
  /** The version of this format. */
  format: z.literal(FORMAT, `this version of Touchline reads format ${FORMAT}`),
  /** What messages call it. */
  name: z.string().min(1),
  /** The versioned id of its arena. */
  arena: z.string(),
  /** A hash of the names, units, shapes, labels and ranges in its observation and action layouts. */
  layout: z.string(),
  /** Its control level. `actions` means the arena's own. */
  level: z.string().default(ACTIONS_LEVEL),
  /** What each of its players plays as. By default, the arena's first loadout. */
  loadout: z.string().optional(),
  /** The camera that it observes with, if any. `layout` then covers only what that gives. */
  camera: cameraSettings.optional(),
  /** The hash of each build that this one was trained on top of, by name. */
  below: z.record(z.string(), z.string()).default({}),
  /** How it was trained. Beyond `steps`, the trainer writes what it likes. */
  training: z.looseObject({ steps: z.int().nonnegative() }),
  /**
   * The file of each network by its role, as `ROLE-HASH.onnx`. `policy` is the one that plays, `trainable` holds the
   * parameters that a stage starts `from`, and `game` is a learned game.
   */
  models: z.record(z.string().regex(ROLE), z.string().regex(MODEL_FILE, 'expected ROLE-HASH.onnx')),
});

type Models = { readonly models: Readonly<Record<string, Uint8Array>> };

export type NewBuild = Omit<z.input<typeof manifestSchema>, 'format' | 'models'> &
  Models & { readonly camera?: Camera };

/** A build as it is read from its folder: the keys of `agent.json`, with the bytes of each network in `models`. */
export type Build = Omit<z.output<typeof manifestSchema>, 'format' | 'models'> &
  Models & {
    /** Covers all that decides how the build plays, and neither its name nor its history. */
    readonly hash: string;
  };

const fileOf = (role: string, bytes: Uint8Array): string => `${role}-${contentHash(bytes)}.onnx`;

/**
 * Replaces the build in `folder`. Networks go under new names, and the manifest then switches to them in one rename,
 * so a crash or a full disk leaves the old build whole.
 */
export function writeBuild(folder: string, { models, ...description }: NewBuild): Build {
  const stamped = Object.entries(models).map(([role, given]) => {
    // A network from another build keeps its bytes, and so its hash.
    const isStamped = descriptionIn(inspectModel(given).metadata).arena !== undefined;
    const bytes = isStamped ? given : withMetadata(given, metadataOf(description));
    return { role, bytes, file: fileOf(role, bytes) };
  });
  const files = Object.fromEntries(stamped.map(({ role, file }) => [role, file]));
  const manifest = manifestSchema.parse({ ...description, format: FORMAT, models: files });

  makeFolder(folder);
  for (const { file, bytes } of stamped) replaceFile(join(folder, file), bytes);
  replaceFile(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
  for (const file of readdirSync(folder)) {
    if (MODEL_FILE.test(file) && !Object.values(files).includes(file)) rmSync(join(folder, file));
  }
  return readBuild(folder);
}

/** Reads a build, and refuses one whose networks do not match the hashes in their names. */
export const readBuild = (folder: string): Build =>
  orRefuse(`Cannot read the build ${folder}`, () => readLatest(folder));

function readLatest(folder: string): Build {
  const readManifest = (): string => new TextDecoder().decode(readFileSync(join(folder, MANIFEST)));
  const text = readManifest();
  try {
    return parseBuild(folder, text);
  } catch (error) {
    // A run may have replaced the build between our reading its manifest and its networks.
    if (readManifest() !== text) return readLatest(folder);
    throw error;
  }
}

function parseBuild(folder: string, text: string): Build {
  const { name, arena, layout, level, loadout, camera, below, training, models: files } = parseManifest(text);
  const models = Object.entries(files).map(([role, file]) => {
    const bytes = readFileSync(join(folder, file));
    if (fileOf(role, bytes) !== file) throw new Error(`${file} is damaged: it does not match the hash in its name.`);
    return [role, bytes];
  });
  const hash = contentHash(
    JSON.stringify([arena, layout, level, loadout, Object.entries(below).sort(), Object.values(files).sort()]),
    JSON.stringify(camera) ?? '',
  );
  return { name, arena, layout, level, loadout, camera, below, training, models: Object.fromEntries(models), hash };
}

function parseManifest(text: string): z.output<typeof manifestSchema> {
  const parsed = manifestSchema.safeParse(orRefuse(`${MANIFEST} is not JSON`, () => JSON.parse(text)));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new Error(`bad "${path.join('.')}" in ${MANIFEST}: ${message}.`);
}
