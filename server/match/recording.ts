import { setTimeout } from 'node:timers/promises';
import type { Frame, Recording, RecordingPart } from '../wire.js';
import { frameOf, inParts, viewOf } from './frames.js';
import { moments, type Playback } from './playback.js';

/** Turns a replay into frames as it is simulated, so that a browser can play it without any physics. */
export function partsOf(playback: Playback): AsyncGenerator<RecordingPart> {
  const { result, steps, intents } = playback.replay;
  const names = result.teams.map(({ agent }) => agent);
  const view = viewOf(playback.arena, playback.setup, names);
  async function* frames(): AsyncGenerator<Frame> {
    for await (const { simulation, recorder } of moments(playback)) {
      yield frameOf(view, simulation, recorder.steps, simulation.events, intents);
    }
  }
  return inParts({ view, result, lastStep: steps }, frames());
}

/** In seconds: of play that is ready before the rest, of the rest itself, and of simulating that counts as long. */
const REST = { after: 3, length: 2, ifLongerThan: 20 };

/**
 * For a browser that is waiting. It may share the processor, and with no GPU needs all of that for its first picture. So a
 * long simulation rests once, as soon as there is enough to watch meanwhile.
 */
export async function* partsToWatch(playback: Playback): AsyncGenerator<RecordingPart> {
  const began = performance.now();
  let hasEnough = false;
  for await (const part of partsOf(playback)) {
    yield part;
    const { step } = part.frames.at(-1)!;
    if (hasEnough || step * playback.rules.stepSeconds < REST.after) continue;
    hasEnough = true;
    const secondsLeft = ((performance.now() - began) / 1000) * (playback.replay.steps / step - 1);
    if (secondsLeft > REST.ifLongerThan) await setTimeout(1000 * REST.length);
  }
}

export async function joinParts(parts: AsyncIterable<RecordingPart>): Promise<Recording> {
  const all: RecordingPart[] = [];
  for await (const part of parts) all.push(part);
  return { ...(all[0] as Recording), frames: all.flatMap(({ frames }) => frames) };
}

export const recordingOf = (playback: Playback): Promise<Recording> => joinParts(partsOf(playback));

/** Lets any number of readers have all the parts of one simulation, which goes at the pace of the fastest. */
export function shareParts(parts: AsyncIterator<RecordingPart>): () => AsyncGenerator<RecordingPart> {
  const asked: Promise<IteratorResult<RecordingPart>>[] = [];
  return async function* () {
    for (let index = 0; ; index++) {
      const { done, value } = await (asked[index] ??= parts.next());
      if (done) return;
      yield value;
    }
  };
}
