import { createReadStream, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { builtInAgents } from '../../agents/resolve.js';
import { pack } from '../../core/message-pack.js';
import { Refusal, requireRole } from '../../server/rooms/access.js';
import type { MatchServer } from '../../server/rooms/server.js';
import type { TrainingUpdate } from '../../server/wire.js';
import type { ResolvedStage } from '../curriculum/resolved-stage.js';
import { recordEpisode } from '../environment/record-episode.js';
import { AGENT_FOLDER, METRICS_FILE, reportsIn } from './folder.js';

/** Serves a run's curves, and episodes of its latest build. Tell what it returns of each stage as that begins. */
export function serveRun(server: MatchServer, folder: string): (resolved: ResolvedStage) => void {
  const [agent, metrics] = [AGENT_FOLDER, METRICS_FILE].map((name) => resolve(folder, name));
  let current: ResolvedStage | undefined;
  let pending: Promise<Uint8Array> | undefined;
  let seed = 0;

  server.router.get('/api/training', async ({ query }, response) => {
    requireRole(response, 'spectator');
    const start = /^\d{1,15}$/.test(String(query.from)) ? Number(query.from) : 0;
    const unread = existsSync(metrics) ? await text(createReadStream(metrics, { start })) : '';
    const whole = unread.slice(0, unread.lastIndexOf('\n') + 1);
    const reports = reportsIn(whole);
    response.json({ reports, next: start + Buffer.byteLength(whole) } satisfies TrainingUpdate);
  });

  server.router.get('/api/recordings/latest', async (_, response) => {
    requireRole(response, 'spectator');
    if (!current || !existsSync(join(agent, 'agent.json'))) throw new Refusal(404, 'There is no build to show yet.');
    // However many people watch, the learner gives up its thread for one episode at a time.
    pending ??= showStage(current, agent, seed++).finally(() => (pending = undefined));
    response.type('application/vnd.msgpack').end(await pending);
  });
  return (resolved) => (current = resolved);
}

/** Against the stage's built-in opponents in turn, or else against itself. */
async function showStage({ request, stage, task }: ResolvedStage, agent: string, seed: number): Promise<Uint8Array> {
  const opponents = builtInAgents(task.arena.id).filter((name) => name in stage.opponents);
  const options = { ...request.options, ...task.task.crowd?.(stage.environments) };
  const against = opponents[seed % opponents.length];
  return pack((await recordEpisode({ ...request, options, agent, against, seed }, 'learner')).recording);
}
