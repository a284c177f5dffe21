import { join } from 'node:path';
import { fitOf } from '../../../agents/onnx/fit.js';
import { random as randomBot } from '../../../agents/scripted/basic.js';
import { ActionCodec } from '../../../core/action-codec.js';
import { frameSizeOf } from '../../../core/camera/fields.js';
import { parseCamera, type Camera, type CameraRequest } from '../../../core/camera/settings.js';
import { Random } from '../../../core/math/random.js';
import { InputError } from '../../../core/errors.js';
import { makeFolder } from '../../../core/node/make-folder.js';
import { VectorEnvironment } from '../../environment/vector-environment.js';
import { openTask, type TaskRequest } from '../../tasks/open-task.js';
import { EXTENSION, MAX_EPISODE_BYTES, writeEpisode, type EpisodeOrigin } from './episode-file.js';

/** As in the paper. */
export const SHORTEST_EPISODE = 18;
/** After so many short episodes in a row, a long one is not to be expected. */
const PATIENCE = 200;

export interface RecordRequest extends TaskRequest {
  readonly agent: string;
  readonly against?: string;
  readonly camera: CameraRequest;
  readonly out: string;
  readonly episodes: number;
  /** The number of the first file. */
  readonly first?: number;
  /** Episodes of fewer steps are left out. */
  readonly shortest?: number;
  /** The share of steps in which a random action is played instead, so that a model also sees mistakes. */
  readonly randomShare?: number;
  readonly seed?: number;
}

export function requirePlainColour({ channels, keep }: Camera): void {
  if (channels.join() === 'colour' && keep.length === 0) return;
  throw new InputError('A recording holds colour alone: its camera has the channels [colour], and keeps no field.');
}

/** Writes what the first player of a side saw, did and earned, one file for each episode. Returns the steps written. */
export async function record(request: RecordRequest, onEpisode?: () => void): Promise<number> {
  const {
    agent,
    against,
    out,
    episodes,
    first = 0,
    shortest = SHORTEST_EPISODE,
    randomShare = 0,
    seed = 0,
    ...rest
  } = request;
  const camera = parseCamera(request.camera);
  requirePlainColour(camera);
  const { seats, maxSteps } = await openTask(rest);
  if (maxSteps < shortest) throw new InputError(`An episode lasts ${maxSteps} steps at most, and needs ${shortest}.`);
  if ((maxSteps + 1) * frameSizeOf(camera) > MAX_EPISODE_BYTES) {
    throw new InputError(`${maxSteps} steps of these frames would pass 256 MiB. Use smaller ones, or fewer seconds.`);
  }
  const opponents = against === undefined ? undefined : [against];
  const games = await VectorEnvironment.open({ ...rest, seed, opponents, teacher: agent });
  const take = new Take(games, { ...fitOf(seats[0], camera), camera }, maxSteps, randomShare, seed);
  try {
    makeFolder(out);
    let total = 0;
    for (let written = 0, short = 0; written < episodes;) {
      const steps = await take.play();
      short = steps < shortest ? short + 1 : 0;
      if (short === PATIENCE)
        throw new InputError(`${agent} played ${short} episodes, and none lasted ${shortest} steps.`);
      if (short > 0) continue;
      take.save(join(out, `${String(first + written++).padStart(6, '0')}${EXTENSION}`), steps);
      total += steps;
      onEpisode?.();
    }
    return total;
  } finally {
    await games.close();
  }
}

/** One episode after another, in the same buffers. */
class Take {
  private readonly frames: Uint8Array;
  private readonly actions: Float32Array;
  private readonly rewards: Float32Array;
  private readonly codec: ActionCodec;
  private readonly codes: Int16Array;
  private readonly random: Random;
  private readonly blunderer: ReturnType<typeof randomBot>;

  constructor(
    private readonly games: VectorEnvironment,
    private readonly origin: EpisodeOrigin,
    maxSteps: number,
    private readonly randomShare: number,
    seed: number,
  ) {
    this.frames = new Uint8Array((maxSteps + 1) * frameSizeOf(origin.camera));
    this.actions = new Float32Array(maxSteps * games.seat.action.size);
    this.rewards = new Float32Array(maxSteps);
    this.codec = new ActionCodec(games.seat.action, 1);
    this.codes = new Int16Array(this.codec.size);
    this.random = new Random(seed);
    this.blunderer = randomBot({ ...games.seat, seed: seed + 1 });
  }

  /** Returns how many steps the episode had. */
  async play(): Promise<number> {
    const { games, frames } = this;
    const [frameSize, actionSize] = [games.seat.observation.size, games.seat.action.size];
    frames.set(games.observations.subarray(0, frameSize));
    for (let step = 0; ; step++) {
      const actions = await games.advise();
      if (this.random.next() < this.randomShare) await this.blunderer.act(games.observations, actions);
      // As the game will get them: clamped and quantised.
      this.codec.encode(actions, this.codes);
      this.codec.decode(this.codes, this.actions.subarray(step * actionSize));
      await games.step(actions);
      this.rewards[step] = games.rewards[0];
      const isOver = games.finished.length > 0;
      frames.set(
        (isOver ? games.finalObservations : games.observations).subarray(0, frameSize),
        (step + 1) * frameSize,
      );
      if (isOver) return step + 1;
    }
  }

  save(file: string, steps: number): void {
    const { observation, action } = this.games.seat;
    writeEpisode(file, {
      ...this.origin,
      frames: this.frames.subarray(0, (steps + 1) * observation.size),
      actions: this.actions.subarray(0, steps * action.size),
      rewards: this.rewards.subarray(0, steps),
      terminated: this.games.terminated[0] === 1,
    });
  }
}
