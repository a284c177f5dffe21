// The algorithm that learns no policy, but the game itself. It records, and then fits a generator to the recordings.
import { join } from 'node:path';
import { fitOf } from '../../agents/onnx/fit.js';
import { resolveAgent } from '../../agents/resolve.js';
import { COLOURS, frameSizeOf } from '../../core/camera/fields.js';
import type { Camera } from '../../core/camera/settings.js';
import { fillWithNoise } from '../../core/learned/simulation.js';
import { MAX_SEED, type Random } from '../../core/math/index.js';
import { InputError } from '../../core/errors.js';
import { describedGame } from '../../server/match/learned-file.js';
import type { Iteration, ModelAlgorithm, ModelContext, ModelTrainer } from '../algorithms/algorithm.js';
import { createLearner, type Arrays, type Engine, type Learner, type Shapes } from '../engine/index.js';
import type { Loop } from '../engine/loop.js';
import { mapValues, sizeOf } from '../engine/tf.js';
import { meansOf } from '../environment/evaluate.js';
import { requireFinite } from '../rollouts/rollout.js';
import { scheduled } from '../settings.js';
import { PALETTE } from './model/codes.js';
import { exportGame } from './model/export.js';
import { Generator } from './model/generator.js';
import { Grid } from './model/grid.js';
import { WorldModelLoss } from './model/objective.js';
import { fitPalette } from './model/palette.js';
import { TAPS } from './model/shift.js';
import type { EpisodeOrigin } from './recording/episode-file.js';
import { EpisodeDataset, episodesIn, type Sequences } from './recording/dataset.js';
import { record, requirePlainColour, SHORTEST_EPISODE } from './recording/record.js';
import { worldModelSettings, MODELS, type WorldModelSettings } from './settings.js';

const EPISODES_PER_ITERATION = 50;
/** Each episode that an iteration reads serves so many sequences. */
const [UPDATES_PER_ITERATION, SEQUENCES_PER_EPISODE] = [10, 2];
/** The episodes whose first frames the game starts from, and the patches of each that the palette is fitted to. */
const [OPENINGS, PATCHES_PER_OPENING] = [128, 100];

/** What is done before the first update. */
interface Preparation {
  readonly recorded: number;
  readonly openings?: Uint8Array;
  readonly palette?: Float32Array;
}

/** Tracing takes seconds, which a curriculum that is only being checked, or is still recording, need not spend. */
const onFirstRun = (engine: Engine): Engine => ({
  ...engine,
  async compileLoop(spec) {
    let loop: Loop | undefined;
    let first: Arrays;
    return {
      write: (state) => (loop ? loop.write(state) : void (first = state)),
      read: () => loop?.read() ?? first,
      async run(steps, fill) {
        if (!loop) (loop = await engine.compileLoop(spec)).write(first);
        return loop.run(steps, fill);
      },
      dispose: async () => loop?.dispose(),
    };
  },
});

function gridFor(camera: Camera, { sizes, model }: WorldModelSettings): Grid {
  requirePlainColour(camera);
  const { width, height } = camera;
  const grid = new Grid(width, height, sizes.patch);
  if (!Number.isInteger(grid.rows) || !Number.isInteger(grid.columns)) {
    throw new InputError(`Frames of ${width} x ${height} cannot be cut into patches of ${sizes.patch}.`);
  }
  if (Math.min(grid.rows, grid.columns) < TAPS)
    throw new InputError(`A frame needs ${TAPS} patches each way, or more.`);
  if (MODELS[model].hasMemory && sizes.memorySide < Math.max(grid.rows, grid.columns)) {
    throw new InputError(
      `A memory of ${sizes.memorySide} cells a side cannot hold ${grid.columns} x ${grid.rows} patches.`,
    );
  }
  return grid;
}

const gameCamera = ({ camera }: WorldModelSettings, ofPolicy?: Camera): Camera | undefined => camera ?? ofPolicy;

/**
 * Trains no policy, but a world model of the task's game, which later stages can train `inside`. A step is one
 * predicted frame.
 */
export const learnGame: ModelAlgorithm<typeof worldModelSettings> = {
  kind: 'model',
  settings: worldModelSettings,
  agents: ({ player, against }) => [player, against ?? []].flat(),
  files: { recordings: episodesIn },
  gameCamera,
  async create(context, settings) {
    const { sequences, sizes, optimiser, maxGradientNorm } = settings;
    const { action } = context.task.seats[0];
    const camera = gameCamera(settings, context.camera);
    if (!camera) throw new InputError('A game is learned from pictures, so it needs a "camera".');
    for (const label of learnGame.agents!(settings)) await resolveAgent(context.locate(label), context.task.seats[0]);
    const generator = new Generator(gridFor(camera, settings), action, settings);
    const objective = new WorldModelLoss(generator, settings);
    const steps = [sequences, objective.steps];
    const shapes = {
      frames: [sequences, objective.steps + 1, frameSizeOf(camera)],
      actions: [...steps, action.size],
      rewards: steps,
      ends: steps,
      played: steps,
      ...objective.noise,
      ...(MODELS[settings.model].code === 'tiles' && { [PALETTE]: [sizes.tiles, generator.grid.area * COLOURS] }),
    };
    const learner = await createLearner<string, string>(onFirstRun(context.engine), {
      parameters: objective.parameters,
      seed: context.seed,
      batch: shapes,
      loss: (weights, batch) => objective.loss(weights, batch),
      adam: { maxGradientNorm, muon: optimiser === 'muon', beta2: 0.99 },
    });
    return new GameTrainer({ ...context, camera }, settings, generator, objective, learner, shapes);
  },
};

