// Football as an encoder plays it: each player is told to shoot, and is shown what it would be in a match.
import type { z } from 'zod';
import { viewScrimmage } from '../../skills/view.js';
import { CUES } from '../../skills/cues.js';
import type { Arena, Setup } from '../../../../core/arena.js';
import { CONTROL_SECONDS } from '../../../../core/bodies/humanoid/rig.js';
import { SCRIMMAGE_LAYOUTS, SCRIMMAGE_OBSERVATION } from '../../skills/layout.js';
import { DRILLS } from '../../rules/drill-names.js';
import { football } from '../../rules/arena.js';
import { BALL_PATH_SIZE, observationFields } from '../../rules/observation.js';
import { FootballSimulation } from '../../rules/simulation.js';
import { layOut } from '../../../../core/layout.js';
import { Vec3 } from '../../../../core/math/index.js';
import { physics, rigFor } from '../../../humanoid/tasks/physics.js';
import { drivenOptions } from '../game.js';

const options = drivenOptions.extend({ physics });
type Options = z.output<typeof options>;

const SHOOT = { cues: CUES.shoot, encoder: DRILLS.indexOf('shoot'), drift: new Vec3() };

export class Scrimmage extends FootballSimulation {
  readonly play = this;
  readonly stepSeconds = CONTROL_SECONDS;
  private readonly order = { ...SHOOT, target: new Vec3(0, 0, this.pitch.halfLength) };
  private readonly seen = new Float32Array(layOut(observationFields(this.teams)).size);

  constructor(setup: Setup<Options>) {
    super(setup, { rig: rigFor(setup.options) });
  }

  override observe(player: number, into: Float32Array, at: number): void {
    const view = into.subarray(at, at + SCRIMMAGE_LAYOUTS.observation.size);
    super.observe(player, this.seen, 0);
    viewScrimmage(this.seen.subarray(0, -BALL_PATH_SIZE), this.order, view);
  }
}

export const scrimmageArena: Arena<Options, Scrimmage> = {
  id: SCRIMMAGE_LAYOUTS.arena,
  about: 'Football, as the encoders see it',
  options,
  rules: (given) => ({ ...football.rules(given), observation: SCRIMMAGE_OBSERVATION }),
  scene: football.scene,
  create: (setup) => new Scrimmage(setup),
};
