// Signs that a file reads cleanly and yet is not what it seems, or is no use on flat ground.
import { clipSeconds, frameCount, framePose, type Clip } from './clip.js';
import type { Motion } from './formats/motion.js';

/** In m/s: faster than any sprinter. */
const MAX_PELVIS_SPEED = 14;
/** Longer than any leap. */
const MAX_UNSUPPORTED_SECONDS = 1.5;
const MIN_JUDGED_SECONDS = 0.5;

export function oddities(motion: Motion, clip: Clip, supported: readonly boolean[]): string[] {
  if (clipSeconds(clip) < MIN_JUDGED_SECONDS) return [];
  return [tinyAngles(motion), teleport(clip), unsupported(clip, supported)].filter((note) => note !== undefined);
}

function tinyAngles({ joints, values, columns, angleUnit }: Motion): string | undefined {
  if (angleUnit === 1) return undefined;
  for (const { column } of joints.flatMap(({ turns }) => turns)) {
    for (let at = column; at < values.length; at += columns) if (Math.abs(values[at]) > 2 * Math.PI) return undefined;
  }
  return 'No joint turns by as much as 7 degrees, so the angles may be radians. They were read as degrees.';
}

export function teleport(clip: Clip): string | undefined {
  for (let frame = 1; frame < frameCount(clip); frame++) {
    const [[x, y, z], [fromX, fromY, fromZ]] = [framePose(clip, frame), framePose(clip, frame - 1)];
    const speed = Math.hypot(x - fromX, y - fromY, z - fromZ) * clip.fps;
    if (speed <= MAX_PELVIS_SPEED) continue;
    const when = (frame / clip.fps).toFixed(2);
    return `The pelvis moves at ${speed.toFixed(0)} m/s at ${when} s, so the motion has a cut, or a wrong rate.`;
  }
}

function unsupported(clip: Clip, supported: readonly boolean[]): string | undefined {
  const limit = Math.min(MAX_UNSUPPORTED_SECONDS * clip.fps, supported.length);
  let start = 0;
  for (const [frame, isSupported] of supported.entries()) {
    if (isSupported) start = frame + 1;
    if (frame + 1 - start < limit) continue;
    const when = (start / clip.fps).toFixed(2);
    return `From ${when} s no foot rests on the floor, so the motion may be on the spot, or on steps, or may drift.`;
  }
}
