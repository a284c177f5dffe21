import type { MatchDescription } from '../../server/wire.js';
import { styled } from '../dom.js';

/** Gives an element the custom property `--team`. */
export const inTeamColour = <Target extends HTMLElement>(target: Target, view: MatchDescription, team = -1): Target =>
  styled(target, { team: view.scene.teamColours[team] ?? 'var(--accent)' });

/** For each player in order, its side and its place within that side. */
export const rosterOf = ({ teams }: MatchDescription): { team: number; place: number }[] =>
  teams.flatMap((size, team) => Array.from({ length: size }, (_, place) => ({ team, place })));
