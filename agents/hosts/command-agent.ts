import { nameFields } from '../bot.js';
import { ProcessAgent } from './process-agent.js';

const GRACE_MS = 1000;

/** Any program, spoken to in JSON lines on its standard input and output. Each match gets a new process. */
export class CommandAgent extends ProcessAgent {
  protected sendSeat(): void {
    this.process.send(`${JSON.stringify({ seat: this.seat })}\n`);
  }

  protected sendObservations(flat: Float32Array): void {
    const observations = nameFields(this.observation, flat);
    const plain = this.camera
      ? observations.map((one) => ({ ...one, image: [...(one.image as Float32Array)] }))
      : observations;
    this.process.send(`${JSON.stringify({ observations: plain })}\n`);
  }

  close(): Promise<void> {
    return this.process.dismiss(this.atRest ? GRACE_MS : 0);
  }
}
