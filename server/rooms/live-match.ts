import { once } from 'node:events';
import { MessageChannel } from 'node:worker_threads';
import { InputError, messageOf } from '../../core/errors.js';
import { hidePaths } from '../../core/node/host-paths.js';
import { pack } from '../../core/message-pack.js';
import type { FromMatch, ToMatch } from '../match/live.js';
import { sharedNow } from '../match/pace.js';
import type { PlayedMatch } from '../match/play.js';
import { replaySeenBy } from '../match/replay.js';
import { resultSeenBy } from '../match/result.js';
import type { MatchSpec } from '../match/spec.js';
import type { JoinOptions, MatchListing, ServerMessages } from '../wire.js';
import { newToken } from './access.js';

/** One client, whatever carries its messages. */
export interface RoomClient {
  send(type: keyof ServerMessages, bytes: Uint8Array): void;
  /** Whether it has yet to take in what it was sent earlier. */
  readonly lagging: boolean;
  close(): void;
}

/** An invited bot is late at its own risk, on the start-up clock. A match waits for a guest or an open seat. */
export type Admission = 'invited' | 'guest' | 'open';

/** How a client went: on purpose, by closing or reloading its page, or by losing its connection. */
export type Departure = 'left' | 'unloaded' | 'dropped';

/** Somebody whom a match that is waiting to start may depend on. */
interface Attendee {
  connection?: RoomClient;
  /** Withdraws the match, unless they come back first. */
  absence?: NodeJS.Timeout;
}

interface RemoteSeat extends Attendee {
  readonly team: number;
  token: string;
  readonly admission: Admission;
  isPerson?: boolean;
  /** The seat's first question and its latest, for a bot that comes back. */
  readonly questions: Uint8Array[];
}

export interface MatchRunner {
  play(spec: MatchSpec, port: MessageChannel['port2']): Promise<PlayedMatch>;
  /** A real-time frame has gone out, this many seconds after its step was due. */
  ticked(late: number): void;
  /** Returns the id of the recording. */
  shelve(played: PlayedMatch): Promise<string>;
}

const MAX_WAIT_MS = 10 * 60_000;
/** A page may only be reloading, and a phone may drop its connection while its owner sends the link to a friend. */
const RETURN_WITHIN_MS = { unloaded: 10_000, dropped: 60_000 };

function arrive(attendee: Attendee, connection: RoomClient): void {
  clearTimeout(attendee.absence);
  attendee.connection = connection;
}

/** An entrant's bot goes by the entrant's name too. */
const personsName = (name: string | undefined, team: number): string =>
  name ? `${name} (person)` : `Person ${team + 1}`;

/** A hosted match as the socket thread sees it: who sits where and who watches. It knows nothing of the transport. */
export class LiveMatch {
  readonly finished: Promise<PlayedMatch>;
  /** Tells the host's connection from the others. */
  readonly hostKey = newToken();
  private readonly host: Attendee = {};
  private readonly seats: RemoteSeat[];
  private readonly names: string[];
  private readonly watchers = new Set<RoomClient>();
  private readonly channel = new MessageChannel();
  private readonly latest: { view?: Uint8Array; frame?: Extract<FromMatch, { type: 'frame' }> } = {};
  private waiting?: { start(): void };
  /** Repeats the last message, for a client that comes just too late for it. */
  private farewell?: (connection: RoomClient) => void;
  private reject!: (reason: Error) => void;

  constructor(
    private readonly spec: MatchSpec,
    private readonly details: Pick<MatchListing, 'arena' | 'realTime'>,
    admissions: readonly Admission[],
    private readonly stage: MatchRunner,
  ) {
    this.names = spec.agents.map(({ label }) => label);
    this.seats = spec.agents.flatMap(({ kind }, team) =>
      kind === 'remote' ? [{ team, token: newToken(), admission: admissions[team], questions: [] }] : [],
    );
    this.channel.port1.on('message', (message: FromMatch) => this.relay(message));
    this.finished = this.run();
    this.startIfSeated();
  }

  tokenOf(team: number): string | undefined {
    return this.seats.find((seat) => seat.team === team)?.token;
  }

  listing(): Omit<MatchListing, 'roomId'> {
    const { score = this.names.map(() => 0), seconds = 0 } = this.latest.frame ?? {};
    const openSeats = this.openSeats().map(({ team }) => team);
    const state = this.waiting ? 'waiting' : 'playing';
    return { ...this.details, agents: this.names, state, openSeats, score, seconds, spectators: this.watchers.size };
  }

  join(connection: RoomClient, { token, play, name, isPerson, hostKey }: JoinOptions): void {
    if (hostKey === this.hostKey) arrive(this.host, connection);
    if (token === undefined && !play) return this.farewell ? this.farewell(connection) : this.watch(connection);
    const seat = token === undefined ? this.openSeats()[0] : this.seats.find((candidate) => candidate.token === token);
    if (!seat)
      throw new InputError(token === undefined ? 'This match has no open seat.' : 'That token is for no seat here.');

    const replaced = seat.connection;
    arrive(seat, connection);
    replaced?.close();
    // Whoever had this open seat before must not be able to take it back.
    if (token === undefined) seat.token = newToken();
    if (this.waiting) {
      seat.isPerson = isPerson;
      this.names[seat.team] = isPerson ? personsName(name, seat.team) : name || this.spec.agents[seat.team].label;
    }
    connection.send('seated', pack({ team: seat.team, token: seat.token }));
    if (this.farewell) return this.farewell(connection);
    for (const question of seat.questions) connection.send('question', question);
    this.post({ type: 'presence', team: seat.team, presence: 'present' });
    this.startIfSeated();
  }

