import type { Recording } from '../wire.js';
import { frameOf, viewOf } from './frames.js';
import { moments, type Playback } from './playback.js';

/** Turns a replay into frames, so that a browser can play it without any physics. */
export async function recordingOf(playback: Playback): Promise<Recording> {
  const { result } = playback.replay;
  const names = result.teams.map(({ agent }) => agent);
  const view = viewOf(playback.arena, playback.setup, names);
  const frames = [];
  for await (const { simulation, recorder } of moments(playback)) {
    frames.push(frameOf(view, simulation, recorder.steps, simulation.events, playback.replay.intents));
  }
  return { view, frames, result };
}
