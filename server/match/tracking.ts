import { POSE_SIZE } from '../../core/scene.js';
import { moments, type Playback, type PlaybackStep } from './playback.js';
import { secondsAt, Tracker, type PlacedEvent, type PlayerStats, type Positions } from './tracker.js';

/** Which of a match's steps are wanted. */
export interface Sampling {
  /** In seconds. By default the whole match. */
  readonly from?: number;
  readonly to?: number;
  /** Samples a second. By default every step. */
  readonly rate?: number;
}

export interface TrackedStep extends PlaybackStep {
  readonly positions: Positions;
  readonly events: readonly PlacedEvent[];
  /** Overwritten by the next step. */
  readonly poses: Float32Array;
  readonly isInRange: boolean;
  /** Whether it is in range, and the first step at or after one of the rate's ticks. */
  readonly isSampled: boolean;
  /** The totals so far, within the range. */
  readonly players: readonly PlayerStats[];
}

/** Every position of a match, with where its players were and where its events happened. */
export async function* trackedSteps(
  playback: Playback,
  { from = 0, to = Infinity, rate }: Sampling = {},
): AsyncGenerator<TrackedStep> {
  const { arena, rules, setup } = playback;
  const scene = arena.scene(setup);
  const tracker = new Tracker(scene, rules.teams, rules.stepSeconds);
  const poses = new Float32Array(scene.bodies.length * POSE_SIZE);
  let lastTick = -1;
  for await (const { simulation, recorder } of moments(playback)) {
    const seconds = secondsAt(recorder.steps, rules.stepSeconds);
    const isInRange = seconds >= from && seconds <= to;
    // A product of decimals may fall a hair short of a whole number.
    const tick = rate ? Math.floor((seconds - from) * rate + 1e-6) : recorder.steps;
    const isSampled = isInRange && tick > lastTick;
    if (isSampled) lastTick = tick;
    simulation.poses(poses);
    const tracked = tracker.add(recorder.steps, poses, simulation.events, isInRange);
    yield { simulation, recorder, ...tracked, poses, isInRange, isSampled, players: tracker.players };
  }
}

export interface Tracking {
  readonly events: PlacedEvent[];
  readonly positions: Positions[];
  players: readonly PlayerStats[];
}

/** What heat maps, shot maps and pass networks are made of. The rate thins out the positions, and never the events. */
export async function trackingOf(playback: Playback, sampling?: Sampling): Promise<Tracking> {
  const tracking: Tracking = { events: [], positions: [], players: [] };
  for await (const { events, positions, players, isInRange, isSampled } of trackedSteps(playback, sampling)) {
    if (isInRange) tracking.events.push(...events);
    if (isSampled) tracking.positions.push(positions);
    tracking.players = players;
  }
  return tracking;
}
