import type { Arena, GameEvent, Setup, Simulation } from '../../arenas/arena.js';
import { POSE_SIZE } from '../../arenas/scene.js';
import type { Frame, MatchView, Recording } from '../wire.js';
import { moments, type Playback } from './playback.js';

export function viewOf(arena: Arena, setup: Setup, agents: readonly string[]): MatchView {
  const { teams, stepSeconds, maxSteps } = arena.rules(setup.options);
  return { title: arena.id, agents, teams, scene: arena.scene(setup), stepSeconds, seconds: maxSteps * stepSeconds };
}

export function frameOf(view: MatchView, simulation: Simulation, step: number, events: readonly GameEvent[]): Frame {
  const poses = new Float32Array(view.scene.bodies.length * POSE_SIZE);
  simulation.poses(poses);
  return { step, score: [...simulation.score], events: [...events], poses: new Uint8Array(poses.buffer) };
}

/** Turns a replay into frames, so that a browser can play it without any physics. */
export async function recordingOf(playback: Playback): Promise<Recording> {
  const { result } = playback.replay;
  const view = viewOf(
    playback.arena,
    playback.setup,
    result.teams.map(({ agent }) => agent),
  );
  const frames = [];
  for await (const { simulation, tape } of moments(playback)) {
    frames.push(frameOf(view, simulation, tape.steps, simulation.events));
  }
  return { view, frames, result };
}
