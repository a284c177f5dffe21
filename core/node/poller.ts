/** How long to poll before sleeping, and the most waits for which to stop polling when that fails. */
const POLL = { seconds: 100e-6, longestRest: 256 };

/**
 * Waking a process takes longer than a step of hockey, so this stays awake for a message that comes soon. Where the
 * sender is slow or has no core of its own, polling fails and grows rare.
 */
export class Poller {
  /** It starts at none, since one failure is usually just a garbage collection. */
  private nextRest = 0;
  private restLeft = 0;

  /** Whether the coming wait is one to poll in. */
  isDue(): boolean {
    return this.restLeft-- <= 0;
  }

  /** Returns whether it came in time. */
  poll(hasCome: () => boolean): boolean {
    // A short-lived process starts sooner if it never loads `performance`.
    const deadline = process.uptime() + POLL.seconds;
    let isLate = false;
    // The last look is after the deadline, so that a spell off the processor is no failure.
    while (!hasCome()) {
      if (isLate) {
        this.restLeft = this.nextRest;
        this.nextRest = Math.min(2 * this.nextRest + 1, POLL.longestRest);
        return false;
      }
      isLate = process.uptime() > deadline;
    }
    this.restLeft = this.nextRest = 0;
    return true;
  }
}
