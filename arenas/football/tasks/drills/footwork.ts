import type { Layouts } from '../../../../agents/onnx/fit.js';
import { DRILL_AT, DRILL_LAYOUTS } from '../../skills/layout.js';
import { tf, type Tensor } from '../../../../training/engine/index.js';
import { mirrorOf, picked } from '../../../humanoid/tasks/columns.js';
import { decoderFeatures } from '../../../humanoid/tasks/features.js';
import type { FeatureSet } from '../../../../training/tasks/task.js';
import { alongTheWay, blend, columnsOf, dot, groundOf, LOUDNESS, SCALE, squashed } from '../ground.js';
import { steering } from '../steering.js';
import type { Cues } from '../../skills/cues.js';
import { formerLayout, type Layout } from '../../../../core/layout.js';
import type { Features } from '../../../../training/policy/features.js';
import { ROLL } from '../../rules/ball-path.js';
import { ENOUGH_PACE, NUDGE_AHEAD } from '../../skills/rolling.js';

/** In metres. Feet that are level within this are not mirrored back and forth, nor is a body that is getting up. */
const LEVEL = 0.005;
const UPRIGHT_HEIGHT = 0.7;
/** In seconds: a player heads for where the ball will be by then. */
const LEAD = 0.4;
/** In metres: wavelengths, and how far from the ball the waves fade. */
const WAVES = { ahead: [0.4, 0.8, 1.6], across: [0.4, 0.9], fade: 1.8 };
/** The hands come first among the extremities. */
const FEET = [6, 9].map((offset) => DRILL_AT.extremities + offset);

const ACTION_MIRROR = mirrorOf(DRILL_LAYOUTS.action);

/** In the mirrored player's frame: the way to strike the ball, and the player's own velocity. */
export type Bearings = Readonly<Record<'way' | 'velocity', Tensor>>;

/** Over the ground, from a vector in the root's frame. It undoes the least turn that would give the root's tilt. */
function levelled(observations: Tensor, at: number): Tensor {
  const [up, vector] = [DRILL_AT.up, at].map((first) => columnsOf(observations, first, 3));
  const [upright, height] = [up, vector].map((given) => columnsOf(given, 1, 1));
  const lean = tf.div(tf.add(dot(up, vector), height), tf.maximum(tf.add(upright, 1), 1));
  return tf.sub(groundOf(observations, at), tf.mul(groundOf(observations, DRILL_AT.up), lean));
}

/** 1 where the right foot is the higher. */
function isMirrored(observations: Tensor): Tensor {
  const [up, left, right] = [DRILL_AT.up, ...FEET].map((at) => columnsOf(observations, at, 3));
  const isUpright = tf.step(tf.sub(columnsOf(observations, DRILL_AT.height, 1), UPRIGHT_HEIGHT));
  return tf.mul(isUpright, tf.step(tf.sub(dot(up, tf.sub(right, left)), LEVEL)));
}

/** Whether a stride will fit, and a foot meet the ball's middle, turns on centimetres. Waves let a network tell those apart. */
function ripples(fromFoot: Tensor, way: Tensor): Tensor {
  const squared = dot(fromFoot, fromFoot);
  const [across] = tf.split(alongTheWay(way, fromFoot), 2, 1);
  const waveNumbers = (lengths: readonly number[]): number[] => lengths.map((metres) => (2 * Math.PI) / metres);
  const phases = tf.concat(
    [tf.mul(tf.sqrt(squared), waveNumbers(WAVES.ahead)), tf.mul(across, waveNumbers(WAVES.across))],
    1,
  );
  return tf.mul(tf.concat([tf.sin(phases), tf.cos(phases)], 1), tf.exp(tf.div(squared, -(WAVES.fade ** 2))));
}

