import type { Simulation } from '../arena.js';
import { Photographer } from '../camera/photographer.js';
import { layOut } from '../layout.js';
import type { Dream } from './dream.js';

/** The real game, kept beside a learned one for comparison. Its first player gets the same actions, and any others none. */
export class Twin {
  readonly game: Simulation;
  private readonly photographer: Photographer;
  private readonly actions: Float32Array;

  constructor({ original, options, camera }: Dream, seed: number) {
    const setup = { options, seed };
    const { teams, action } = original!.rules(options);
    this.game = original!.create(setup);
    this.photographer = new Photographer(original!, setup, this.game, camera);
    this.actions = new Float32Array(teams.reduce((sum, players) => sum + players) * layOut(action).size);
  }

  async step(action: Float32Array): Promise<void> {
    if (this.game.finished) return;
    this.actions.set(action);
    await this.game.step(this.actions);
  }

  shoot(into: Float32Array): Float32Array {
    this.photographer.shoot(0, into);
    return into;
  }
}
