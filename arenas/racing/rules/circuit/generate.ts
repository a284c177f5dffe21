import { length2, Random } from '../../../../core/math/index.js';
import { planOf, type Corner } from './outline.js';
import { distanceBetween, type CircuitPlan } from './plan.js';

/** The ground, in metres, that has `corners` on it. A circuit with more has more ground in proportion. */
const GROUND = { length: 1600, breadth: 850, corners: 16 };
const CORNERS = { fewest: 7, most: 22 };
/** In metres: between two corners, and between a corner and any straight but its own. */
const ROOM = { corners: 70, straights: 45 };
const RADIUS = { tightest: 9, common: 150, widest: 700 };
const SWEEP_CHANCE = 0.35;
/** A circuit is drawn again if its corners crowd each other into a radius below this. */
const LEAST_RADIUS = 6;
/** A corner sharper than this cosine becomes a hairpin of two. */
const HAIRPIN = { cosine: -0.6, across: [24, 60] } as const;
const CHICANE = { chance: 0.3, straight: 330, aside: [12, 34], along: [14, 45], radius: [12, 40] } as const;
const WIDTH = [8.5, 16] as const;
const HILLS = { chance: 0.4, steepest: 0.09 };
const MOST_WANDER = 2;

/** A circuit of straights, sweeps, hairpins and chicanes. The same number always gives the same one. */
export function generatePlan(number: number): CircuitPlan {
  const random = new Random(number);
  for (;;) {
    const plan = draw(random);
    if (isSmooth(plan)) return plan;
  }
}

function draw(random: Random): CircuitPlan {
  let tour: Corner[];
  do tour = untangled(scatter(random));
  while (!hasRoom(tour));
  if (random.next() < 0.5) tour.reverse();

  const corners = tour.flatMap((corner, at) => {
    const [before, after] = [tour.at(at - 1)!, tour[(at + 1) % tour.length]];
    return [...hairpin(before, corner, after, random), ...chicane(corner, after, random)];
  });
  const straights = corners.map((corner, at) => distance(corner, corners[(at + 1) % corners.length]));
  const longest = straights.indexOf(Math.max(...straights));
  const outline = {
    corners: [...corners.slice(longest), ...corners.slice(0, longest)],
    width: random.between(...WIDTH),
    hills: random.next() < HILLS.chance ? random.between(0, HILLS.steepest) : 0,
    wander: random.between(0, MOST_WANDER),
  };
  return planOf(outline, random);
}

const isSmooth = (plan: CircuitPlan): boolean =>
  plan.every((point, at) => {
    const [before, after] = [plan.at(at - 1)!, plan[(at + 1) % plan.length]];
    const kink = length2(before[0] - 2 * point[0] + after[0], before[1] - 2 * point[1] + after[1]);
    return kink * LEAST_RADIUS < distanceBetween(before, point) * distanceBetween(point, after);
  });

const distance = (a: Corner, b: Corner): number => length2(b[0] - a[0], b[1] - a[1]);

/** The point `along` metres from one corner towards another, and `aside` metres to the left. */
function towards(from: Corner, to: Corner, along: number, aside: number, radius: number): Corner {
  const [x, y] = [(to[0] - from[0]) / distance(from, to), (to[1] - from[1]) / distance(from, to)];
  return [from[0] + along * x - aside * y, from[1] + along * y + aside * x, radius];
}

function scatter(random: Random): Corner[] {
  const count = CORNERS.fewest + random.below(CORNERS.most - CORNERS.fewest + 1);
  const scale = Math.sqrt(count / GROUND.corners);
  const corners: Corner[] = [];
  while (corners.length < count) {
    const radius =
      RADIUS.tightest + random.next() * random.between(0, random.next() < SWEEP_CHANCE ? RADIUS.widest : RADIUS.common);
    const corner = [scale * GROUND.length * random.next(), scale * GROUND.breadth * random.next(), radius] as const;
    if (corners.every((other) => distance(corner, other) > ROOM.corners)) corners.push(corner);
  }
  return corners;
}

/** Reverses a part of the tour wherever two straights cross. That shortens it, so it comes to an end. */
function untangled(tour: Corner[]): Corner[] {
  const isLeft = (a: Corner, b: Corner, c: Corner): boolean =>
    (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
  for (let first = 0; first < tour.length; first++) {
    for (let second = first + 2; second < tour.length - Number(first === 0); second++) {
      const [a, b, c, d] = [tour[first], tour[first + 1], tour[second], tour[(second + 1) % tour.length]];
      if (isLeft(a, b, c) === isLeft(a, b, d) || isLeft(c, d, a) === isLeft(c, d, b)) continue;
      return untangled(tour.toSpliced(first + 1, second - first, ...tour.slice(first + 1, second + 1).reverse()));
    }
  }
  return tour;
}

function hasRoom(tour: readonly Corner[]): boolean {
  return tour.every((from, at) => {
    const to = tour[(at + 1) % tour.length];
    const length = distance(from, to);
    return tour.every((other) => {
      const along = ((other[0] - from[0]) * (to[0] - from[0]) + (other[1] - from[1]) * (to[1] - from[1])) / length;
      if (other === from || other === to || along < 0 || along > length) return true;
      return distance(other, towards(from, to, along, 0, 0)) > ROOM.straights;
    });
  });
}

/** A sharp corner is cut off where its straights are a hairpin's breadth apart. */
function hairpin(before: Corner, corner: Corner, after: Corner, random: Random): Corner[] {
  const spread = distance(towards(corner, before, 1, 0, 0), towards(corner, after, 1, 0, 0));
  if ((spread * spread) / 2 - 1 > HAIRPIN.cosine) return [corner];
  const shorter = Math.min(distance(corner, before), distance(corner, after));
  const setBack = Math.min(random.between(...HAIRPIN.across) / spread, 0.45 * shorter);
  return [before, after].map((end) => towards(corner, end, setBack, 0, corner[2] * random.between(1, 2)));
}

/** Now and then, a kink in the middle of a long straight: out and back, or out and then gently on. */
function chicane(from: Corner, to: Corner, random: Random): Corner[] {
  const length = distance(from, to);
  if (length < CHICANE.straight || random.next() > CHICANE.chance) return [];
  const aside = random.between(...CHICANE.aside) * (random.next() < 0.5 ? -1 : 1);
  const along = Math.max(random.between(...CHICANE.along), 0.6 * Math.abs(aside));
  const bend = (ahead: number, out: number): Corner =>
    towards(from, to, length / 2 + ahead, out, random.between(...CHICANE.radius));
  const out = [bend(-along, 0), bend(0, aside)];
  return random.next() < 0.5 ? out : [...out, bend(along * random.between(1, 2), 0)];
}
