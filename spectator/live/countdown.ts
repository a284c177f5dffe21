import { element, styled } from '../dom.js';

/** The style sheet shows each number for its second. */
export const countdown = (seconds: number): HTMLElement =>
  element(
    'div',
    { className: 'countdown', role: 'timer', ariaLabel: `The match starts in ${seconds} seconds` },
    ...Array.from({ length: seconds }, (_, after) => styled(element('b', {}, String(seconds - after)), { after })),
  );
