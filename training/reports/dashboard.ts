import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Response } from 'express';
import { builtInAgents } from '../../agents/resolve.js';
import { pack } from '../../core/message-pack.js';
import { Refusal, requireRole } from '../../server/rooms/access.js';
import type { MatchServer } from '../../server/rooms/server.js';
import type { TrainingSummary } from '../../server/wire.js';
import type { ResolvedStage } from '../curriculum/resolved-stage.js';
import { recordEpisode } from '../environment/record-episode.js';
import { AGENT_FOLDER } from '../runs/folder.js';
import { RunLog, runsIn } from './run-log.js';
import { summarise } from './summary.js';

/** For one address. A browser opens six connections to a server for all its tabs, and polls need some of them. */
const MAX_HELD = 4;
/** Summaries take at most one part in so many of the learner's thread, however many people watch. */
const REST_FACTOR = 20;

/** Serves the curves of the run or sweep in a folder, and episodes of the latest build. */
export class Dashboard {
  private readonly root: string;
  private readonly logs = new Map<string, RunLog>();
  private latest?: { readonly resolved: ResolvedStage; readonly folder: string };
  private cached?: { readonly summary: TrainingSummary; readonly until: number };
  private readonly awaitingEnding = new Set<Response>();
  private pending?: Promise<Uint8Array>;
  private seed = 0;
  private isStarting = true;

  constructor(server: MatchServer, folder: string) {
    this.root = resolve(folder);
    server.router.get('/api/training', (_, response) => {
      requireRole(response, 'spectator');
      response.json(this.summary());
    });
    // The command may exit as soon as training ends, so a page that only polled could miss how it ended.
    server.router.get('/api/training/ending', ({ ip }, response) => {
      requireRole(response, 'spectator');
      [...this.awaitingEnding]
        .filter(({ req }) => req.ip === ip)
        .at(-MAX_HELD)
        ?.destroy();
      this.awaitingEnding.add(response.on('close', () => this.awaitingEnding.delete(response)));
      response.type('json').set('cache-control', 'no-store').flushHeaders();
    });
    server.router.get('/api/recordings/latest', async (_, response) => {
      requireRole(response, 'spectator');
      // However many people watch, the learner gives up its thread for one episode at a time.
      this.pending ??= this.playEpisode().finally(() => (this.pending = undefined));
      response.type('application/vnd.msgpack').end(await this.pending);
    });
  }

  /** Says which run's build to play, and in which stage. */
  readonly follow = (resolved: ResolvedStage, folder: string): void => {
    this.latest = { resolved, folder: resolve(folder) };
  };

  /** Tells the pages that are open how the training ended. */
  finish(): void {
    [this.isStarting, this.cached] = [false, undefined];
    for (const response of this.awaitingEnding) response.end(JSON.stringify(this.summary()));
  }

  private summary(): TrainingSummary {
    const began = performance.now();
    if (this.cached && began < this.cached.until) return this.cached.summary;
    const histories = runsIn(this.root).map((folder) => {
      if (!this.logs.has(folder)) this.logs.set(folder, new RunLog(folder));
      return this.logs.get(folder)!.read();
    });
    // Every stage is tried out before any folder is taken, and until then the folders tell of the last time.
    this.isStarting &&= !histories.some(({ state }) => state === 'running');
    const starting = histories.map((history) => ({ ...history, state: 'running' as const, message: undefined }));
    const summary = summarise(this.isStarting ? starting : histories, this.root);
    this.cached = { summary, until: began + REST_FACTOR * (performance.now() - began) };
    return summary;
  }

  /** Against the stage's built-in opponents in turn, or else against itself. */
  private async playEpisode(): Promise<Uint8Array> {
    const { resolved, folder = '' } = this.latest ?? {};
    const agent = join(folder, AGENT_FOLDER);
    if (!resolved || !existsSync(join(agent, 'agent.json'))) throw new Refusal(404, 'There is no build to show yet.');
    const { request, stage, task } = resolved;
    const opponents = builtInAgents(task.arena.id).filter((name) => name in stage.opponents);
    const options = { ...request.options, ...task.task.crowd?.(stage.environments) };
    const seed = this.seed++;
    const episode = { ...request, options, agent, against: opponents[seed % opponents.length], seed };
    return pack((await recordEpisode(episode, 'learner')).recording);
  }
}
