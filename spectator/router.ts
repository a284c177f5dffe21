import { element, failure, lobbyLink, notice } from './dom.js';

/** Fills `root` for the address `#/NAME/ARGUMENT/MORE`. The signal fires when the visitor leaves. */
export type Page = (
  root: HTMLElement,
  argument: string,
  signal: AbortSignal,
  ...more: string[]
) => void | Promise<void>;

/** Opens the present address again, as after signing in. */
export const reopen = (): void => void dispatchEvent(new HashChangeEvent('hashchange', { oldURL: location.href }));

/** Resolves with whether the visitor wants to leave. */
export type Question = () => Promise<boolean>;

let exitQuestion: (() => Question | undefined) | undefined;

/** Until the signal fires, the visitor is asked before going to any other address, whenever there is a question. */
export function guardExit(question: () => Question | undefined, signal: AbortSignal): void {
  exitQuestion = () => (signal.aborted ? undefined : question());
  addEventListener('beforeunload', (event) => question() && event.preventDefault(), { signal });
}

export function route(pages: Readonly<Record<string, Page>>): void {
  const { title } = document;
  let visit: AbortController | undefined;
  const open = async (): Promise<void> => {
    visit?.abort();
    visit = new AbortController();
    document.title = title;
    const root = element('main', 'page');
    document.body.replaceChildren(root);
    const [, name = '', argument = '', ...more] = location.hash.split('/');
    if (!Object.hasOwn(pages, name)) return root.append(notice('There is no such page', lobbyLink()));
    try {
      await pages[name](root, decodeURIComponent(argument), visit.signal, ...more.map(decodeURIComponent));
    } catch (error) {
      root.replaceChildren(failure('This cannot be shown', error));
    }
  };
  addEventListener('hashchange', async ({ oldURL }) => {
    const ask = exitQuestion?.();
    if (!ask || (await ask())) await open();
    else history.pushState(null, '', oldURL);
  });
  void open();
}
