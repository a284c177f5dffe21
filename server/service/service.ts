import { resolve } from 'node:path';
import { destination, pino } from 'pino';
import { whyNoSandbox } from '../../agents/sandbox/sandboxed.js';
import { InputError } from '../../core/errors.js';
import type { Executor } from '../match/executor.js';
import { isLoopback } from '../rooms/listen.js';
import { MatchServer, type ServeOptions } from '../rooms/server.js';
import { Archive } from './archive.js';
import { addClassRoutes } from './class-routes.js';
import { addEntryRoutes } from './entry-routes.js';
import { addLeagueRoutes } from './league-routes.js';
import { League } from './league.js';
import { monitor } from './monitoring.js';
import { Records } from './records.js';
import { Submissions } from './submissions.js';

/** `token revoke` is another process, so only the database tells of it. */
const CHECK_TOKENS_EVERY_MS = 1000;

export interface ServiceOptions extends ServeOptions {
  /** The folder for tokens, builds, matches and tournaments. */
  readonly data: string;
  readonly logLevel?: string;
  /** Where ladders and tournaments are played. It is called when the first match is due. */
  readonly openExecutor: () => Promise<Executor>;
}

export interface Service {
  readonly url: string;
  /** It signs a browser in as the owner, with this token. */
  readonly link: string;
  readonly token: string;
  close(graceSeconds: number): Promise<void>;
}

/** The long-running server: rooms and the spectator, with submissions, tournaments, ladders and monitoring. */
export async function startService(options: ServiceOptions): Promise<Service> {
  const records = new Records(resolve(options.data));
  if (records.holders().length === 0 && (!isLoopback(options) || options.publicUrl !== undefined)) {
    const command = `touchline token new NAME --role admin --data ${options.data}`;
    throw new InputError(`A server that others can reach needs tokens, and has none. Run: ${command}`);
  }
  const log = pino({ level: options.logLevel ?? 'info' }, destination(process.stderr.fd));
  const server = await MatchServer.start({
    ...options,
    ownerToken: records.ownerToken(),
    identify: (token) => records.identify(token),
    notify: (text) => log.warn(text),
  });
  const archive = new Archive(records.folder, log);
  archive.restore(server);
  server.keeper = archive;
  const submissions = new Submissions(records, server);
  const league = new League({ records, submissions, server, log }, options);
  addEntryRoutes({ server, records, submissions, league });
  addClassRoutes({ server, records, submissions, league });
  addLeagueRoutes(server, league);
  server.hasLadder = true;
  monitor(server, log);
  league.start();
  void whyNoSandbox().then(
    (reason) => reason && log.warn(`Submissions will be refused, for want of a sandbox: ${reason}`),
  );
  const tokenCheck = setInterval(() => server.rooms.keepOnly(records.digests()), CHECK_TOKENS_EVERY_MS);
  log.info({ url: server.url, data: records.folder }, 'listening');

  return {
    url: server.url,
    link: server.linkTo(),
    token: server.token,
    async close(graceSeconds) {
      log.info({ rooms: server.matches.length }, 'shutting down');
      clearInterval(tokenCheck);
      await Promise.all([league.close(), server.close(graceSeconds)]);
      records.close();
      log.info('stopped');
    },
  };
}
