// Writes a take (see walker.js) as BVH, or as ASF and AMC.
import { Euler, Quaternion } from 'three';

const DEGREES = 180 / Math.PI;
const numbers = (values) => values.map((value) => value.toFixed(6)).join(' ');
const childrenOf = ({ joints }, parent) => joints.flatMap((joint, index) => (joint.parent === parent ? [index] : []));

function localTo(parent, { position, rotation }) {
  if (!parent) return { position, rotation };
  const inverse = parent.rotation.clone().invert();
  return {
    position: position.clone().sub(parent.position).applyQuaternion(inverse),
    rotation: inverse.multiply(rotation),
  };
}

/** Angles about moving axes, in the given order. */
function eulerAngles(rotation, order, unit) {
  const euler = new Euler().setFromQuaternion(rotation, order);
  return [...order.toLowerCase()].map((axis) => euler[axis] * unit);
}

/** `positions` puts position channels on the `root`, on `all` joints, or on all as `movements` from their offsets. */
export function writeBvh(
  take,
  { orderOf = () => 'ZXY', positions = 'root', rotationFirst = false, unit = DEGREES } = {},
) {
  const local = (frame, joint) => localTo(frame[take.joints[joint].parent], frame[joint]);
  const lines = ['HIERARCHY'];
  const columns = [];
  const describe = (joint, indent) => {
    const { name, parent } = take.joints[joint];
    const children = childrenOf(take, joint);
    const offset = local(take.frames[0], joint).position;
    const heading = parent < 0 ? `ROOT ${name}` : children.length > 0 ? `JOINT ${name}` : 'End Site';
    lines.push(indent + heading, `${indent}{`, `${indent}  OFFSET ${numbers(offset.toArray())}`);
    if (children.length > 0) {
      const order = orderOf(joint);
      const turns = {
        names: [...order].map((axis) => `${axis}rotation`),
        of: ({ rotation }) => eulerAngles(rotation, order, unit),
      };
      const shifts = {
        names: ['Xposition', 'Yposition', 'Zposition'],
        of: ({ position }) => (positions === 'movements' ? position.clone().sub(offset) : position).toArray(),
      };
      const groups = parent >= 0 && positions === 'root' ? [turns] : rotationFirst ? [turns, shifts] : [shifts, turns];
      lines.push(`${indent}  CHANNELS ${3 * groups.length} ${groups.flatMap(({ names }) => names).join(' ')}`);
      columns.push((frame) => groups.flatMap(({ of }) => of(local(frame, joint))));
    }
    for (const child of children) describe(child, `${indent}  `);
    lines.push(`${indent}}`);
  };
  describe(childrenOf(take, -1)[0], '');
  const rows = take.frames.map((frame) => numbers(columns.flatMap((column) => column(frame))));
  return [...lines, 'MOTION', `Frames: ${rows.length}`, `Frame Time: ${(1 / take.fps).toFixed(7)}`, ...rows, ''].join(
    '\n',
  );
}

/** Each joint but the root becomes the bone that ends at it, named `to` and the joint, with axes of its own. */
export function writeAcclaim(take, { radians = false, order = 'XYZ' } = {}) {
  const unit = radians ? 1 : DEGREES;
  const reversed = [...order].reverse().join('');
  const aboutFixedAxes = (rotation) => eulerAngles(rotation, reversed, unit).reverse();
  const freedoms = [...order.toLowerCase()].map((axis) => `r${axis}`).join(' ');
  const nameOf = (joint) => (joint === 0 ? 'root' : `to${take.joints[joint].name}`);
  const bones = take.joints.slice(1).map(({ parent }, index) => {
    const axis = [0.3 * index, 0.5, -0.2 * index];
    const offset = localTo(take.frames[0][parent], take.frames[0][index + 1]).position;
    const axes = new Quaternion().setFromEuler(new Euler(...axis, reversed));
    return { name: nameOf(index + 1), parent, axis, axes, offset };
  });

  const asf = [
    ...['# A made-up performer', ':version 1.10', ':units', '  length 1', `  angle ${radians ? 'rad' : 'deg'}`],
    ...[':root', `  order TX TY TZ ${freedoms.toUpperCase()}`, '  axis XYZ', '  position 0 0 0', '  orientation 0 0 0'],
    ':bonedata',
    ...bones.flatMap(({ name, axis, offset }) => [
      ...['  begin', `    name ${name}`, `    direction ${numbers(offset.clone().normalize().toArray())}`],
      ...[`    length ${offset.length()}`, `    axis ${numbers(axis.map((angle) => angle * unit))} ${order}`],
      ...[`    dof ${freedoms}`, '    limits (-inf inf)', '           (-inf inf)', '           (-inf inf)', '  end'],
    ]),
    ...[':hierarchy', '  begin', ...bones.map(({ name, parent }) => `    ${nameOf(parent)} ${name}`), '  end', ''],
  ];
  const frames = take.frames.flatMap((frame, index) => [
    index + 1,
    `root ${numbers([...frame[0].position.toArray(), ...aboutFixedAxes(frame[0].rotation)])}`,
    ...bones.map(({ name, parent, axes }) => {
      const { rotation } = localTo(frame[Math.max(0, take.joints[parent].parent)], frame[parent]);
      return `${name} ${numbers(aboutFixedAxes(axes.clone().invert().multiply(rotation).multiply(axes)))}`;
    }),
  ]);
  return {
    asf: asf.join('\n'),
    amc: [':FULLY-SPECIFIED', radians ? ':RADIANS' : ':DEGREES', ...frames, ''].join('\n'),
  };
}
