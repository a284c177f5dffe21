import { newToken, type Caller } from './access.js';

/** After its last match has ended, which leaves time for the replay and for another game. */
const LASTS_MS = 60 * 60_000;
const MAX_ROOMS = 100;

interface Invitation {
  readonly host: string;
  /** Oldest first. */
  readonly rooms: readonly string[];
}

/** The secrets in hosts' links. Each admits a friend who has no token to that host's match, and to nothing else. */
export class Invitations {
  private readonly bySecret = new Map<string, Invitation>();

  /** Returns the secret. For another game, the same host's `earlier` one is kept, so that its link leads there. */
  issue({ name: host }: Caller, roomId: string, over: Promise<unknown>, earlier = ''): string {
    const secret = this.bySecret.get(earlier)?.host === host ? earlier : newToken();
    const invitation = { host, rooms: [...(this.bySecret.get(secret)?.rooms ?? []), roomId].slice(-MAX_ROOMS) };
    this.bySecret.set(secret, invitation);
    const expire = (): unknown =>
      setTimeout(() => this.bySecret.get(secret) === invitation && this.bySecret.delete(secret), LASTS_MS).unref();
    over.then(expire, expire);
    return secret;
  }

  latestRoomOf(secret: string): string | undefined {
    return this.bySecret.get(secret)?.rooms.at(-1);
  }

  admits(secret: string | undefined, roomId: string): boolean {
    return this.bySecret.get(secret ?? '')?.rooms.includes(roomId) ?? false;
  }
}
