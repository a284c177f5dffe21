// The one match loop. The command, tournaments, rooms and training gates all come through playMatch.
import type { AgentFactory } from '../../agents/agent.js';
import { seatsFor } from '../../agents/seats.js';
import { loadAgent } from '../../agents/load.js';
import { shareSeat } from '../../agents/mixed.js';
import type { AgentSpec } from '../../agents/resolve.js';
import { shareable } from '../../agents/shareable.js';
import type { Arena, Setup, Simulation } from '../../core/arena.js';
import { CameraObservers } from '../../core/camera/observers.js';
import { loadArena } from './load-arena.js';
import { STEPS_PER_INTENT, type IntentLog } from './frames.js';
import { lockstep, realTime, type Pace } from './pace.js';
import type { Past } from './past.js';
import { encodeReplay, type Replay } from './replay.js';
import { resultSeenBy, type MatchResult, type TeamResult } from './result.js';
import { Side } from './side.js';
import type { MatchSpec } from './spec.js';
import { ReplayRecorder } from './recorder.js';
import { recordsOf, StintRecorder } from './stint-recorder.js';

const CHECK_TIME_EVERY_MS = 100;

/** How `playMatch` paces a match, and who follows it. */
export interface PlayOptions {
  /** Keep to the wall clock, and let a late bot's last action stand, instead of waiting for every answer. */
  readonly realTime?: boolean;
  /** In real time, told when the coming step is due. */
  readonly onDue?: (due: number) => void;
  /** In real time, the seconds for which the starting position is held. */
  readonly countdown?: number;
  /** Told the steps that have been played, before the bots are asked for the next. */
  readonly onStep?: (steps: number) => void;
  /** Abandons the match: `playMatch` rejects, and every bot is stopped. */
  readonly signal?: AbortSignal;
  /** Supplies the agents that the spec alone cannot, such as remote ones. It is asked for each bot of a mixed side. */
  readonly agentFor?: (spec: AgentSpec, team: number) => AgentFactory | undefined;
  /** Called at kick-off. What it returns is called for the starting position and after every step. */
  readonly watch?: (arena: Arena, setup: Setup, simulation: Simulation) => (steps: number, intents: IntentLog) => void;
}

/** What `playMatch` gives. */
export interface PlayedMatch {
  readonly result: MatchResult;
  /** The bytes of a replay file. */
  readonly replay: Uint8Array;
  /** By the wall clock, from starting the bots to stopping them. */
  readonly milliseconds?: number;
}

/** One bot of a match. A team has several where they share it. */
interface Entry {
  readonly bot: AgentSpec;
  readonly side: Side;
}

/** A match whose bots have started. */
interface Contest {
  readonly arena: Arena;
  readonly spec: MatchSpec;
  readonly entries: readonly Entry[];
  readonly past?: Past;
  readonly progress: { steps: number };
}

/** Plays a match that `planMatch` has planned. */
export async function playMatch(spec: MatchSpec, options: PlayOptions = {}): Promise<PlayedMatch> {
  const arena = await loadArena(spec.arena);
  const past = spec.from && (await (await import('./past.js')).openPast(spec.from, spec.arena));
  const progress = { steps: spec.from?.step ?? 0 };
  let players = 0;
  const entries = seatsFor(arena, spec.options, spec.seed)
    .flatMap((seat) => shareSeat(spec.agents[seat.team], seat))
    .map(({ bot, seat }) => {
      const firstPlayer = (players += seat.players) - seat.players;
      return {
        bot,
        side: new Side(seat, firstPlayer, new StintRecorder(bot, seat, firstPlayer, () => progress.steps)),
      };
    });
  const sides = entries.map(({ side }) => side);
  const factories = await Promise.all(
    entries.map(({ bot, side: { seat } }) => options.agentFor?.(bot, seat.team) ?? loadAgent(bot, seat.arena)),
  );

  const watchdog = setInterval(() => {
    for (const side of sides) side[options.signal?.aborted ? 'release' : 'checkTime']();
  }, CHECK_TIME_EVERY_MS);
  const began = performance.now();
  let played: PlayedMatch;
  let logs: (string | undefined)[];
  try {
    await Promise.all(sides.map((side, index) => side.start(factories[index], spec.timeControl, !!options.realTime)));
    played = await contest({ arena, spec, entries, past, progress }, options);
  } finally {
    clearInterval(watchdog);
    logs = await Promise.all(sides.map((side) => side.close()));
  }
  // What bots print stays out of the replay, which is for sharing.
  const teams = played.result.teams.map((result, team) => {
    const own = entries.flatMap(({ bot, side }, index) => {
      if (side.seat.team !== team || !logs[index]) return [];
      return (bot === spec.agents[team] ? '' : `[${bot.label}]\n`) + shareable(logs[index], bot);
    });
    return own.length > 0 ? { ...result, log: own.join('\n') } : result;
  });
  return { ...played, result: { ...played.result, teams }, milliseconds: performance.now() - began };
}

