import { standingPose } from '../../dist/core/bodies/humanoid/poses.js';
import { observeBody, PROPRIOCEPTION } from '../../dist/core/bodies/humanoid/proprioception.js';
import { JOINTS } from '../../dist/core/bodies/humanoid/skeleton.js';
import { Turf } from '../../dist/core/bodies/humanoid/turf.js';
import { football } from '../../dist/arenas/football/rules/arena.js';
import { layOut } from '../../dist/core/layout.js';
import { Random } from '../../dist/core/math/random.js';
import { playMatch } from '../../dist/server/match/play.js';
import { planMatch } from '../../dist/server/match/spec.js';
import { WELDED_RIG } from '../../dist/arenas/humanoid/rules/welded-rig.js';
import { mujoco, MUJOCO_STEP_SECONDS, mujocoWorld } from '../../test/support/mujoco.js';
import { rates } from '../measure.js';

const MATCH_SECONDS = 20;
const HELD_MATCHES = 100;
const setup = { options: football.options.parse({}), seed: 1 };
const random = new Random(1);

function drawTargets(into) {
  for (let i = 0; i < into.length; i++) {
    const { min, max } = JOINTS[i % JOINTS.length];
    into[i] = random.between(min, max);
  }
}

/** Four bodies far apart, with no ball, observations or replay, under random targets at 30 Hz. */
function bareMujoco() {
  const poses = [0, 1, 2, 3].map((player) => standingPose(3 * player));
  const { model, data, setPoses } = mujocoWorld(poses);
  return () => {
    mujoco.mj_resetData(model, data);
    setPoses(poses);
    for (let step = 0, controls = 0; step * MUJOCO_STEP_SECONDS < MATCH_SECONDS; step++) {
      if (step * MUJOCO_STEP_SECONDS * 30 >= controls) {
        drawTargets(data.ctrl);
        controls++;
      }
      mujoco.mj_step(model, data);
    }
    return MATCH_SECONDS;
  };
}

function oneHumanoid(turf) {
  const [humanoid] = turf.humanoids;
  const targets = new Float32Array(JOINTS.length);
  const observation = new Float32Array(layOut(PROPRIOCEPTION).size);
  const [pose, steps] = [standingPose(), 60];
  return () => {
    humanoid.setPose(pose);
    for (let step = 0; step < steps; step++) {
      drawTargets(targets);
      humanoid.driveTo(targets);
      turf.step();
      observeBody(humanoid, observation, 0);
    }
    return steps;
  };
}

function megabytesPerMatch() {
  const actions = new Float32Array(4 * JOINTS.length);
  const before = process.memoryUsage.rss();
  const games = Array.from({ length: HELD_MATCHES }, () => football.create(setup));
  for (const game of games) for (let step = 0; step < 45; step++) game.step(actions);
  const grown = process.memoryUsage.rss() - before;
  for (const game of games) game.dispose();
  return grown / HELD_MATCHES / 1e6;
}

async function millisecondsFor(work) {
  const [rate] = await rates([() => (work(), 1)], 3);
  return 1000 / rate;
}

export default async function* () {
  const request = { arena: 'football', options: { seconds: MATCH_SECONDS } };
  const spec = await planMatch({ ...request, agents: ['random', 'random'] });
  const [ours, theirs] = await rates([async () => (await playMatch(spec)).result.seconds, bareMujoco()]);
  const peer = { name: "MuJoCo's bare physics", value: theirs };
  yield { name: '2v2 match of random bots, with its replay', value: ours, unit: 'x real time', peer };

  const elevens = await planMatch({
    ...request,
    options: { seconds: MATCH_SECONDS, players: 11 },
    agents: ['random', 'random'],
  });
  const playerSeconds = (match) => async () => 2 * match.options.players * (await playMatch(match)).result.seconds;
  const [large, small] = await rates([playerSeconds(elevens), playerSeconds(spec)]);
  yield {
    name: '11v11 match of random bots, for each player',
    value: large,
    unit: 'player-seconds/s',
    peer: { name: '2v2', value: small },
  };

  const stacks = await planMatch({ ...request, agents: ['champion', 'playbook'] });
  const [stacked] = await rates([async () => (await playMatch(stacks)).result.seconds]);
  yield { name: '2v2 champion v playbook, through their whole stacks', value: stacked, unit: 'x real time' };

  const [solo, welded] = await rates([oneHumanoid(new Turf()), oneHumanoid(new Turf(1, WELDED_RIG))], 3);
  yield { name: 'one humanoid, with observations', value: solo, unit: 'control steps/s' };
  yield {
    name: 'the same, welded',
    value: welded,
    unit: 'control steps/s',
    peer: { name: 'the whole body', value: solo },
  };
  yield { name: 'memory for each match in progress', value: megabytesPerMatch(), unit: 'MB' };

  const game = football.create(setup);
  const [snapshot, pose] = [game.snapshot(), standingPose()];
  const resets = {
    'reset: a new 2v2 game': () => football.create(setup).dispose(),
    'reset: a 2v2 game from a snapshot': () => game.restore(snapshot),
    'reset: one player to a pose': () => game.placePlayer(0, pose),
  };
  for (const [name, reset] of Object.entries(resets)) yield { name, value: await millisecondsFor(reset), unit: 'ms' };
  game.dispose();
}