  watch(connection: RoomClient): void {
    const { view, frame } = this.latest;
    if (this.farewell || this.watchers.has(connection)) return;
    if (this.watchers.add(connection).size === 1) this.post({ type: 'watched', watched: true });
    if (view) connection.send('view', view);
    if (frame) connection.send('frame', frame.bytes);
  }

  /** Only a seat's own connection is heard, so a spectator cannot act. */
  answer(connection: RoomClient, bytes: Uint8Array): void {
    const seat = this.seatOf(connection);
    if (seat) this.post({ type: 'answer', team: seat.team, bytes: new Uint8Array(bytes) });
    else connection.close();
  }

  leave(connection: RoomClient, departure: Departure): void {
    if (this.watchers.delete(connection) && this.watchers.size === 0) this.post({ type: 'watched', watched: false });
    const seat = this.seatOf(connection);
    if (connection === this.host.connection) this.withdrawWithout(this.host, departure, 'Its host left.');
    if (!seat) return;
    seat.connection = undefined;
    if (!this.waiting)
      this.post({ type: 'presence', team: seat.team, presence: departure === 'left' ? 'left' : 'dropped' });
    else if (seat.admission === 'guest') this.withdrawWithout(seat, departure, 'A player left.');
  }

  /** Ends the wait, or the clients' part in a match that is being abandoned. */
  cancel(reason: string): void {
    this.reject(new Error(reason));
  }

  private async run(): Promise<PlayedMatch> {
    const { stage } = this;
    const cancelled = new Promise<never>((_, reject) => (this.reject = reject));
    const patience = setTimeout(() => this.waiting && this.cancel('Its seats were not taken in time.'), MAX_WAIT_MS);
    patience.unref();
    try {
      await Promise.race([cancelled, new Promise<void>((start) => (this.waiting = { start }))]);
      const agents = this.spec.agents.map((agent, team) => ({
        ...agent,
        label: this.names[team],
        isPerson: this.seats.find((seat) => seat.team === team)?.isPerson,
      }));
      // The result travels apart from the frames, and must not overtake the last of them.
      const drained = once(this.channel.port1, 'close');
      const [played] = await Promise.race([
        cancelled,
        Promise.all([stage.play({ ...this.spec, agents }, this.channel.port2), drained]),
      ]);
      // A remote bot's own marks never leave its machine, so no player has any here.
      const [{ result }, replay] = [played, replaySeenBy(played.replay)];
      const recordingId = await stage.shelve(played);
      this.sayLast('result', (team) => ({
        result: resultSeenBy(result, (side) => side === team),
        recordingId,
        ...(team !== undefined && { replay }),
      }));
      return played;
    } catch (error) {
      this.sayLast('cancelled', () => ({ reason: hidePaths(messageOf(error)) }));
      throw error;
    } finally {
      clearTimeout(patience);
      this.channel.port1.close();
    }
  }

  private withdrawWithout(attendee: Attendee, departure: Departure, reason: string): void {
    const withdraw = (): unknown => this.waiting && this.cancel(reason);
    if (departure === 'left') withdraw();
    else attendee.absence = setTimeout(withdraw, RETURN_WITHIN_MS[departure]).unref();
  }

  private startIfSeated(): void {
    if (!this.seats.every(({ admission, connection }) => connection || admission === 'invited')) return;
    this.waiting?.start();
    this.waiting = undefined;
  }

  private relay(message: FromMatch): void {
    if (message.type === 'question') {
      const { questions, connection } = this.seats.find(({ team }) => team === message.team)!;
      questions[Math.min(1, questions.length)] = message.bytes;
      return connection?.send('question', message.bytes);
    }
    if (message.type === 'view') this.latest.view = message.bytes;
    else this.latest.frame = message;
    for (const watcher of this.watchers) {
      if (message.type === 'view' || !watcher.lagging) watcher.send(message.type, message.bytes);
    }
    if (message.type === 'frame' && message.due !== undefined)
      this.stage.ticked(Math.max(0, sharedNow() - message.due) / 1000);
  }

  private sayLast<Type extends 'result' | 'cancelled'>(
    type: Type,
    messageFor: (team?: number) => ServerMessages[Type],
  ): void {
    const forSpectators = pack(messageFor());
    this.farewell = (connection) => {
      const seat = this.seatOf(connection);
      connection.send(type, seat ? pack(messageFor(seat.team)) : forSpectators);
    };
    const players = this.seats.flatMap(({ connection }) => connection ?? []);
    for (const connection of new Set([...players, ...this.watchers])) this.farewell(connection);
  }

  private openSeats(): RemoteSeat[] {
    return this.waiting ? this.seats.filter(({ admission, connection }) => admission === 'open' && !connection) : [];
  }

  private seatOf(connection: RoomClient): RemoteSeat | undefined {
    return this.seats.find((seat) => seat.connection === connection);
  }

  private post(message: ToMatch): void {
    this.channel.port1.postMessage(message);
  }
}
