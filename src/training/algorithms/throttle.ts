/** How far one iteration may move it, and its bounds. */
const MOST_CHANGE = 1.2;
const RANGE = [0.01, 10] as const;

/** A factor on the learning rate, which holds each iteration's change of policy near a target. */
export class Throttle {
  state = 1;

  /** A divergence grows as the square of the learning rate. It is noisy, so this makes up half of the gap. */
  follow(divergence: number, target: number): void {
    const change = Math.max(1 / MOST_CHANGE, Math.min(MOST_CHANGE, (target / Math.max(divergence, 1e-9)) ** 0.25));
    this.state = Math.max(RANGE[0], Math.min(RANGE[1], this.state * change));
  }
}
