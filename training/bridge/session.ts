import { frame, HEADER_BYTES } from '../../agents/hosts/frames.js';
import { fitOf } from '../../agents/onnx/fit.js';
import { metadataOf } from '../../agents/onnx/metadata.js';
import { parseCamera } from '../../core/camera/settings.js';
import { InputError } from '../../core/errors.js';
import { rangesOf } from '../../core/layout.js';
import { deriveSeed } from '../../core/math/index.js';
import { bytesOf } from '../../core/message-pack.js';
import { SELF, VectorEnvironment } from '../environment/vector-environment.js';
import { fieldsByName, offsetsIn } from '../tasks/columns.js';
import { named, openTask, type OpenTask } from '../tasks/open-task.js';
import { ANSWER, jsonFrame } from './channel.js';
import { fieldsOf, shareOf, type BridgeRequest } from './request.js';

/** A vector environment whose methods take and give what travels to and from Python. */
export class Session {
  /** Where each number that the caller gives for a player goes in its action. */
  private readonly columns: readonly number[];
  private readonly actions: Float32Array;
  /** The caller's rows of the environment's buffers, in the order that they are sent. */
  private readonly parts: readonly Uint8Array[];
  private readonly state: Buffer;

  static async open(request: BridgeRequest): Promise<Session> {
    const { task, options, rewards, starts, loadout, teammate: teacher } = request;
    const taskRequest = { task, options, rewards, starts, loadout };
    const open = await openTask(taskRequest);
    const { opponents, players } = shareOf(request, open);
    const environments = opponents.length;
    const camera = request.camera ?? open.arena.seenWith;
    const unfit = open.task.whyUnfit?.(open.options, { camera: camera && parseCamera(camera) });
    if (unfit !== undefined) throw new InputError(unfit);
    const participants = { opponents, teacher, ownRows: players };
    const vector = await VectorEnvironment.open({ ...taskRequest, ...participants, environments, camera });
    return new Session(request, open, vector, players);
  }

  private constructor(
    private readonly request: BridgeRequest,
    private readonly open: OpenTask,
    private readonly vector: VectorEnvironment,
    private readonly players: number,
  ) {
    const { seat, rows, observations, rewards, terminated, truncated } = vector;
    const byName = fieldsByName(seat.action);
    this.columns = fieldsOf(request, open).flatMap((name) => offsetsIn(named('action', byName, name)));
    this.actions = new Float32Array(rows * seat.action.size);
    this.parts = [observations, rewards, terminated, truncated].map((buffer) => this.callersRows(buffer));
    this.state = frame(ANSWER.state, Buffer.concat(this.parts));
  }

  /** How many numbers a step takes. */
  get given(): number {
    return this.players * this.columns.length;
  }

  describe(): Buffer {
    const { players, columns } = this;
    const { arena, options, stepSeconds, observation, action } = this.vector.seat;
    const ranges = rangesOf(action);
    const controls = columns.map((column) => ({ column, ...ranges[column] }));
    const sides = this.request.opponents[0] === SELF ? this.open.seats : [this.vector.seat];
    const teams = sides.map((seat) => seat.players);
    return jsonFrame(ANSWER.description, {
      arena,
      options,
      stepSeconds,
      camera: this.vector.camera,
      observation,
      action,
      controls,
      players,
      teams,
      metadata: this.metadata(),
    });
  }

  async reset(seed?: number): Promise<Buffer> {
    const { worker } = this.request;
    await this.vector.reset(seed === undefined || worker === 0 ? seed : deriveSeed(seed, worker));
    return this.currentState();
  }

  async step(given: Float32Array): Promise<Buffer> {
    const { vector, actions, columns, players } = this;
    const { size } = vector.seat.action;
    if (this.request.teammate !== undefined)
      actions.set((await vector.advise()).subarray(players * size), players * size);
    for (let row = 0, from = 0; row < players; row++) {
      for (const column of columns) actions[row * size + column] = given[from++];
    }
    await vector.step(actions);
    return vector.finished.length > 0 ? Buffer.concat([...this.endings(), this.currentState()]) : this.currentState();
  }

  close(): Promise<void> {
    return this.vector.close();
  }

  /** What an exported policy must carry to play as it does here. */
  private metadata(): Record<string, string> {
    const { task, options, seats, loadout } = this.open;
    const { level, below = {}, models = {} } = task.stack?.(options) ?? {};
    const layers = Object.fromEntries(Object.keys(below).map((role) => [role, models[role]]));
    return metadataOf({ ...fitOf(seats[0], this.vector.camera), level, loadout, layers });
  }

  private endings(): Buffer[] {
    const { finished, firstRows, finalObservations } = this.vector;
    const endings = finished.map(({ environment, metrics }) => {
      return { first: firstRows[environment], end: Math.min(firstRows[environment + 1], this.players), metrics };
    });
    return [jsonFrame(ANSWER.endings, endings), frame(ANSWER.finalObservations, this.callersRows(finalObservations))];
  }

  private currentState(): Buffer {
    const { parts, state } = this;
    let at = HEADER_BYTES;
    for (const part of parts) {
      state.set(part, at);
      at += part.length;
    }
    return state;
  }

  private callersRows(buffer: ArrayBufferView): Uint8Array {
    return bytesOf(buffer).subarray(0, (buffer.byteLength / this.vector.rows) * this.players);
  }
}
