export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** A hidden tab is not drawn, and should come back where it left off. */
const MAX_ADVANCE_SECONDS = 1;

/** Where a recording is, and how it moves on. */
export class Playhead {
  /** With a fraction, between frames. */
  step = 0;
  playing = true;
  speed = 1;
  /** The last step whose frame has arrived. Playing waits there for more. */
  loadedStep = 0;

  constructor(
    readonly lastStep: number,
    private readonly stepSeconds: number,
    private readonly onChange: () => void,
  ) {}

  get ended(): boolean {
    return this.step === this.lastStep && this.loadedStep === this.lastStep;
  }

  advance(seconds: number): void {
    if (!this.playing || this.step > this.loadedStep) return;
    const steps = (this.speed * Math.min(seconds, MAX_ADVANCE_SECONDS)) / this.stepSeconds;
    this.step = Math.min(this.step + steps, this.loadedStep);
    this.playing = !this.ended;
  }

  seek(step: number, playing = this.playing): void {
    this.step = Math.max(0, Math.min(step, this.lastStep));
    this.playing = playing;
    this.onChange();
  }

  /** Plays or pauses. At the end, starts again. */
  toggle(): void {
    if (this.ended) this.seek(0, true);
    else this.seek(this.step, !this.playing);
  }

  /** Pauses on the next frame or the one before. */
  nudge(direction: 1 | -1): void {
    this.seek((direction > 0 ? Math.floor(this.step) : Math.ceil(this.step)) + direction, false);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.onChange();
  }

  shiftSpeed(direction: 1 | -1): void {
    this.setSpeed(SPEEDS[SPEEDS.indexOf(this.speed) + direction] ?? this.speed);
  }
}
