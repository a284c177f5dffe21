import { element } from '../dom.js';

/**
 * Resolves with whether the visitor leaves all the same, and with false if the signal fires first. The browser's own
 * `confirm` would stop the page from answering the server, and so forfeit the match.
 */
export function askToLeave(parent: HTMLElement, consequence: string, signal: AbortSignal): Promise<boolean> {
  const dialog = element(
    'dialog',
    { className: 'notice', ariaLabel: 'Leave the match?' },
    element('h2', {}, 'Leave the match?'),
    element('p', {}, consequence),
    element(
      'form',
      { className: 'actions', method: 'dialog' },
      element('button', 'primary', 'Stay'),
      element('button', { value: 'leave' }, 'Leave'),
    ),
  );
  parent.appendChild(dialog).showModal();
  signal.addEventListener('abort', () => dialog.close());
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === 'leave');
    };
  });
}
