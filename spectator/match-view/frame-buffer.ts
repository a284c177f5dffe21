import type { GameEvent } from '../../core/arena.js';
import type { Frame } from '../../server/wire.js';
import type { Blend } from '../scene/poses.js';

/** The types of event that score, and what each is called. */
const SCORING = new Map([
  ['goal', 'Goal'],
  ['kills', 'Kill'],
]);

export interface Goal extends GameEvent {
  readonly step: number;
  readonly title: string;
}

export interface Moment extends Blend {
  /** The latest so far. A kill is left out, since play does not stop for it. */
  readonly goal?: Goal;
  /** In a game that is run in laps, all its frames. */
  readonly history?: History;
}

/** A lap that a player completed. `step` is the first frame after it. */
export interface Lap {
  readonly player: number;
  readonly step: number;
  readonly seconds: number;
  /** For how long the next lap had run by that frame. */
  readonly since: number;
}

export type History = Pick<FrameBuffer, 'laps' | 'at'>;

/** Frames in order, which need not be evenly spaced. */
export class FrameBuffer {
  readonly goals: Goal[] = [];
  readonly laps: Lap[] = [];
  private readonly frames: Frame[] = [];

  constructor(private readonly capacity = Infinity) {}

  get last(): Frame | undefined {
    return this.frames.at(-1);
  }

  add(frame: Frame): void {
    const before = this.last?.timing;
    frame.timing?.forEach(({ laps, lastLap, lapTime }, player) => {
      if (before && laps > before[player].laps)
        this.laps.push({ player, step: frame.step, seconds: lastLap, since: lapTime });
    });
    // Any lap may become the ghost, so timed frames are all kept.
    if (this.frames.push(frame) > this.capacity && !frame.timing) this.frames.shift();
    for (const event of frame.events) {
      const title = SCORING.get(event.type);
      if (title) this.goals.push({ ...event, step: frame.step, title });
    }
  }

  /** The step may have a fraction. */
  at(step: number): Moment {
    const { frames } = this;
    let [low, high] = [0, frames.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (frames[middle].step <= step) low = middle;
      else high = middle - 1;
    }
    const from = frames[low];
    const to = frames[low + 1] ?? from;
    const share = to === from ? 0 : Math.max(0, step - from.step) / (to.step - from.step);
    const goal = this.goals.findLast((goal) => goal.type === 'goal' && goal.step <= step);
    return { from, to, share, goal, history: from.timing && this };
  }
}
