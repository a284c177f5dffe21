// The humanoid as the stand-in has it. The joints that footballers leave at ease are fixed, which halves the bodies.
import { BODY_SPECS, LINKS, type Link } from '../../../core/bodies/humanoid/rig.js';
import { BODIES } from '../../../core/bodies/humanoid/skeleton.js';
import { Quat } from '../../../core/math/quat.js';
import { Vec3 } from '../../../core/math/vec3.js';
import type { Capsule } from '../../../core/physics/spatial-parts.js';
import { FOLLOWING } from '../tasks/joints.js';
import { Symmetric } from './spatial.js';

/** One frame within another. */
interface Placing {
  readonly position: Vec3;
  readonly rotation: Quat;
}

/** Some bodies that move as one. Its own frame is that of the joint that it hangs by, and all here is in that frame. */
export interface SegmentPlan {
  /** An earlier segment, and -1 for the root. */
  readonly parent: number;
  readonly link?: Link;
  /** Where the joint sits on the parent. */
  readonly mount: Placing;
  readonly mass: number;
  readonly centre: Vec3;
  /** About the centre of mass. */
  readonly inertia: Symmetric;
  readonly capsules: readonly Capsule[];
}

const pointIn = ({ position, rotation }: Placing, point: Vec3): Vec3 =>
  new Vec3().copy(point).rotate(rotation).add(position);

const within = (outer: Placing, position: Vec3, rotation: Quat): Placing => ({
  position: pointIn(outer, position),
  rotation: new Quat().product(outer.rotation, rotation),
});

const HERE: Placing = { position: new Vec3(), rotation: new Quat() };
const MOVING = LINKS.filter(({ hinges }) => FOLLOWING.includes(hinges[0].index));

/** For each of the humanoid's bodies, its segment and its place there. */
export const MEMBERS: (Placing & { readonly segment: number })[] = [];
BODIES.forEach(({ parent, position, rotation }, body) => {
  const moving = MOVING.findIndex((link) => link.body === body);
  if (parent < 0) return void MEMBERS.push({ ...HERE, segment: 0 });
  if (moving < 0) {
    const fixed = within(MEMBERS[parent], new Vec3(...position), new Quat(...rotation).normalise());
    return void MEMBERS.push({ ...fixed, segment: MEMBERS[parent].segment });
  }
  const { childAnchor, childFrame } = MOVING[moving];
  const turned = new Quat().copy(childFrame).invert();
  MEMBERS.push({ position: new Vec3().subtract(childAnchor).rotate(turned), rotation: turned, segment: moving + 1 });
});

function planOf(link: Link | undefined, segment: number): SegmentPlan {
  const parts = BODY_SPECS.map((spec, body) => ({ ...spec, place: MEMBERS[body], body })).filter(
    ({ place, body }) => place.segment === segment && (body === 0 || BODIES[body].joints.length > 0),
  );
  const mass = parts.reduce((sum, part) => sum + part.mass, 0);
  const centre = parts.reduce(
    (sum, part) => sum.add(pointIn(part.place, part.centreOfMass), part.mass / mass),
    new Vec3(),
  );
  const inertia = new Symmetric();
  for (const { place, ...part } of parts) {
    const own = new Symmetric();
    const principal = Object.assign(new Symmetric(), { xx: part.inertia.x, yy: part.inertia.y, zz: part.inertia.z });
    own.rotated(principal, new Quat().product(place.rotation, part.inertiaRotation));
    inertia.add(own);
    inertia.addPoint(pointIn(place, part.centreOfMass).subtract(centre), part.mass);
  }
  const capsules = parts.flatMap(({ place, capsules }) =>
    capsules.map(({ radius, centre, reach }) => ({
      radius,
      centre: pointIn(place, centre),
      reach: new Vec3().copy(reach).rotate(place.rotation),
    })),
  );
  const mount = link ? within(MEMBERS[link.parent], link.parentAnchor, link.parentFrame) : HERE;
  return { parent: link ? MEMBERS[link.parent].segment : -1, link, mount, mass, centre, inertia, capsules };
}

export const PLANS: readonly SegmentPlan[] = [undefined, ...MOVING].map(planOf);
