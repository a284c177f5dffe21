// A mixed side, as in "striker.js+keeper.js", is one that several bots share. Each is told only of its own players.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { deriveSeed } from '../core/math/index.js';
import type { Seat } from './agent.js';
import type { AgentSpec } from './spec.js';

const isCommand = (name: string): boolean => name.trimStart().startsWith('cmd:');

/** The names that an AGENT joins with "+". The name of a file in `folder` may hold one, and so may a command. */
export function namesIn(label: string, folder = '.'): string[] {
  if (!label.includes('+') || label.startsWith('remote:')) return [label];
  const [pieces, names] = [label.split('+'), [] as string[]];
  while (pieces.length > 0) {
    const nameOf = (count: number): string => pieces.slice(0, count).join('+').trim();
    const last = isCommand(pieces[0])
      ? pieces.findIndex((_, index) => index === pieces.length - 1 || isCommand(pieces[index + 1]))
      : pieces.findLastIndex((_, index) => index === 0 || existsSync(resolve(folder, nameOf(index + 1))));
    names.push(nameOf(last + 1));
    pieces.splice(0, last + 1);
  }
  return names.length === 1 || names.includes('') ? [label] : names;
}

/** The bots of a side, which for most is just the one. */
export const partsOf = (spec: AgentSpec): readonly AgentSpec[] => (spec.kind === 'mixed' ? spec.parts : [spec]);

/** The same side, with each of its bots changed. */
export const mapParts = async (spec: AgentSpec, change: (bot: AgentSpec) => Promise<AgentSpec>): Promise<AgentSpec> =>
  spec.kind === 'mixed' ? { ...spec, parts: await Promise.all(spec.parts.map(change)) } : change(spec);

/** A seat for each bot of a side. The first takes the players that are left over, and the last go without if there are too few. */
export function shareSeat(spec: AgentSpec, seat: Seat): { bot: AgentSpec; seat: Seat }[] {
  if (spec.kind !== 'mixed') return [{ bot: spec, seat }];
  const spare = Math.max(0, seat.players - spec.counts.reduce((sum, count) => sum + count));
  let taken = 0;
  const shares = spec.parts.map((bot, index) => {
    const players = Math.min(spec.counts[index] + (index === 0 ? spare : 0), seat.players - taken);
    taken += players;
    const seed = index === 0 ? seat.seed : deriveSeed(seat.seed, index);
    return { bot, seat: { ...seat, players, firstPlayer: taken - players, seed } };
  });
  return shares.filter((share, index) => index === 0 || share.seat.players > 0);
}
