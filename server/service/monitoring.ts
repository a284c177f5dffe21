import type { Logger } from 'pino';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { requireRole } from '../rooms/access.js';
import type { MatchServer } from '../rooms/server.js';

const LATENESS_BUCKETS = [0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.5];

/** Adds a server's health check, its Prometheus metrics and its log. */
export function monitor(server: MatchServer, log: Logger): void {
  const registry = new Registry();
  const about = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `touchline_${name}`,
    help,
    registers: [registry],
  });
  collectDefaultMetrics({ register: registry });
  const rooms = new Gauge(about('rooms', 'Matches that are waiting or under way'));
  const spectators = new Gauge(about('spectators', 'Clients that are watching'));
  const lateness = new Histogram({
    ...about('tick_lateness_seconds', 'From when a real-time step was due until its frame was sent'),
    buckets: LATENESS_BUCKETS,
  });
  const matches = new Counter({ ...about('matches_total', 'Finished matches'), labelNames: ['arena'] });
  const forfeits = new Counter({ ...about('forfeits_total', 'Sides that forfeited'), labelNames: ['status'] });
  const responses = new Counter({
    ...about('http_responses_total', 'Answers to HTTP requests'),
    labelNames: ['status'],
  });

  server.on('tick', (late) => lateness.observe(late));
  server.on('match', ({ arena, score, hash, teams }) => {
    matches.inc({ arena });
    for (const { status } of teams) if (status !== 'ok') forfeits.inc({ status });
    log.info({ arena, score, hash, teams: teams.map(({ agent, status }) => ({ agent, status })) }, 'match finished');
  });
  server.on('response', ({ req: { method, path }, statusCode: status, locals: { caller, error } }) => {
    responses.inc({ status });
    // Pages poll every second, and a flood must not flood the log too. The query is left out, as it may hold a token.
    const isRoutine = status === 429 || (status < 400 && (method === 'GET' || path.startsWith('/matchmake/')));
    const level = status === 500 ? 'error' : isRoutine ? 'debug' : 'info';
    log[level](
      { method, path, status, caller: caller?.name, error: status === 500 ? error?.stack : error?.message },
      'request',
    );
  });

  server.router.get('/healthz', (_, response) => {
    server.requireHealth();
    response.json({ ok: true });
  });
  server.router.get('/metrics', async (_, response) => {
    requireRole(response, 'spectator');
    const listings = server.matches.map((match) => match.listing());
    rooms.set(listings.length);
    spectators.set(listings.reduce((sum, listing) => sum + listing.spectators, 0));
    response.type(registry.contentType).end(await registry.metrics());
  });
}
