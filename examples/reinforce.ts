// A hockey bot that learns to score by REINFORCE (Williams, 1992): play, then make each move likelier in proportion to
// how much better than expected things went after it. reinforce.py is the same bot in PyTorch.
//   touchline run reinforce.ts [UPDATES] [SEED]
//   touchline tournament hockey reinforce-ts.onnx idle random
import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { evaluate, Random, VectorEnvironment } from 'touchline';
import { BATCH, constants, createLearner, exportOnnx, loadEngine, mlp, shapesOf, tf } from 'touchline/engine';
import type { Tensor } from 'touchline/engine';

const [updates = 400, seed = 0] = process.argv.slice(2).map(Number);
if (![updates, seed].every(Number.isInteger)) throw new Error('Usage: touchline run reinforce.ts [UPDATES] [SEED]');
const FILE = 'reinforce-ts.onnx';
const HORIZON = 100; // Steps of play for each update.
const DISCOUNT = 0.97;
const LEARNING_RATE = 0.005;
const ENTROPY_WEIGHT = 0.01;

// Goals alone are too rare to learn from. So most episodes start near one, and moving the puck up the rink pays too.
const games = await VectorEnvironment.open({
  task: 'hockey/score',
  environments: 16,
  options: { seconds: 20 },
  starts: { shot: 2, anywhere: 1, faceOff: 1 },
  rewards: { goal: 5, puckAdvance: 0.1, approach: 0.02 },
  seed,
});
const { rows, seat } = games; // Each kart that learns is a row of every buffer.
const { size, fields } = seat.observation;
const offsets = Object.fromEntries(fields.map(({ name, offset }) => [name, offset]));

// The policy picks one of six whole actions: forwards or backwards, and steering either way or not at all.
const MOVES = [1, 0].flatMap((ahead) => [-1, 0, 1].map((steer) => [ahead, steer, 1 - ahead, 0, 0, 0, 0]));

/** The direction and length of a few vectors, as the kart sees them, are easier to learn from than coordinates. */
function features(observations: Tensor): Tensor {
  const vector = (name: string) => tf.slice(observations, [0, offsets[name]], [-1, 2]);
  const shot = tf.sub(vector('goal'), vector('puck'));
  const parts = [shot, vector('puck'), vector('velocity'), vector('puckVelocity')].flatMap((pair) => {
    const length = tf.sqrt(tf.add(tf.sum(tf.square(pair), 1, true), 1));
    return [tf.mul(tf.div(pair, length), 2), tf.sub(tf.log(length), 2)];
  });
  return tf.concat(parts, 1); // Each is about -2 to 2.
}

const INPUTS = 12; // Three features for each of four vectors.
const policy = mlp('policy', [INPUTS, 64, 64, MOVES.length], { activation: 'relu', outputGain: 0.01 });
const baseline = mlp('baseline', [INPUTS, 64, 1], { activation: 'relu', outputGain: 0.1 }); // The return to expect.
const parameters = { ...policy.parameters, ...baseline.parameters };

const engine = await loadEngine();
const actor = await engine.compile({ ...shapesOf(parameters), observations: [rows, size] }, (given) => {
  const inputs = features(given.observations);
  return { inputs, chances: tf.softmax(policy.apply(given, inputs)), values: baseline.apply(given, inputs) };
});

const samples = HORIZON * rows;
const learner = await createLearner(engine, {
  parameters,
  seed,
  batch: { inputs: [samples, INPUTS], moves: [samples], returns: [samples, 1], advantages: [samples, 1] },
  loss(weights, { inputs, moves, returns, advantages }) {
    const logChances = tf.logSoftmax(policy.apply(weights, inputs));
    const logChanceOfMove = tf.sum(tf.mul(logChances, tf.oneHot(tf.cast(moves, 'int32'), MOVES.length)), 1, true);
    const gain = tf.mean(tf.mul(logChanceOfMove, advantages)); // Its gradient is the policy gradient.
    const entropy = tf.neg(tf.mean(tf.sum(tf.mul(tf.exp(logChances), logChances), 1))); // It keeps the bot exploring.
    const baselineError = tf.mean(tf.squaredDifference(baseline.apply(weights, inputs), returns));
    return { loss: tf.sub(baselineError, tf.add(gain, tf.mul(entropy, ENTROPY_WEIGHT))) };
  },
});

/** Saves a policy that always plays its likeliest move, and tries it in whole matches that it has never seen. */
async function saveAndMeasure(update: number): Promise<void> {
  const file = exportOnnx({ observations: [BATCH, size] }, ({ observations }) => {
    const best = tf.argMax(policy.apply(constants(parameters, learner.weights), features(observations)), 1);
    return { actions: tf.matMul(tf.cast(tf.oneHot(best, MOVES.length), 'float32'), MOVES) };
  });
  writeFileSync(FILE, file);
  const { metrics } = await evaluate({ task: 'hockey', agent: FILE, against: 'idle', episodes: 10, seed: seed + 1 });
  console.log(`After ${update} updates: ${metrics.scored.toFixed(2)} goals a game against idle`);
}

const random = new Random(seed);
const inputs = new Float32Array(samples * INPUTS);
const column = () => new Float32Array(samples);
const [moves, rewards, values, returns, terminated, truncated] = Array.from({ length: 6 }, column);
const actions = new Float32Array(rows * seat.action.size);

if (existsSync(FILE)) {
  let number = 1;
  while (existsSync(`reinforce-ts-${number}.onnx`)) number++;
  renameSync(FILE, `reinforce-ts-${number}.onnx`);
  console.error(`The policy of the last run is kept as reinforce-ts-${number}.onnx`);
}

await saveAndMeasure(0);
for (let update = 1; update <= updates; update++) {
  const { weights } = learner;
  for (let first = 0; first < samples; first += rows) {
    const seen = await actor.run({ ...weights, observations: games.observations });
    for (let row = 0; row < rows; row++) {
      let move = 0;
      for (let left = random.next(); move < MOVES.length - 1; move++) {
        if ((left -= seen.chances[row * MOVES.length + move]) < 0) break;
      }
      moves[first + row] = move;
      actions.set(MOVES[move], row * seat.action.size);
    }
    await games.step(actions);
    inputs.set(seen.inputs, first * INPUTS);
    values.set(seen.values, first);
    rewards.set(games.rewards, first);
    terminated.set(games.terminated, first);
    truncated.set(games.truncated, first);
  }

  // A return is the discounted sum of the rewards that followed. Where play was cut short, the baseline stands in.
  for (let at = samples - 1; at >= 0; at--) {
    if (terminated[at]) returns[at] = rewards[at];
    else if (truncated[at] || at + rows >= samples) returns[at] = values[at];
    else returns[at] = rewards[at] + DISCOUNT * returns[at + rows];
  }
  const advantages = returns.map((value, at) => value - values[at]);
  await learner.step({ inputs, moves, returns, advantages }, LEARNING_RATE * (1 - (update - 1) / updates));
  if (update % 100 === 0 || update === updates) await saveAndMeasure(update);
}
await games.close();