async function contest({ arena, spec, entries, past, progress }: Contest, options: PlayOptions): Promise<PlayedMatch> {
  const rules = arena.rules(spec.options);
  const sides = entries.map(({ side }) => side);
  const loadouts = past?.loadouts ?? sides.flatMap((side) => side.loadout);
  const setup = { options: spec.options, seed: spec.seed, loadouts };
  const simulation = arena.create(setup);
  try {
    const recorder = past ? await past.catchUp(simulation, options.signal) : new ReplayRecorder(simulation, rules);
    const watcher = options.watch?.(arena, setup, simulation);
    const pace = options.realTime ? realTime(rules.stepSeconds, options.onDue, options.countdown) : lockstep();
    const intents: IntentLog[number][] = [...(past?.intents ?? [])];
    let intentsDue = 1 + STEPS_PER_INTENT * Math.ceil(recorder.steps / STEPS_PER_INTENT);
    const goesOn = (): boolean => {
      options.signal?.throwIfAborted();
      progress.steps = recorder.steps;
      options.onStep?.(recorder.steps);
      if (recorder.steps === intentsDue && noteIntents(sides, intents, recorder.steps)) intentsDue += STEPS_PER_INTENT;
      watcher?.(recorder.steps, intents);
      return !simulation.finished && recorder.steps < rules.maxSteps;
    };
    await runSteps(new CameraObservers(arena, setup, simulation), sides, recorder, pace, goesOn);

    const teams = spec.agents.map((agent, team) => outcomeOf(agent, team, entries));
    const { result, ...replay } = recorder.replayOf(arena.id, setup, teams);
    const records = recordsOf(
      sides.map((side) => side.recorder!),
      past,
    );
    const shared = { ...replay, ...(intents.length > 0 && { intents }), ...records, result: resultSeenBy(result) };
    return { result, replay: encodeReplay(shared as Replay) };
  } finally {
    simulation.dispose();
  }
}

/** A team forfeits with any of its bots. */
function outcomeOf({ label, hash }: AgentSpec, team: number, entries: readonly Entry[]): Omit<TeamResult, 'stats'> {
  const culprit = entries.find(({ side }) => side.seat.team === team && side.fault);
  if (!culprit) return { agent: label, hash, status: 'ok' };
  const { status, message } = culprit.side.fault!;
  return { agent: label, hash, status, message: `${culprit.bot.label}: ${shareable(message, culprit.bot)}` };
}

/** If nobody has any when first asked, the log stays empty, and this returns false so that nobody is asked again. */
function noteIntents(sides: readonly Side[], log: IntentLog[number][], step: number): boolean {
  const intents = sides.flatMap((side) => side.intents());
  if (log.length === 0 && !intents.some(Boolean)) return false;
  // The bots that played before these took over may have had none.
  while (log.length < Math.floor(step / STEPS_PER_INTENT)) log.push(intents.map(() => null));
  log.push(intents);
  return true;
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
