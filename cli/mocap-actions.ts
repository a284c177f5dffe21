import { join } from 'node:path';
import { bytesOf, pack } from '../core/message-pack.js';
import { isClipFile, requireNothingLost, writeClipFile } from '../mocap/clip-file.js';
import { importClipSet, isHeldOut, noteAssumedFps } from '../mocap/clip-set.js';
import type { ImportedClip } from '../mocap/clip-file.js';
import { clipSeconds, measureClip } from '../mocap/clip.js';
import { fetchFiles, readClipList } from '../mocap/fetch.js';
import { findMotionFiles } from '../mocap/find-files.js';
import { ASSUMED_FPS } from '../mocap/formats/amc.js';
import { importFile, type Imported, type ImportOptions } from '../mocap/import-file.js';
import { previewOf } from '../mocap/preview.js';
import { mapOfLimbs, readJointMap } from '../mocap/source/joint-map.js';
import type { Address } from '../server/rooms/listen.js';
import type { Recording } from '../server/wire.js';
import { linkTo, recordingPage, serveUntilInterrupted, startServer } from './hosting.js';
import { EXIT_CHECK_FAILED, notify, report, table } from './output.js';
import { withProgress } from './progress.js';

type ReadFlags = Omit<ImportOptions, 'joints'> & { joints?: string };

const CREDIT =
  'The data used in this project was obtained from mocap.cs.cmu.edu. ' +
  'The database was created with funding from NSF EIA-0196217.';

/** Fetching again would not mend a wrong checksum, and training does without up to this share of the files. */
const MOST_LEFT_OUT = 0.1;

const optionsOf = ({ joints, ...flags }: ReadFlags): ImportOptions => ({
  ...flags,
  joints: joints === undefined ? undefined : readJointMap(joints),
});

const splitOf = (subject: string): string => (isHeldOut(subject) ? 'held-out' : 'train');

function summarise({ motion, source, retargeted, clip, notes }: Imported) {
  const { file, skeletonFile, frames, fps } = motion;
  return {
    ...{ file, skeletonFile, frames, fps, seconds: frames / fps, skippedFrames: source.skippedFrames },
    ...{ ...measureClip(clip), retargetError: retargeted.error },
    ...{ joints: motion.joints.filter(({ isTip }) => !isTip).length, up: source.up, scale: source.scale },
    ...{ limbs: mapOfLimbs(source.limbs, motion), subject: clip.subject, split: splitOf(clip.subject), notes },
  };
}

function describe(summary: ReturnType<typeof summarise>): string {
  const { frames, fps, seconds, skippedFrames, joints, up, scale } = summary;
  const skipped = skippedFrames > 0 ? `; ${skippedFrames} at its ends left out, as no part of the motion` : '';
  const rows = [
    ['File', summary.file],
    ['Frames', `${frames} at ${Number(fps.toFixed(3))} a second, ${seconds.toFixed(2)} s${skipped}`],
    [
      'Skeleton',
      `${joints} joints in ${summary.skeletonFile}, ${up} up, ${scale.toPrecision(3)} m of the body to a unit`,
    ],
    ['Subject', `${summary.subject} (${summary.split})`],
    ['Mean speed', `${summary.meanSpeed.toFixed(2)} m/s`],
    ['Pelvis height', `${summary.pelvisHeight.toFixed(2)} m`],
    ['Retarget error', `${summary.retargetError.toFixed(3)} m`],
    ...summary.notes.map((note) => ['Note', note]),
  ];
  const limbs = Object.entries(summary.limbs).map(([role, name]) => [`${role}:`, name]);
  return `${table(rows, 2)}\n\n${table(limbs, 2)}`;
}

export function inspect(file: string, flags: ReadFlags): void {
  const summary = summarise(importFile(file, optionsOf(flags)));
  report(summary, () => describe(summary));
}

export async function view(file: string, flags: ReadFlags & Address): Promise<void> {
  const imported = importFile(file, optionsOf(flags));
  const { name: title, fps } = imported.clip;
  const { scene, poses } = previewOf(imported);
  const recording: Recording = {
    view: { title, agents: [], teams: [], scene, stepSeconds: 1 / fps, seconds: clipSeconds(imported.clip) },
    frames: poses.map((pose, step) => ({ step, score: [], events: [], poses: bytesOf(pose) })),
  };
  const server = await startServer(flags);
  const page = recordingPage(server.recordings.add({ title, load: async () => pack(recording) }));
  const summary = summarise(imported);
  report({ ...summary, url: linkTo(server, page) }, () => describe(summary));
  await serveUntilInterrupted(server, page);
}

function listClip(clip: ImportedClip) {
  const { name, file, subject, retargetError, notes } = clip;
  const seconds = clipSeconds(clip);
  return { name, file, subject, split: splitOf(subject), seconds, ...measureClip(clip), retargetError, notes };
}

export async function importAll(paths: string[], flags: ReadFlags & { out: string }): Promise<void> {
  const options = optionsOf(flags);
  const files = findMotionFiles(paths);
  const set = await withProgress('files', files.found.length, (advance) => importClipSet(files, options, advance));
  const out = isClipFile(flags.out) ? flags.out : join(flags.out, 'clips.tlclips');
  if (out !== flags.out) requireNothingLost(out, set);
  writeClipFile(out, set);

  const { refused, duplicates } = set;
  const clips = set.clips.map(listClip);
  for (const { file, notes } of clips) for (const note of notes) if (note !== ASSUMED_FPS) notify(`${file}: ${note}`);
  noteAssumedFps(set.clips).forEach(notify);
  for (const { message } of refused) notify(`Refused: ${message}`);
  const seconds = clips.reduce((sum, clip) => sum + clip.seconds, 0);
  const heldOut = clips.filter(({ subject }) => isHeldOut(subject)).length;
  report({ out, imported: clips.length, seconds, clips, refused, duplicates }, () => {
    const wrote = `Wrote ${clips.length} clips (${seconds.toFixed(0)} s, ${heldOut} of them held out) to ${out}.`;
    return `${wrote} Refused: ${refused.length}. There in both formats: ${duplicates.length}.`;
  });
}

export async function fetchAll(flags: { out: string; url: string; list: string }): Promise<void> {
  const { out, url } = flags;
  const files = readClipList(flags.list);
  const fetched = await withProgress('files', files.length, (advance) => fetchFiles(files, url, out, advance));
  const { downloaded, kept, failed, leftOut } = fetched;
  const missing = files.length - downloaded.length - kept.length - leftOut.length;
  const ok = missing === 0 && leftOut.length <= MOST_LEFT_OUT * files.length;
  for (const { message } of [...leftOut, ...failed]) notify(message);
  report({ out, ok, ...fetched }, () => {
    const state = `${downloaded.length} files downloaded to ${out}, ${kept.length} there already, and ${leftOut.length} left out.`;
    if (missing > 0) return `${state} ${missing} are still to fetch: run this again to resume.`;
    return ok ? `${state}\n${CREDIT}` : `${state} So many differ that ${url} is no copy of the listed files.`;
  });
  if (!ok) process.exitCode = EXIT_CHECK_FAILED;
}
