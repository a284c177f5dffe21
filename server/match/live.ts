// A match whose remote seats and spectators are at the other end of a port. Their messages cross it already packed,
// which leaves the socket thread nothing to do but pass them on.
import type { MessagePort } from 'node:worker_threads';
import { Forfeit, type Seat } from '../../agents/agent.js';
import { DistantAgent } from '../../agents/distant-agent.js';
import type { GameEvent } from '../../core/arena.js';
import { bytesOf, pack, unpack } from '../../core/message-pack.js';
import type { ClientMessages, ServerMessages } from '../wire.js';
import { playMatch, type PlayedMatch, type PlayOptions } from './play.js';
import { frameOf, viewOf } from './frames.js';
import { loadArena } from './load-arena.js';
import type { MatchSpec } from './spec.js';

export type FromMatch =
  | { type: 'question'; team: number; bytes: Uint8Array }
  | { type: 'view'; bytes: Uint8Array }
  | { type: 'frame'; bytes: Uint8Array; score: readonly number[]; seconds: number; due?: number };

export type ToMatch =
  | { type: 'answer'; team: number; bytes: Uint8Array }
  | { type: 'presence'; team: number; presence: Presence }
  | { type: 'watched'; watched: boolean };

/** A bot that has dropped may come back; one that has left will not. */
export type Presence = 'present' | 'dropped' | 'left';

/** Nobody can follow a lockstep match step by step, and with no spectator only the lobby's score needs frames. */
const FRAME_GAP_MS = { lockstep: 30, unwatched: 1000 };
const MAX_EVENTS_PER_FRAME = 32;
/** A person needs a moment to find their player and the keys. */
const COUNTDOWN_SECONDS = 3;
/**
 * A body whose controller waited for the network would fall, so in real time it goes on with its last orders. After
 * this long it does wait, which starts the seat's clock.
 */
const ORDERS_LAST_MS = 1000;

class RemoteAgent extends DistantAgent {
  private turn = 0;

  constructor(
    seat: Seat,
    private readonly post: (message: FromMatch) => void,
    private readonly presence: readonly Presence[],
    private readonly match: { readonly step: number; readonly teams: readonly number[] },
    readonly isPerson = false,
    protected override ordersLastMs = 0,
  ) {
    super(seat);
  }

  get absent(): boolean {
    return this.presence[this.seat.team] !== 'present';
  }

  protected sendSeat(): void {
    this.ask({ turn: 0, seat: this.seat, teams: this.match.teams });
    this.noticePresence();
  }

  protected sendObservations(observations: Float32Array): void {
    this.ask({ turn: this.turn, observations: bytesOf(observations) });
  }

  noticePresence(): void {
    const message = this.isPerson ? 'The player left the match.' : 'The bot left the room.';
    if (this.presence[this.seat.team] === 'left') this.fail(new Forfeit('disconnected', message));
  }

  receiveBytes(bytes: Uint8Array): void {
    try {
      const answer = unpack<ClientMessages['answer']>(bytes);
      // A bot that has reconnected answers again what it may have answered before.
      if (answer.turn < this.turn) return;
      if (answer.turn !== this.turn++) throw new Error('its "turn" is not that of the question');
      this.receive(answer);
    } catch (error) {
      this.fail(new Forfeit('invalid', `An answer cannot be read: ${(error as Error).message.slice(0, 200)}.`));
    }
  }

  private ask(question: ServerMessages['question']): void {
    this.post({ type: 'question', team: this.seat.team, bytes: pack({ ...question, step: this.match.step }) });
  }
}

interface LiveRequest {
  readonly spec: MatchSpec;
  readonly realTime: boolean;
  readonly port: MessagePort;
}

export async function playLive({ spec, realTime, port }: LiveRequest): Promise<PlayedMatch> {
  const post = (message: FromMatch): void => port.postMessage(message);
  const remote: (RemoteAgent | undefined)[] = [];
  const presence: Presence[] = [];
  let watched = false;
  let due: number | undefined;

  port.on('message', (message: ToMatch) => {
    if (message.type === 'answer') return remote[message.team]?.receiveBytes(message.bytes);
    if (message.type === 'watched') return void (watched = message.watched);
    presence[message.team] = message.presence;
    remote[message.team]?.noticePresence();
  });
  const frameGap = (): number => (!watched ? FRAME_GAP_MS.unwatched : realTime ? 0 : FRAME_GAP_MS.lockstep);
  const countdown = realTime && spec.agents.some(({ isPerson }) => isPerson) ? COUNTDOWN_SECONDS : undefined;
  try {
    const match = { step: spec.from?.step ?? 0, teams: (await loadArena(spec.arena)).rules(spec.options).teams };
    return await playMatch(spec, {
      onStep: (step) => (match.step = step),
      realTime,
      countdown,
      agentFor: ({ kind, isPerson }, team) =>
        kind === 'remote'
          ? (seat) =>
              (remote[team] = new RemoteAgent(seat, post, presence, match, isPerson, realTime ? ORDERS_LAST_MS : 0))
          : undefined,
      onDue: (time) => (due = time),
      watch: broadcaster(
        spec,
        (message) => post(message.type === 'frame' ? { ...message, due } : message),
        frameGap,
        countdown,
      ),
    });
  } finally {
    port.close();
  }
}

function broadcaster(
  spec: MatchSpec,
  post: (message: FromMatch) => void,
  frameGap: () => number,
  countdown?: number,
): PlayOptions['watch'] {
  return (arena, setup, simulation) => {
    const names = spec.agents.map(({ label }) => label);
    const view = viewOf(arena, setup, names);
    post({ type: 'view', bytes: pack({ ...view, ...(countdown && { countdown }) }) });
    const events: GameEvent[] = [];
    let sentAt = -Infinity;
    // A remote bot could join as a spectator too, and read its opponent's mind.
    const hasRemoteSeat = spec.agents.some(({ kind }) => kind === 'remote');
    return (step, intents) => {
      events.push(...simulation.events);
      const now = performance.now();
      if (now - sentAt < frameGap() && !simulation.finished) return;
      sentAt = now;
      const latest = events.splice(0).slice(-MAX_EVENTS_PER_FRAME);
      const frame = frameOf(view, simulation, step, latest, hasRemoteSeat ? undefined : intents);
      post({ type: 'frame', bytes: pack(frame), score: frame.score, seconds: step * view.stepSeconds });
    };
  };
}
