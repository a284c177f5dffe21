import { Color } from 'three';
import type { MatchDescription } from '../../server/wire.js';
import { styled } from '../dom.js';

/** Luminances. Black text suits a colour above `light`. White has a contrast of 4.5 with any up to `underWhite`. */
const LUMINANCE = { light: 0.25, underWhite: 0.175 };

/** Gives an element the custom properties `--team` and `--on-team`, which is a colour for text that is legible on it. */
export function inTeamColour<Target extends HTMLElement>(target: Target, view: MatchDescription, team = -1): Target {
  const given = view.scene.teamColours[team];
  if (!given) return styled(target, { team: 'var(--accent)', 'on-team': 'var(--on-accent)' });
  const colour = new Color(given);
  const luminance = 0.2126 * colour.r + 0.7152 * colour.g + 0.0722 * colour.b;
  if (luminance > LUMINANCE.light) return styled(target, { team: given, 'on-team': '#000' });
  colour.multiplyScalar(Math.min(1, LUMINANCE.underWhite / luminance));
  return styled(target, { team: colour.getStyle(), 'on-team': '#fff' });
}

/** For each player in order, its side and its place within that side. */
export const rosterOf = ({ teams }: MatchDescription): { team: number; place: number }[] =>
  teams.flatMap((size, team) => Array.from({ length: size }, (_, place) => ({ team, place })));
