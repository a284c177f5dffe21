// A game in progress as bytes. A bot's memory and a controller's cannot be copied, so where there are any, the bytes hold
// the episode's actions and restoring plays them again. Otherwise they hold a snapshot, which restores at once.
import { isDeepStrictEqual } from 'node:util';
import { contentHash } from '../../agents/onnx/fit.js';
import { InputError } from '../../core/errors.js';
import { bytesOf, floatsOf, pack, unpack } from '../../core/message-pack.js';
import { briefly } from '../../server/match/assets.js';
import type { Environment } from '../environment/environment.js';
import type { Episode, EpisodeSnapshot } from '../environment/episode.js';
import { SELF } from '../environment/vector-environment.js';
import type { BridgeRequest } from './request.js';
import type { GivenScenario } from './scenario.js';

export interface SavedGame {
  /** All that must be the same where it is restored, as text by name. */
  readonly origin: Readonly<Record<string, string>>;
  /** That of the `reset` which began it. */
  readonly scenario: GivenScenario | null;
  readonly seed: number;
  readonly hash: string;
  readonly snapshots?: readonly [game: Uint8Array, episode: EpisodeSnapshot];
  /** Every player's, step after step. */
  readonly actions?: Uint8Array;
}

const CHECKSUM_BYTES = contentHash().length;

function originOf({ open }: Environment, { opponents, teammate }: BridgeRequest): SavedGame['origin'] {
  const weights = (parts: readonly { name: string; weight: number }[]): object =>
    Object.fromEntries(parts.map(({ name, weight }) => [name, weight]));
  const parts = {
    task: open.name,
    arena: open.arena.id,
    level: open.arena.level,
    ...Object.fromEntries(Object.entries(open.options).map(([name, value]) => [`option ${name}`, briefly(value)])),
    rewards: weights(open.terms),
    starts: weights(open.starts),
    loadout: open.loadout,
    opponent: opponents[0],
    teammate,
  };
  return Object.fromEntries(Object.entries(parts).map(([name, value]) => [name, JSON.stringify(value) ?? 'none']));
}

/** Saves and restores the episodes of one environment. */
export class GameSaver {
  private readonly origin: SavedGame['origin'];
  private readonly hasMemory: boolean;
  private history = { of: undefined as Episode | undefined, actions: [] as Float32Array[] };

  constructor(
    private readonly environment: Environment,
    request: BridgeRequest,
  ) {
    const { arena, seats } = environment.open;
    const hasOpponent =
      seats.slice(1).some(({ players }) => players > 0) && ![SELF, 'idle'].includes(request.opponents[0]);
    this.hasMemory = hasOpponent || arena.level !== undefined || request.teammate !== undefined;
    this.origin = originOf(environment, request);
  }

  /** Call after each step. */
  noteStep(): void {
    if (this.hasMemory) this.played().push(this.environment.actions.slice());
  }

  save(scenario: GivenScenario | null): Uint8Array {
    const { game, episode, setup } = this.environment;
    const content = this.hasMemory
      ? { actions: Buffer.concat(this.played().map(bytesOf)) }
      : { snapshots: [game.snapshot(), episode.snapshot()] as const };
    const saved: SavedGame = { origin: this.origin, scenario, seed: setup.seed, hash: game.hash(), ...content };
    const body = pack(saved);
    return Buffer.concat([Buffer.from(contentHash(body)), body]);
  }

  /** Refuses bytes that this environment could not have saved. */
  read(bytes: Buffer): SavedGame {
    const body = bytes.subarray(CHECKSUM_BYTES);
    if (bytes.toString('latin1', 0, CHECKSUM_BYTES) !== contentHash(body))
      throw new InputError('The state is damaged, or did not come from save_state().');
    const saved = unpack<SavedGame>(body);
    if (isDeepStrictEqual(saved.origin, this.origin)) return saved;
    const name = Object.keys({ ...this.origin, ...saved.origin }).find(
      (key) => saved.origin[key] !== this.origin[key],
    )!;
    const [its, ours] = [saved.origin, this.origin].map((origin) => origin[name] ?? 'none');
    throw new InputError(`The state is from another game. It has the ${name} ${its}, and this one has ${ours}.`);
  }

  async restore({ seed, snapshots, actions, hash }: SavedGame): Promise<void> {
    const { environment } = this;
    await environment.begin(seed);
    if (snapshots) {
      environment.game.restore(snapshots[0]);
      environment.episode.restore(snapshots[1]);
    } else {
      await this.playAgain(floatsOf(actions!));
    }
    if (environment.game.hash() !== hash)
      throw new InputError('The state does not repeat here. The game, its start or a build that it runs has changed.');
  }

  /** The bots are asked, so that they come to remember what they did, but what is played is what they answered then. */
  private async playAgain(all: Float32Array): Promise<void> {
    const { game, episode, actions, participants } = this.environment;
    const rewards = new Float32Array(episode.students.length);
    for (let at = 0; at < all.length; at += actions.length) {
      await participants.teacher?.act();
      await participants.opponent?.act();
      actions.set(all.subarray(at, at + actions.length));
      await game.step(actions);
      episode.settle(rewards, 0);
      this.noteStep();
    }
  }

  private played(): Float32Array[] {
    const { episode } = this.environment;
    if (this.history.of !== episode) this.history = { of: episode, actions: [] };
    return this.history.actions;
  }
}
