// An arena in which a build follows motions beside its ghost, and the only player is the person who shoves it.
import { z } from 'zod';
import { loadPolicy } from '../../../agents/onnx/load-policy.js';
import type { Inference } from '../../../agents/onnx/policy.js';
import type { Arena, Setup, Simulation } from '../../../core/arena.js';
import { isDown } from '../../../core/bodies/humanoid/footing.js';
import { headingOf } from '../../../core/bodies/humanoid/heading.js';
import { stepsIn } from '../../../core/bodies/humanoid/rig.js';
import { STICK } from '../../../core/controls.js';
import { deriveSeed, Random, Vec3 } from '../../../core/math/index.js';
import { soloRules } from '../rules/arena.js';
import { PRACTICE_LAYOUTS, PRACTICE_OBSERVATION } from '../rules/layout.js';
import { CHEST, Practice } from '../rules/practice.js';
import { practiceScene } from '../../../core/bodies/humanoid/studio.js';
import type { Control } from '../../../core/scene.js';
import { RestorableGame } from '../../../core/snapshot.js';
import { named } from '../../../training/tasks/open-task.js';
import { rigFor } from './physics.js';
import { trackOptions, type Tracking } from './track-options.js';
import { track } from './track.js';

/** In seconds: the whole show, how long a fall is left in view, and from one shove to the next while a key is held. */
const SHOW = 1800;
const LYING = 1.5;
const SHOVE_GAP = 0.5;

const options = trackOptions.extend({
  build: z.string().default('').describe('The folder or ONNX file of the build that is shown'),
  start: z.string().default('sequence').describe('A start of humanoid/track'),
});

type Options = z.output<typeof options>;

const CONTROLS: readonly Control[] = [
  { label: 'Shove on', field: 'ahead', value: 1, ...STICK.up },
  { label: 'Back', field: 'ahead', value: -1, ...STICK.down },
  { label: 'Left', field: 'left', value: 1, ...STICK.left },
  { label: 'Right', field: 'left', value: -1, ...STICK.right },
];

/** One episode after another. */
class Exhibition extends RestorableGame implements Simulation {
  readonly score = [0];
  private readonly state = { steps: 0, episodes: 0, lyingSteps: 0, nextShove: 0 };
  private readonly observation = new Float32Array(PRACTICE_LAYOUTS.observation.size);
  private readonly targets = new Float32Array(PRACTICE_LAYOUTS.action.size);
  protected world: Tracking;
  private policy?: Inference;

  constructor(private readonly setup: Setup<Options>) {
    super();
    this.world = this.nextEpisode();
  }

  get finished(): boolean {
    return this.state.steps >= stepsIn(SHOW);
  }

  async step([ahead, left]: Float32Array): Promise<void> {
    const { world: practice, state, observation, targets } = this;
    this.policy ??= (await loadPolicy(this.setup.options.build, PRACTICE_LAYOUTS)).policy;
    if ((ahead || left) && state.steps >= state.nextShove) this.shove(ahead, left);
    practice.observe(0, observation, 0);
    await this.policy(observation, targets);
    practice.step(targets);
    state.steps++;
    state.lyingSteps = isDown(practice.body) ? state.lyingSteps + 1 : 0;
    if (!practice.finished && state.lyingSteps < stepsIn(LYING)) return;
    practice.dispose();
    this.world = this.nextEpisode();
  }

  observe(player: number, into: Float32Array, offset: number): void {
    this.world.observe(player, into, offset);
  }

  poses(into: Float32Array): void {
    this.world.poses(into);
  }

  stats(): Record<string, number> {
    return { episodes: this.state.episodes };
  }

  hash(): string {
    return this.world.hash();
  }

  protected plainState(): object[] {
    return [this.state];
  }

  private shove(ahead: number, left: number): void {
    const { body, options } = this.world;
    const { x, z } = headingOf(body.pose, new Vec3());
    body.shove(CHEST, new Vec3(ahead * x + left * z, 0, ahead * z - left * x).normalise().scale(options.shove));
    this.state.nextShove = this.state.steps + stepsIn(SHOVE_GAP);
  }

  private nextEpisode(): Tracking {
    const { options, seed } = this.setup;
    const arrange = named('start', track.starts, options.start);
    const practice = new Practice(options, stepsIn(options.seconds), rigFor(options));
    arrange(practice, new Random(deriveSeed(seed, this.state.episodes++)), 0);
    return practice;
  }
}

const exhibition: Arena<Options> = {
  id: 'exhibition-v1',
  about: 'A build follows its ghost, and you shove it',
  options,
  rules: () => ({
    ...soloRules(SHOW, PRACTICE_OBSERVATION),
    action: [
      { name: 'ahead', about: 'Shoves the chest the way that the body faces', min: -1, max: 1 },
      { name: 'left', about: "Shoves the chest to the body's left", min: -1, max: 1 },
    ],
  }),
  scene: () => ({ ...practiceScene(), controls: CONTROLS }),
  create: (setup) => new Exhibition(setup),
};

export default exhibition;
