/** How far one iteration may move it, and its bounds. */
const MOST_CHANGE = 1.2;
const RANGE = [0.003, 3] as const;

/** A factor on the policy's learning rate, which holds each iteration's change of policy near a target. */
export class AdaptiveRate {
  /** It starts low, since a first step that is too long undoes what earlier stages taught. */
  state = 0.3;

  /** A KL divergence grows as the square of the learning rate. It is noisy, so this makes up half of the gap. */
  follow(kl: number, target: number): void {
    const change = Math.max(1 / MOST_CHANGE, Math.min(MOST_CHANGE, (target / Math.max(kl, 1e-9)) ** 0.25));
    this.state = Math.max(RANGE[0], Math.min(RANGE[1], this.state * change));
  }
}
