import { clamp } from '../../../core/math/index.js';
import type { Section } from '../rules/circuit/circuit.js';
import { OBSERVED, OTHER_CAR } from '../rules/observation.js';
import { lineFollowers } from './pursuit.js';
import { ALONGSIDE, Traffic } from './traffic.js';

const [RIVAL, GAP, OFFSET] = ['rival', 'gap', 'offset'].map((label) => OBSERVED.carsBehind + OTHER_CAR.indexOf(label));

/** In metres: how close behind a rival is a threat, and how far the car leaves the racing line to cover one. */
const COVER = { within: 25, aside: 3 };

/** Takes the lane of a rival that is right behind, until that car is alongside and has a right to room. */
class DefendedTraffic extends Traffic {
  override read(seen: Float32Array, at: number, line: number, section: Section): void {
    super.read(seen, at, line, section);
    const lead = -seen[at + GAP];
    const isPassing = this.lane !== line;
    if (isPassing || seen[at + RIVAL] === 0 || lead < ALONGSIDE || lead > COVER.within) return;
    this.lane = clamp(seen[at + OFFSET], line - COVER.aside, line + COVER.aside);
  }
}

/** Drives as `pursuit` does, but defends: it moves up to 3 m off its line to cover a rival that is close behind. */
export const blocker = lineFollowers(DefendedTraffic);
