// How a user's commands find the token of a server that the same user runs: in a file that nobody else can read.
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { replaceFile } from '../../core/node/replace-file.js';
import { newToken } from './access.js';

export interface OwnServer {
  /** The very address that it listens on. Another user may hold the same port of another address, such as [::1]. */
  readonly url: string;
  /** It ends with the server, so a file that a crash left behind gives nothing to the port's next holder. */
  readonly token: string;
  readonly watchToken: string;
}

const stateFolder = (): string => join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'touchline');

/** Several machines may share a home folder. */
const fileOf = (url: string): string =>
  join(stateFolder(), 'servers', `${hostname()}-${encodeURIComponent(new URL(url).href)}.json`);

/** Servers that start at once on one folder must agree, and a link, unlike a rename, leaves the first one's token in place. */
function offerToken(file: string, draft: string): void {
  try {
    writeFileSync(draft, newToken(), { mode: 0o600, flush: true });
    linkSync(draft, file);
  } catch {
    // Another was first. After any other failure the file is still missing, and writing it names the cause.
  } finally {
    rmSync(draft, { force: true });
  }
}

/** The token in a file, which is made if need be. A copy that others could read, such as a restored one, is replaced. */
export function tokenKeptIn(file: string): string {
  const draft = `${file}.${process.pid}.partial`;
  if (!existsSync(file)) offerToken(file, draft);
  const found = statSync(file, { throwIfNoEntry: false });
  const isPrivate = !process.getuid || (found?.uid === process.getuid() && (found.mode & 0o077) === 0);
  if (!found?.size || !isPrivate) replaceFile(file, newToken(), { mode: 0o600, draft });
  return readFileSync(file, 'utf8').trim();
}

/** An owner's token for one kind of this user's servers. A user with no home folder has none. */
export function lastingToken(kind: string): string | undefined {
  try {
    mkdirSync(stateFolder(), { recursive: true, mode: 0o700 });
    return tokenKeptIn(join(stateFolder(), `${kind}.token`));
  } catch {
    return undefined;
  }
}

/** Files a server under each URL that it goes by. Returns what removes it again. */
export function announce(server: OwnServer, urls: readonly string[]): () => void {
  const files = urls.map(fileOf);
  for (const file of files) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    replaceFile(file, JSON.stringify(server), { mode: 0o600 });
  }
  const withdraw = (): void => {
    process.off('exit', withdraw);
    for (const file of files) rmSync(file, { force: true });
  };
  process.on('exit', withdraw);
  return withdraw;
}

export function ownServerAt(url: string): OwnServer | undefined {
  const file = fileOf(url);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}
