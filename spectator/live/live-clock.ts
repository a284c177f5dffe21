const ARRIVALS_KEPT = 12;
/** How many gaps between frames the picture stays behind: one to have a frame to move to, and some for jitter. */
const GAPS_BEHIND = 1.4;
const CATCH_UP_SECONDS = 0.4;

/** Turns the uneven arrival of frames into a step that rises evenly, at whatever pace the match is played. */
export class LiveClock {
  private readonly arrivals: { step: number; seconds: number }[] = [];
  private step = 0;

  arrived(step: number, seconds: number): void {
    if (this.arrivals.length === 0) this.step = step;
    if (this.arrivals.push({ step, seconds }) > ARRIVALS_KEPT) this.arrivals.shift();
  }

  /** The step to draw, which never goes back and never passes the latest frame. */
  advance(elapsed: number, now: number): number {
    const { arrivals } = this;
    if (arrivals.length < 2) return this.step;
    const latest = arrivals.at(-1)!;
    // A median, since the first frame may be an old one, and some are skipped for a slow connection.
    const gaps = arrivals.slice(1).map(({ step }, previous) => step - arrivals[previous].step);
    const gap = gaps.sort((a, b) => a - b)[Math.floor((gaps.length - 1) / 2)];
    const stepsPerSecond = (gap * gaps.length) / Math.max(latest.seconds - arrivals[0].seconds, Number.EPSILON);
    const wanted = latest.step + (now - latest.seconds) * stepsPerSecond - GAPS_BEHIND * gap;
    const coasted = this.step + elapsed * stepsPerSecond;
    const corrected = wanted + (coasted - wanted) * Math.exp(-elapsed / CATCH_UP_SECONDS);
    return (this.step = Math.min(Math.max(corrected, this.step), latest.step));
  }
}
