// The one match loop. The command, tournaments, rooms and training gates all come through playMatch.
import type { AgentFactory } from '../../agents/agent.js';
import { seatsFor } from '../../agents/seats.js';
import { loadAgent } from '../../agents/load.js';
import type { AgentSpec } from '../../agents/resolve.js';
import { shareable } from '../../agents/shareable.js';
import type { Arena, Setup, Simulation } from '../../core/arena.js';
import { CameraObservers } from '../../core/camera/observers.js';
import { loadArena } from './load-arena.js';
import { STEPS_PER_INTENT, type IntentLog } from './frames.js';
import { lockstep, realTime, type Pace } from './pace.js';
import { encodeReplay, type Replay } from './replay.js';
import { resultSeenBy, type MatchResult } from './result.js';
import { Side } from './side.js';
import type { MatchSpec } from './spec.js';
import { ReplayRecorder } from './recorder.js';

const CHECK_TIME_EVERY_MS = 100;

export interface PlayOptions {
  /** Keep to the wall clock, and let a late bot's last action stand, instead of waiting for every answer. */
  readonly realTime?: boolean;
  /** In real time, told when the coming step is due. */
  readonly onDue?: (due: number) => void;
  /** In real time, the seconds for which the starting position is held. */
  readonly countdown?: number;
  /** Abandons the match: `playMatch` rejects, and every bot is stopped. */
  readonly signal?: AbortSignal;
  /** Supplies the agents that the spec alone cannot, such as remote ones. */
  readonly agentFor?: (spec: AgentSpec, team: number) => AgentFactory | undefined;
  /** Called at kick-off. What it returns is called for the starting position and after every step. */
  readonly watch?: (arena: Arena, setup: Setup, simulation: Simulation) => (steps: number, intents: IntentLog) => void;
}

export interface PlayedMatch {
  readonly result: MatchResult;
  /** The bytes of a replay file. */
  readonly replay: Uint8Array;
  /** By the wall clock, from starting the bots to stopping them. */
  readonly milliseconds?: number;
}

export async function playMatch(spec: MatchSpec, options: PlayOptions = {}): Promise<PlayedMatch> {
  const arena = await loadArena(spec.arena);
  const factories = await Promise.all(
    spec.agents.map((agent, team) => options.agentFor?.(agent, team) ?? loadAgent(agent, arena.imitates ?? arena.id)),
  );
  let players = 0;
  const sides = seatsFor(arena, spec.options, spec.seed).map(
    (seat) => new Side(seat, (players += seat.players) - seat.players),
  );

  const watchdog = setInterval(() => {
    for (const side of sides) side[options.signal?.aborted ? 'release' : 'checkTime']();
  }, CHECK_TIME_EVERY_MS);
  const began = performance.now();
  let played: PlayedMatch;
  let logs: (string | undefined)[];
  try {
    await Promise.all(sides.map((side, team) => side.start(factories[team], spec.timeControl, !!options.realTime)));
    played = await contest(arena, spec, sides, options);
  } finally {
    clearInterval(watchdog);
    logs = await Promise.all(sides.map((side) => side.close()));
  }
  // Logs stay out of the replay, which is for sharing.
  const teams = played.result.teams.map((team, index) =>
    logs[index] ? { ...team, log: shareable(logs[index], spec.agents[index]) } : team,
  );
  return { ...played, result: { ...played.result, teams }, milliseconds: performance.now() - began };
}

async function contest(arena: Arena, spec: MatchSpec, sides: Side[], options: PlayOptions): Promise<PlayedMatch> {
  const rules = arena.rules(spec.options);
  const setup = { options: spec.options, seed: spec.seed, loadouts: sides.flatMap((side) => side.loadout) };
  const simulation = arena.create(setup);
  try {
    const recorder = new ReplayRecorder(simulation, rules);
    const onStep = options.watch?.(arena, setup, simulation);
    const pace = options.realTime ? realTime(rules.stepSeconds, options.onDue, options.countdown) : lockstep();
    const intents: IntentLog[number][] = [];
    const goesOn = (): boolean => {
      options.signal?.throwIfAborted();
      if (recorder.steps === 1 + STEPS_PER_INTENT * intents.length) noteIntents(sides, intents);
      onStep?.(recorder.steps, intents);
      return !simulation.finished && recorder.steps < rules.maxSteps;
    };
    await runSteps(new CameraObservers(arena, setup, simulation), sides, recorder, pace, goesOn);

    const teams = sides.map(({ fault }, team) => ({
      agent: spec.agents[team].label,
      hash: spec.agents[team].hash,
      status: fault?.status ?? ('ok' as const),
      ...(fault && { message: `${spec.agents[team].label}: ${shareable(fault.message, spec.agents[team])}` }),
    }));
    const { result, ...replay } = recorder.replayOf(arena.id, setup, teams);
    const shared = { ...replay, ...(intents.length > 0 && { intents }), result: resultSeenBy(result) };
    return { result, replay: encodeReplay(shared as Replay) };
  } finally {
    simulation.dispose();
  }
}

/** If nobody has any in the first step, the log stays empty and nobody is asked again. */
function noteIntents(sides: readonly Side[], log: IntentLog[number][]): void {
  const intents = sides.flatMap((side) => side.intents());
  if (log.length > 0 || intents.some(Boolean)) log.push(intents);
}

const hasForfeited = (side: Side): boolean => side.fault !== undefined;

async function runSteps(
  observers: CameraObservers,
  sides: Side[],
  recorder: ReplayRecorder,
  pace: Pace,
  goesOn: () => boolean,
): Promise<void> {
  const actions = new Float32Array(recorder.actions.length);
  const awaited: Promise<void>[] = [];
  while (goesOn() && !sides.some(hasForfeited)) {
    for (const side of sides) side.look(observers);
    for (const side of sides) {
      const answer = side.ask();
      if (answer) awaited.push(answer);
    }
    // Awaiting costs as much as a scripted bot's whole turn, so it happens only when there is something to wait for.
    const waiting = pace(awaited);
    if (waiting) await waiting;
    while (awaited.length > 0) void awaited.pop();
    if (sides.some(hasForfeited)) return;

    let at = 0;
    for (const side of sides) {
      actions.set(side.actions, at);
      at += side.actions.length;
    }
    const stepping = recorder.record(actions);
    if (stepping) await stepping;
  }
}
