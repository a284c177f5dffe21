// What the pages that are read, rather than watched, have in common.
import type { Role, Session } from '../../server/wire.js';
import { hasBadLink, isUnauthorised, TOKEN_KEY } from '../api.js';
import { delay } from '../delay.js';
import { element, messageOf, setText, type Child } from '../dom.js';
import '../lobby/lobby.css';
import { reopen, type Page } from '../router.js';
import { fetchSession, holds } from '../session.js';
import { masthead } from './masthead.js';
import './sheet.css';
import { signInPanel } from './sign-in.js';

const POLL_MS = 2000;

/** Has each call wait for the one before, so that a poll's slow answer never undoes what a click has just shown. */
export function oneAtATime(refresh: () => Promise<void>): () => Promise<void> {
  let latest = Promise.resolve();
  return () => (latest = latest.then(refresh, refresh));
}

export class Sheet {
  private constructor(
    readonly session: Session,
    private readonly grid: HTMLElement,
    private readonly outage: HTMLElement,
    private readonly signal: AbortSignal,
  ) {}

  /** Draws the masthead. A visitor who lacks the role is asked to sign in instead, and no sheet comes back. */
  static async open(root: HTMLElement, signal: AbortSignal, needs?: Role): Promise<Sheet | undefined> {
    const outage = element('p', { className: 'warning', role: 'alert' });
    const loading = element('p', { className: 'loading-note muted', role: 'status' }, 'Loading…');
    const grid = root.appendChild(element('div', 'lobby sheet', outage, loading));
    let session: Session | undefined;
    while (!signal.aborted && !session) {
      session = await fetchSession().catch((error: unknown) => {
        setText(outage, messageOf(error));
        return delay(POLL_MS).then(() => undefined);
      });
    }
    if (signal.aborted || !session) return undefined;
    setText(outage, '');
    grid.prepend(masthead(session));
    // Another tab has signed in or out.
    addEventListener('storage', ({ key }) => key === TOKEN_KEY && reopen(), { signal });
    if (hasBadLink()) {
      const outcome = holds(session, 'entrant')
        ? 'You are still signed in as before.'
        : 'Check that it was copied whole.';
      grid.append(element('p', { className: 'warning', role: 'alert' }, `That link's token is not valid. ${outcome}`));
    }
    if (!needs || holds(session, needs)) return new Sheet(session, grid, outage, signal);
    grid.append(signInPanel(session, needs));
  }

  /** Adds a heading across the page, and names the browser's tab. */
  title(heading: string, details: Child[] = [], ...tools: Child[]): void {
    document.title = `${heading} · Touchline`;
    const words = element('div', {}, element('h2', {}, heading), element('p', 'details', ...details));
    this.across(element('div', 'title', words, element('div', 'actions', ...tools)));
  }

  across(...parts: HTMLElement[]): void {
    this.grid.append(element('div', 'column across', ...parts));
  }

  columns(main: Child[], side: Child[]): void {
    this.grid.append(element('div', 'column', ...main), element('div', 'column', ...side));
  }

  /** Refreshes now, and again for as long as the page is in view. */
  async poll(refresh: () => Promise<void>, everyMs = POLL_MS): Promise<void> {
    for (let isFirst = true; !this.signal.aborted; isFirst = false, await delay(everyMs)) {
      if (document.hidden && !isFirst) continue;
      try {
        await refresh();
        setText(this.outage, '');
      } catch (error) {
        // The token has been revoked since the page opened.
        if (!isFirst && isUnauthorised(error)) return reopen();
        setText(this.outage, messageOf(error));
      }
    }
  }
}

export const signInPage: Page = async (root, _, signal) => {
  const sheet = await Sheet.open(root, signal);
  sheet?.across(signInPanel(sheet.session));
};