class GameTrainer implements ModelTrainer {
  readonly parts: ModelTrainer['parts'];
  private readonly preparation: { state: Preparation } = { state: { recorded: 0 } };
  private readonly batch: Arrays;
  private readonly origin: EpisodeOrigin;
  private dataset?: EpisodeDataset;

  constructor(
    private readonly context: Required<ModelContext>,
    private readonly settings: WorldModelSettings,
    private readonly generator: Generator,
    private readonly objective: WorldModelLoss,
    private readonly learner: Learner,
    shapes: Shapes,
  ) {
    const { camera } = context;
    this.origin = { ...fitOf(context.task.seats[0], camera), camera };
    this.parts = { learner, preparation: this.preparation };
    this.batch = mapValues(shapes, (shape) => new Float32Array(sizeOf(shape)));
    if (settings.recordings) this.dataset = this.open([settings.recordings].flat().map(context.locate));
  }

  models(): Record<string, Uint8Array> {
    const { openings, palette } = this.preparation.state;
    if (!openings) return {};
    const { task } = this.context;
    const weights = { ...this.learner.weights, ...(palette && { [PALETTE]: palette }) };
    const network = exportGame(this.generator, this.settings.sizes, task.seats[0].action.size, weights);
    return { game: describedGame(network, task, this.origin.camera, openings) };
  }

  async iterate(iteration: Iteration): ReturnType<ModelTrainer['iterate']> {
    const { preparation, settings } = this;
    const own = join(iteration.folder, 'recording');
    if (!settings.recordings && preparation.state.recorded < settings.episodes) return this.recordMore(own, iteration);
    const dataset = (this.dataset ??= this.open([own]));
    if (!preparation.state.openings)
      preparation.state = { ...preparation.state, ...this.prepare(dataset, iteration.random) };
    return this.learn(dataset, iteration);
  }

  dispose(): Promise<void> {
    return this.learner.dispose();
  }

  private open(folders: readonly string[]): EpisodeDataset {
    return new EpisodeDataset(folders, this.origin, this.context.task.seats[0].action.size, this.objective.steps);
  }

  private async recordMore(out: string, { random, request }: Iteration): ReturnType<ModelTrainer['iterate']> {
    const { preparation, settings, objective } = this;
    const first = preparation.state.recorded;
    const episodes = Math.min(EPISODES_PER_ITERATION, settings.episodes - first);
    const { player: agent, against, randomShare } = settings;
    await record({
      ...request,
      agent: this.context.locate(agent),
      against: against && this.context.locate(against),
      randomShare,
      out,
      first,
      episodes,
      camera: this.origin.camera,
      seed: random.below(MAX_SEED),
      shortest: Math.max(SHORTEST_EPISODE, objective.steps),
    });
    preparation.state = { recorded: first + episodes };
    return { steps: 0, metrics: { recorded: first + episodes } };
  }

  private prepare(dataset: EpisodeDataset, random: Random): Pick<Preparation, 'openings' | 'palette'> {
    const { grid } = this.generator;
    const patches: Float32Array[] = [];
    const firstFrames = Array.from({ length: OPENINGS }, () => {
      const episode = dataset.draw(random);
      for (let count = 0; count < PATCHES_PER_OPENING; count++) {
        const frame = dataset.frameOf(episode, random.below(episode.rewards.length + 1));
        patches.push(grid.patchAt(frame, random.below(grid.cells)));
      }
      return Uint8Array.from(dataset.frameOf(episode, 0));
    });
    const palette = PALETTE in this.batch ? fitPalette(patches, this.settings.sizes.tiles, random) : undefined;
    return { openings: new Uint8Array(Buffer.concat(firstFrames)), palette };
  }

  private async learn(dataset: EpisodeDataset, { random, progress }: Iteration): ReturnType<ModelTrainer['iterate']> {
    const { batch, settings } = this;
    const { sequences, drawn, unroll } = settings;
    const learningRate = scheduled(settings.learningRate, progress);
    batch[PALETTE]?.set(this.preparation.state.palette!);
    const reports = [];
    let episodes: ReturnType<EpisodeDataset['draw']>[] = [];
    for (let update = 0; update < UPDATES_PER_ITERATION; update++) {
      if (update % SEQUENCES_PER_EPISODE === 0)
        episodes = Array.from({ length: sequences }, () => dataset.draw(random));
      episodes.forEach((episode, row) => dataset.fill(batch as Sequences, row, episode, row < drawn, random));
      for (const name in this.objective.noise) fillWithNoise(batch[name], random);
      reports.push(requireFinite(await this.learner.step(batch, learningRate)));
    }
    return { steps: UPDATES_PER_ITERATION * sequences * unroll, metrics: { ...meansOf(reports), learningRate } };
  }
}
