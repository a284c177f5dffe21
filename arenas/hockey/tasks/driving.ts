import { layOut, type ActionField, type ActionLayout, type Placed } from '../../../core/layout.js';
import type { Tensor, tf } from '../../../training/engine/index.js';
import type { Features } from '../../../training/policy/features.js';
import { columnsOf, fieldsByName } from '../../../training/tasks/columns.js';

const DECISIONS = layOut<ActionField>([
  { name: 'pedal', about: 'Brake, coast, throttle, or throttle with nitro', min: 0, max: 3, discrete: true },
  { name: 'steer', about: 'The signed square root of the lock, so that small turns are fine', min: -1, max: 1 },
]);

/** A wheel that is turned at all keeps a skid going, and this little bends the kart's path by next to nothing. */
const LEAST_LOCK = 0.005;
const FULL_LOCK = 0.99;
/** In seconds. A skid this long has surely earned its boost. */
const LONG_SKID = 1.01;
/** In metres. Nearer to the puck, aim matters more than speed. */
const AIMING_RANGE = 15;

/**
 * Two decisions in place of five controls. A skid must be held for ten steps before it earns anything, which random
 * exploration all but never does. So the kart always skids, and lets go for a step whenever that renews its boost.
 * While it earns the next one far from the puck, it goes straight on rather than end the skid, unless the network asks
 * for full lock. `steer` is for the rink as the features mirror it.
 */
export function driving(ops: typeof tf, seen: Record<string, Placed>, action: ActionLayout): Features['decisions'] {
  const { add, sub, mul, step } = ops;
  const controls = fieldsByName(action);
  /** -1 below zero, and otherwise 1. */
  const signOf = (values: Tensor): Tensor => sub(1, mul(step(ops.neg(values)), 2));
  const read = (rows: Tensor, { offset }: Placed): Tensor => columnsOf(ops, rows, offset);

  return {
    layout: DECISIONS,
    toActions(decisions, observations) {
      const [pedal, root] = ops.split(decisions, 2, 1);
      const side = signOf(read(observations, seen.puckPosition));
      const [skid, boost] = [seen.skid, seen.boost].map((field) => read(observations, field));
      const asked = mul(mul(root, ops.abs(root)), side);
      const isLong = step(sub(ops.abs(skid), LONG_SKID));
      const farness = ops.sum(ops.square(columnsOf(ops, observations, seen.puck.offset, 2)), 1, true);
      const margins = [
        ops.neg(mul(asked, skid)),
        sub(FULL_LOCK, ops.abs(asked)),
        sub(LONG_SKID, ops.maximum(ops.abs(skid), boost)),
        sub(farness, AIMING_RANGE ** 2),
      ];
      const holdsSkid = step(margins.reduce((least, margin) => ops.minimum(least, margin)));
      const lock = mul(asked, sub(1, holdsSkid));
      const wheelSide = mul(signOf(mul(read(observations, seen.wheel), side)), side);
      const given: Record<string, Tensor> = {
        acceleration: step(sub(pedal, 1.5)),
        steer: add(lock, mul(wheelSide, LEAST_LOCK)),
        brake: step(sub(0.5, pedal)),
        nitro: step(sub(pedal, 2.5)),
        drift: sub(1, mul(isLong, sub(1, step(boost)))),
      };
      const unused = mul(pedal, 0);
      return ops.concat(
        action.fields.map(({ name }) => given[name] ?? unused),
        1,
      );
    },
    fromActions(actions, observations) {
      const isOn = (name: string): Tensor => step(sub(read(actions, controls[name]), 0.5));
      const throttle = isOn('acceleration');
      const pedal = add(mul(throttle, add(isOn('nitro'), 2)), mul(sub(1, throttle), sub(1, isOn('brake'))));
      const lock = mul(read(actions, controls.steer), signOf(read(observations, seen.puckPosition)));
      return ops.concat([pedal, mul(signOf(lock), ops.sqrt(ops.abs(lock)))], 1);
    },
  };
}