/** Where to head, and the ball as each foot would meet it. The ball is also shown where `heedsAnyway` is 1. */
export function ofTheDrill(
  seen: Tensor,
  drills: readonly Cues[],
  heedsAnyway?: Tensor,
): Bearings & Record<'chosen' | 'heedsBall', Tensor> & { features: Tensor[] } {
  const [ball, ballVelocity] = [DRILL_AT.ball, DRILL_AT.ballVelocity].map((at) => groundOf(seen, at));
  const [target, targetVelocity] = [DRILL_AT.target, DRILL_AT.targetVelocity].map((at) => columnsOf(seen, at, 2));
  const chosen = columnsOf(seen, DRILL_AT.drill, drills.length);
  const whether = (holds: (drill: Cues) => boolean): Tensor =>
    tf.sum(tf.mul(chosen, drills.map(holds).map(Number)), 1, true);
  const [follows, nudges] = ['target', 'nudge'].map((where) => whether(({ heads }) => heads === where));
  const heedsAnyhow = tf.sub(
    1,
    whether(({ heedsBall }) => !heedsBall),
  );
  const heedsBall = heedsAnyway ? tf.maximum(heedsAnyhow, heedsAnyway) : heedsAnyhow;
  const velocity = levelled(seen, DRILL_AT.velocity);

  const journey = tf.sub(target, ball);
  const shortfall = tf.sub(tf.add(journey, tf.mul(targetVelocity, NUDGE_AHEAD)), tf.mul(ballVelocity, ROLL));
  const strike = tf.sub(tf.mul(squashed(journey, SCALE.way), ENOUGH_PACE), ballVelocity);
  const way = squashed(blend(nudges, strike, shortfall), SCALE.way);
  const { point, drive } = steering(tf.add(ball, tf.mul(ballVelocity, LEAD)), way);

  const goal = blend(follows, point, target);
  const goalVelocity = blend(follows, tf.add(ballVelocity, drive), targetVelocity);
  const heading = [
    squashed(goal, SCALE.near),
    squashed(goalVelocity, SCALE.velocity),
    squashed(tf.add(goal, tf.sub(goalVelocity, velocity)), SCALE.near),
  ];
  const fromFeet = FEET.map((at) => tf.sub(ball, levelled(seen, at)));
  const ofBall = [
    ...[ball, alongTheWay(way, ball)].flatMap((place) => [squashed(place, SCALE.atFeet), squashed(place, SCALE.near)]),
    ...fromFeet.flatMap((place) => [squashed(place, SCALE.atFoot), squashed(alongTheWay(way, place), SCALE.atFoot)]),
    ...[ballVelocity, alongTheWay(way, ballVelocity), alongTheWay(way, velocity)].map((v) =>
      squashed(v, SCALE.velocity),
    ),
    ...[journey, shortfall, alongTheWay(way, shortfall)].map((gap) => squashed(gap, SCALE.far)),
    squashed(targetVelocity, SCALE.velocity),
    way,
    columnsOf(seen, DRILL_AT.ball + 1, 1),
    ...fromFeet.map((place) => ripples(place, way)),
  ];
  const ballLoudness = tf.mul(heedsBall, LOUDNESS / 2);
  const features = [tf.mul(tf.concat(heading, 1), LOUDNESS), tf.mul(tf.concat(ofBall, 1), ballLoudness)];
  return { features, chosen, heedsBall, way, velocity };
}

/**
 * The body as a decoder sees it, and then what `rest` makes of the fields of `read`, with which an observation starts.
 * Everything is mirrored to make the higher foot the left, so that each step and kick is learned once and not twice.
 */
export const mirroredFeatures =
  (read: Layout, traits: Pick<Features, 'encoders' | 'widens'>, rest: (seen: Tensor) => Tensor[]): FeatureSet =>
  (ops, { observation }) => {
    const { body, decisions } = decoderFeatures(ops);
    const observationMirror = mirrorOf(read);
    const withoutTarget = Array<number>(observation.size).fill(1).fill(0, DRILL_AT.target, DRILL_AT.drill);
    function leftFooted(observations: Tensor, size: number): Tensor {
      const straight = columnsOf(observations, 0, size);
      return blend(isMirrored(observations), straight, picked(ops, straight, observationMirror.slice(0, size)));
    }
    // Decisions lean only on the joints' angles, which come first.
    const angles = (observations: Tensor): Tensor => leftFooted(observations, DRILL_AT.jointSpeeds);
    return {
      ...traits,
      of(observations) {
        const seen = leftFooted(observations, read.size);
        return tf.concat([body.of(seen), ...rest(seen)], 1);
      },
      mirror: (actions, observations) => blend(isMirrored(observations), actions, picked(ops, actions, ACTION_MIRROR)),
      blinded: (observations) => tf.mul(observations, withoutTarget),
      body,
      decisions: {
        layout: decisions.layout,
        toActions: (decided, observations) => decisions.toActions(decided, angles(observations)),
        fromActions: (actions, observations) => decisions.fromActions(actions, angles(observations)),
      },
    };
  };

/** For an encoder of each drill. Any `more` features come last, so that a network that was trained without them can go on. */
export function footworkWith(
  { observation }: Layouts,
  drills: readonly Cues[],
  more?: (seen: Tensor, bearings: Bearings) => Tensor,
): FeatureSet {
  const traits = { encoders: drills.map(({ name }) => name), widens: { features: 'footwork', layouts: DRILL_LAYOUTS } };
  return mirroredFeatures(formerLayout(observation), traits, (seen) => {
    const { features, chosen, ...bearings } = ofTheDrill(seen, drills);
    return [...features, chosen, ...(more ? [more(seen, bearings), chosen] : [])];
  });
}
