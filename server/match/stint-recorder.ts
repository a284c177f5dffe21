import type { Agent, Seat } from '../../agents/agent.js';
import type { AgentSpec } from '../../agents/resolve.js';
import { shareable } from '../../agents/shareable.js';
import { bytesOf } from '../../core/message-pack.js';
import { MarkLog } from './marks.js';
import type { DebugRecord, Replay } from './replay.js';
import type { Stint } from './stints.js';

/** MessagePack would keep an undefined setting, as nil. */
const plain = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

/** Keeps what a replay's actions do not show of one bot: its camera, its orders, and what it draws and logs. */
export class StintRecorder {
  readonly firstStep: number;
  private askedAt: number;
  private camera: Agent['camera'];
  private level?: string;
  private readonly orders: { readonly step: number; readonly given: Float32Array }[] = [];
  private marks?: MarkLog;

  /** `now` gives the steps that have been played. */
  constructor(
    private readonly spec: AgentSpec,
    private readonly seat: Seat,
    private readonly firstPlayer: number,
    private readonly now: () => number,
  ) {
    this.askedAt = this.firstStep = now();
  }

  /** Says what the replay leaves out of the bot's marks, if anything. */
  get complaint(): string | undefined {
    return this.marks?.complaint;
  }

  /** Whether the bot has given orders or marks. */
  get hasNews(): boolean {
    return this.level !== undefined || this.marks !== undefined;
  }

  started(agent: Pick<Agent, 'camera' | 'takeMarks'>): void {
    this.camera = agent.camera;
    this.takeMarks(agent);
  }

  asked(): void {
    this.askedAt = this.now();
  }

  /** In real time an answer may be late. Its orders count from when they come, and its marks belong to what the bot saw. */
  answered(agent: Agent): void {
    const orders = agent.orders?.();
    if (orders) {
      this.level = orders.level;
      this.orders.push({ step: this.now(), given: orders.given.slice() });
    }
    this.takeMarks(agent);
  }

  takeMarks(agent: Pick<Agent, 'takeMarks'>): void {
    const given = agent.takeMarks?.();
    if (given === undefined || given === null) return;
    // Shortening paths is slow, and few texts have any.
    const tidy = (text: string): string => (/[/\\]/.test(text) ? shareable(text, this.spec) : text);
    (this.marks ??= new MarkLog(this.seat.players, tidy)).add(this.askedAt, given);
  }

  stint(): Stint {
    const { spec, seat, firstPlayer, firstStep, camera, level } = this;
    const steps = this.now() - firstStep;
    const stint = { agent: spec.label, team: seat.team, firstPlayer, players: seat.players, firstStep, steps };
    const orders = level !== undefined && { level, ...this.ordersOver(steps, level) };
    return { ...stint, ...(camera && { camera: plain({ ...camera }) }), ...(orders && { orders }) };
  }

  debug(): DebugRecord | undefined {
    const marks = this.marks?.packed();
    return marks && { agent: this.spec.label, team: this.seat.team, firstPlayer: this.firstPlayer, marks };
  }

  private ordersOver(steps: number, level: string): Omit<NonNullable<Stint['orders']>, 'level'> {
    const { size, fields } = this.seat.levels[level];
    const width = size * this.seat.players;
    const values = new Float32Array(steps * width).fill(NaN);
    this.orders.forEach(({ step, given }, index) => {
      const until = this.orders[index + 1]?.step ?? this.firstStep + steps;
      for (let at = step; at < until; at++) values.set(given, (at - this.firstStep) * width);
    });
    const described = fields.map(({ name, about, unit, shape, labels, choices }) =>
      plain({ name, about, unit, shape, labels, choices }),
    );
    return { fields: described, values: bytesOf(values) };
  }
}

/** What a bot printed, and then what the replay leaves out of its marks. */
export function logOf(agent?: Agent, recorder?: StintRecorder): string | undefined {
  const printed = agent?.log?.() ?? '';
  return (recorder?.complaint ? `${printed.trimEnd()}\n${recorder.complaint}\n`.trimStart() : printed) || undefined;
}

/** What these recorders add to a replay, after the `earlier` part of its match. A plain match needs nothing. */
export function recordsOf(
  recorders: readonly StintRecorder[],
  earlier: Pick<Replay, 'stints' | 'debug'> = {},
): Pick<Replay, 'stints' | 'debug'> {
  const stints = [...(earlier.stints ?? []), ...recorders.map((recorder) => recorder.stint())];
  const debug = [...(earlier.debug ?? []), ...recorders.flatMap((recorder) => recorder.debug() ?? [])];
  const isPlain =
    new Set(stints.map(({ team }) => team)).size === stints.length && !stints.some((one) => one.camera ?? one.orders);
  return { ...(!isPlain && { stints }), ...(debug.length > 0 && { debug }) };
}
