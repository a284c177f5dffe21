// A result in words.
import type { MatchResult } from '../../server/wire.js';
import { element } from '../dom.js';

/** Sides that share a name are told apart by their numbers. */
export const sideNames = (names: readonly string[]): string[] =>
  names.map((name, team) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (side ${team + 1})`));

export const namesIn = ({ teams }: MatchResult): string[] => teams.map(({ agent }) => agent);

export function verdictText(result: MatchResult): string {
  if (result.teams.length === 1) return 'Finished';
  return result.winner === null ? 'Drawn' : `${sideNames(namesIn(result))[result.winner]} wins`;
}

/** Who forfeited and why, and what that means for the score. */
export function forfeitNotes(result: MatchResult): HTMLElement[] {
  const notes = result.teams.flatMap(({ agent, status, message = '' }, team) => {
    const reason = message.startsWith(`${agent}: `) ? message.slice(`${agent}: `.length) : message;
    const name = sideNames(namesIn(result))[team];
    return status === 'ok' ? [] : element('p', 'fault', `${name} forfeited (${status}). ${reason}`);
  });
  const isContest = notes.length > 0 && result.teams.length > 1;
  return isContest
    ? [...notes, element('small', 'muted', 'A side that forfeits cannot win, whatever the score.')]
    : notes;
}
