import { frame, HEADER_BYTES, jsonFrame } from '../../agents/hosts/frames.js';
import { parseCamera } from '../../core/camera/settings.js';
import { InputError, isInputError } from '../../core/errors.js';
import { deriveSeed } from '../../core/math/index.js';
import { bytesOf } from '../../core/message-pack.js';
import { VectorEnvironment } from '../environment/vector-environment.js';
import { fieldsByName, offsetsIn } from '../tasks/columns.js';
import { named, openTask, type OpenTask } from '../tasks/open-task.js';
import { ANSWER, Declined } from './channel.js';
import { descriptionOf } from './describe.js';
import { eventsOf, GamePictures, stateOf } from './overview.js';
import { fieldsOf, shareOf, taskRequestOf, type BridgeRequest } from './request.js';
import { GameSaver } from './saved-game.js';
import { underReset, type GivenScenario } from './scenario.js';

const bytesFrame = (parts: readonly ArrayBufferView[]): Buffer =>
  frame(ANSWER.bytes, Buffer.concat(parts.map(bytesOf)));

/** For work that changes nothing, so that a mistake in it costs the caller no game. */
async function orDecline<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw isInputError(error) ? new Declined(error.message) : error;
  }
}

/** A vector environment whose methods take and give what travels to and from Python. */
export class Session {
  /** Where each number that the caller gives for a player goes in its action. */
  private readonly columns: readonly number[];
  private readonly actions: Float32Array;
  /** Each row's reward terms, if the caller asked for them. */
  private readonly amounts: Float32Array;
  /** The caller's rows of the environment's buffers, in the order that they are sent. */
  private readonly parts: readonly Uint8Array[];
  private readonly arrays: Buffer;
  private readonly pictures?: GamePictures;
  /** Only a lone game that waits when it ends is ever saved. */
  private readonly saver?: GameSaver;
  /** That of the last `reset`, and the task that plays it. */
  private scenario: { readonly given: GivenScenario | null; readonly open: OpenTask };

  static async open(request: BridgeRequest): Promise<Session> {
    const taskRequest = taskRequestOf(request);
    const open = await openTask(taskRequest);
    const { opponents, players } = shareOf(request, open);
    const environments = opponents.length;
    const camera = request.camera ?? open.arena.seenWith;
    const unfit = open.task.whyUnfit?.(open.options, { camera: camera && parseCamera(camera) });
    if (unfit !== undefined) throw new InputError(unfit);
    const participants = { opponents, teacher: request.teammate, ownRows: players };
    const vector = await VectorEnvironment.open({ ...taskRequest, ...participants, environments, camera });
    return new Session(request, vector.environments[0].open, vector, players);
  }

  private constructor(
    private readonly request: BridgeRequest,
    private readonly open: OpenTask,
    private readonly vector: VectorEnvironment,
    private readonly players: number,
  ) {
    const { seat, rows, observations, rewards, terminated, truncated, environments } = vector;
    const byName = fieldsByName(seat.action);
    this.columns = fieldsOf(request, open).flatMap((name) => offsetsIn(named('action', byName, name)));
    this.actions = new Float32Array(rows * seat.action.size);
    this.amounts = new Float32Array(request.step_info ? rows * open.terms.length : 0);
    this.parts = [observations, rewards, this.amounts, terminated, truncated].map((buffer) => this.callersRows(buffer));
    this.arrays = frame(ANSWER.arrays, Buffer.concat(this.parts));
    this.scenario = { given: null, open };
    if (request.render_mode) this.pictures = new GamePictures(environments[0], request.render_camera);
    if (environments.length === 1 && !request.restarts) this.saver = new GameSaver(environments[0], request);
  }

  describe(): Buffer {
    const description = descriptionOf(this.vector, this.players, this.columns);
    return jsonFrame(ANSWER.description, { ...description, picture: this.pictures?.shape });
  }

  async reset({ seed, scenario }: { seed: number | null; scenario: GivenScenario | null }): Promise<Buffer> {
    const { worker } = this.request;
    await this.useScenario(scenario);
    await this.vector.reset(seed === null ? undefined : worker === 0 ? seed : deriveSeed(seed, worker));
    return this.currentArrays();
  }

  async step(given: Float32Array): Promise<Buffer> {
    const { vector, actions, columns, players, request } = this;
    const { size } = vector.seat.action;
    if (request.teammate !== undefined) actions.set((await vector.advise()).subarray(players * size), players * size);
    for (let row = 0, from = 0; row < players; row++) {
      for (const column of columns) actions[row * size + column] = given[from++];
    }
    await vector.step(actions, false);
    this.saver?.noteStep();
    const events = request.step_info ? this.takeStepInfo() : undefined;
    if (vector.finished.length === 0 && !events) return this.currentArrays();
    const frames = this.news(events);
    if (request.restarts) await vector.restart();
    return Buffer.concat([...frames, this.currentArrays()]);
  }

  state(): Buffer {
    return bytesFrame(this.vector.environments.map(stateOf));
  }

  render(): Buffer {
    return bytesFrame(this.vector.environments.map((environment) => this.pictures!.of(environment)));
  }

  save(): Buffer {
    return frame(ANSWER.bytes, this.saver!.save(this.scenario.given));
  }

  async restore(bytes: Buffer): Promise<Buffer> {
    const saved = await orDecline(() => this.saver!.read(bytes));
    await this.useScenario(saved.scenario);
    await this.saver!.restore(saved);
    this.vector.takeUp(0);
    return this.currentArrays();
  }

  close(): Promise<void> {
    return this.vector.close();
  }

  private async useScenario(given: GivenScenario | null): Promise<void> {
    // A file may have changed since it was last named.
    if (typeof given !== 'string' && JSON.stringify(given) === JSON.stringify(this.scenario.given)) return;
    const open =
      given === null ? this.open : await orDecline(() => underReset(taskRequestOf(this.request), this.open, given));
    this.scenario = { given, open };
    for (const environment of this.vector.environments) environment.open = open;
  }

  /** Writes the reward terms. Returns each game's events, if there are any at all. */
  private takeStepInfo(): object[][] | undefined {
    const { environments, firstRows } = this.vector;
    const { length } = this.open.terms;
    environments.forEach(({ episode }, game) => this.amounts.set(episode.amounts, firstRows[game] * length));
    return environments.some(({ game }) => game.events.length > 0) ? environments.map(eventsOf) : undefined;
  }

  /** The events, and the metrics of each row that has ended. If those are about to restart, how they ended follows. */
  private news(events?: object[][]): Buffer[] {
    const { finished, firstRows, environments, observations, seat } = this.vector;
    const endings = finished.flatMap(({ environment: game }) => {
      const { episode } = environments[game];
      const own = episode.students.slice(0, this.players - firstRows[game]);
      return own.map((student, index) => [firstRows[game] + index, episode.metrics([student])] as const);
    });
    const news = jsonFrame(ANSWER.news, { events, endings });
    if (!this.request.restarts || finished.length === 0) return [news];
    const { size } = seat.observation;
    const last = endings.map(([row]) => observations.subarray(row * size, (row + 1) * size));
    return [news, bytesFrame(last), bytesFrame(finished.map(({ environment }) => stateOf(environments[environment])))];
  }

  private currentArrays(): Buffer {
    const { parts, arrays } = this;
    let at = HEADER_BYTES;
    for (const part of parts) {
      arrays.set(part, at);
      at += part.length;
    }
    return arrays;
  }

  private callersRows(buffer: ArrayBufferView): Uint8Array {
    return bytesOf(buffer).subarray(0, (buffer.byteLength / this.vector.rows) * this.players);
  }
}
