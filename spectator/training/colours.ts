import { element, styled } from '../dom.js';

/** Distinct on the dark ground, also for the common kinds of colour blindness. */
const PALETTE = ['#3ee6a8', '#ffb347', '#6fb1ff', '#ff7eb6', '#f5ee6a', '#b79cff', '#e8eef7', '#e0604a'];
const DASHES = [[], [8, 4], [2, 4]];

/** Of a group of runs, by its place. */
export const colourOf = (group: number): string => PALETTE[group % PALETTE.length];

/** Tells apart the groups that share a colour. */
export const dashOf = (group: number): number[] => DASHES[Math.floor(group / PALETTE.length) % DASHES.length];

export const swatch = (group: number): HTMLElement =>
  styled(element('span', 'swatch'), {
    colour: colourOf(group),
    stroke: ['solid', 'dashed', 'dotted'][DASHES.indexOf(dashOf(group))],
  });
