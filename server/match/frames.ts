// What a spectator is shown of a simulation. This also runs in a report's page, so it imports nothing from Node.
import type { Arena, GameEvent, Setup, Simulation } from '../../core/arena.js';
import { POSE_SIZE } from '../../core/scene.js';
import type { Frame, MatchDescription, Recording, RecordingPart } from '../wire.js';

export function viewOf(arena: Arena, setup: Setup, agents: readonly string[]): MatchDescription {
  const { teams, stepSeconds, maxSteps } = arena.rules(setup.options);
  return { title: arena.id, agents, teams, scene: arena.scene(setup), stepSeconds, seconds: maxSteps * stepSeconds };
}

/** A match notes what its players intend once in so many steps. */
export const STEPS_PER_INTENT = 6;

/** Those notes, from the first step on. */
export type IntentLog = readonly NonNullable<Frame['intents']>[];

export function frameOf(
  view: MatchDescription,
  simulation: Simulation,
  step: number,
  events: readonly GameEvent[],
  log?: IntentLog,
): Frame {
  const poses = new Float32Array(view.scene.bodies.length * POSE_SIZE);
  simulation.poses(poses);
  const frame = { step, score: [...simulation.score], events: [...events], poses: new Uint8Array(poses.buffer) };
  const [timing, captions, screens] = [simulation.timing?.(), simulation.captions?.(), simulation.screens?.()];
  const intents = log?.[Math.floor((step - 1) / STEPS_PER_INTENT)];
  return {
    ...frame,
    ...(timing && { timing }),
    ...(captions && { captions }),
    ...(screens && { screens }),
    ...(intents && { intents }),
  };
}

/** The first part is sent with the first frame, so that there is a picture at once. */
export async function* inParts(
  start: Omit<Recording, 'frames'>,
  frames: AsyncIterable<Frame>,
  everyMs = 200,
): AsyncGenerator<RecordingPart> {
  const waiting: Frame[] = [];
  let sentAt: number | undefined;
  for await (const frame of frames) {
    waiting.push(frame);
    if (sentAt !== undefined && performance.now() - sentAt < everyMs) continue;
    yield { ...(sentAt === undefined && start), frames: waiting.splice(0) };
    sentAt = performance.now();
  }
  if (waiting.length > 0) yield { frames: waiting };
}
