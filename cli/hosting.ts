// What the commands that run a server have in common.
import type { AgentSpec } from '../agents/resolve.js';
import type { Offer } from '../server/rooms/catalogue.js';
import type { MatchServer, ServeOptions } from '../server/rooms/server.js';
import { interruption, until } from './interrupt.js';
import { notify } from './output.js';

export async function startServer(
  { port, host, workers, ownerToken }: ServeOptions,
  offer?: Offer,
): Promise<MatchServer> {
  const { MatchServer } = await import('../server/rooms/server.js');
  return MatchServer.start({ port, host, workers, ownerToken, ...offer });
}

export const remoteNames = (agents: readonly AgentSpec[]): string[] => [
  ...new Set(agents.flatMap((agent) => (agent.kind === 'remote' ? [agent.name] : []))),
];

export async function awaitRemoteBots(server: MatchServer, agents: readonly AgentSpec[]): Promise<void> {
  const names = remoteNames(agents);
  for (const name of names) {
    const token = server.passFor({ name, role: 'entrant' });
    const command = `touchline connect ${server.url} AGENT --as ${name} --token ${token}`;
    notify(`Waiting for remote:${name}. Run: ${command}`);
  }
  await Promise.all(names.map((name) => server.arrival(name)));
}

/** Ctrl-C is how serving is meant to end, so it exits 0. */
export async function serveUntilInterrupted(server: MatchServer, page = '', signal = interruption()): Promise<void> {
  notify(`Watch at ${linkTo(server, page)}  (Ctrl-C stops)`);
  await until(signal);
  await server.close();
  process.exit(0);
}

export const recordingPage = (id: string, seconds?: number): string =>
  `#/recording/${id}${seconds === undefined ? '' : `/${seconds}`}`;

/** A link that other machines can follow is one to share, so it is only for watching. */
export const linkTo = (server: MatchServer, page = ''): string =>
  server.linkTo(page, server.isLocal ? server.token : server.watchToken);
