import { beforeAll, describe, expect, test } from '@jest/globals';
import { readBuild, writeBuild } from '../../dist/agents/onnx/build.js';
import { descriptionIn } from '../../dist/agents/onnx/metadata.js';
import { inspectModel } from '../../dist/agents/onnx/format.js';
import { contentHash } from '../../dist/agents/onnx/fit.js';
import { loadModel } from '../../dist/agents/onnx/model.js';
import { layOut, offsetsOf } from '../../dist/core/layout.js';
import { planMatch, playMatch } from '../../dist/index.js';
import { exportOnnx, BATCH, tf } from '../../dist/training/engine/index.js';
import { parseCurriculum } from '../../dist/training/curriculum/parse.js';
import { readSource } from '../../dist/training/curriculum/source.js';
import { VectorEnvironment } from '../../dist/training/environment/vector-environment.js';
import { readTrainable } from '../../dist/training/runs/trainable.js';
import { basicDrillOf, ORDER_CUES } from '../../dist/arenas/football/skills/cues.js';
import { tactics } from '../../dist/arenas/football/tasks/team/features.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { library } from '../training/support.js';

const folder = scratchFolder();
const task = 'football/team';
const SKETCH = { physics: 'sketch' };
const ppo = { name: 'ppo', horizon: 8, minibatch: 16, critic: [8] };
const tiny = { task, policy: { features: 'tactics', hidden: [8] }, environments: 2, algorithm: ppo, steps: 32 };

const play = async (agents, options) =>
  (await playMatch(await planMatch({ arena: 'football', agents, options: { seconds: 1, ...options } }))).result;

describe('a stack that is trained from the priors up', () => {
  const out = folder.path('run');
  const priors = {
    name: 'priors',
    task: 'football/follow',
    from: 'drills',
    options: { physics: 'stand-in' },
    environments: 4,
    algorithm: { name: 'priors', horizon: 16, minibatch: 32, hidden: [8], learningRate: 0.01 },
    reportEvery: 1,
    steps: 640,
  };
  const team = {
    ...tiny,
    name: 'team',
    from: 'scratch',
    options: { drills: 'stage:priors', seconds: 1 },
    rewards: { goal: 1, offPrior: -0.01 },
    opponents: 'playbook',
  };
  const reports = [];

  beforeAll(() =>
    library.train({ name: 'own', stages: [priors, team] }, { out, workers: 1, onReport: (r) => reports.push(r) }),
  );

  test('a prior comes nearer to its encoder, and the team pays for leaving it', () => {
    const losses = reports.filter(({ stage }) => stage === 'priors').map(({ metrics }) => metrics['learning/loss']);
    expect(losses.at(-1)).toBeLessThan(0.8 * losses[0]);
    expect(reports.at(-1).metrics['episode/reward/offPrior']).toBeLessThan(0);
  });

  test("the priors' stage passes on the noise that the encoders explored with", async () => {
    const [before, after] = [
      await readTrainable(fromRoot('builds/drill/drills')),
      await readTrainable(`${out}/stages/priors`),
    ];
    expect([...after['latent/logDeviation']]).toEqual([...before['latent/logDeviation']]);
  });

  test('its build holds the drills that it was trained on, and plays a real match', async () => {
    const [drills, build] = [readBuild(`${out}/stages/priors`), readBuild(`${out}/agent`)];
    expect(build.level).toBe('drill');
    expect(Buffer.from(build.models.drills).equals(drills.models.policy)).toBe(true);
    const { teams } = await play([`${out}/agent`, 'idle']);
    expect(teams[0].status).toBe('ok');
  });

  test('with another layer in place of those drills it is refused by name', async () => {
    const build = readBuild(`${out}/agent`);
    const other = readBuild(fromRoot('builds/humanoid/motor')).models.policy;
    writeBuild(folder.path('mixed'), { ...build, models: { ...build.models, drills: other } });
    await expect(play([folder.path('mixed'), 'idle'])).rejects.toThrow(
      /trained on the layer "drills" \w{16}, but holds/,
    );
  });

  test('it is refused where there is no level "drill"', async () => {
    await expect(play([`${out}/agent`, 'idle'], { control: 'torque' })).rejects.toThrow(/plays at the level "drill"/);
  });
});

describe('a team with encoders of its own', () => {
  const drillsOf = (path) => readBuild(path).below.drills;
  const stock = fromRoot('builds/drill/skills');

  test('passes them on from stage to stage, unless a stage names others', async () => {
    const stages = [{ from: 'champion' }, {}, { options: { ...SKETCH, drills: stock } }];
    const defaults = { ...tiny, policy: undefined, options: SKETCH };
    const out = folder.path('heirs');
    await library.train(
      { defaults, stages: stages.map((stage, at) => ({ name: `s${at}`, ...stage })) },
      { out, workers: 1 },
    );
    const own = drillsOf(fromRoot('builds/football/champion'));
    expect([0, 1, 2].map((at) => drillsOf(`${out}/stages/s${at}`) === own)).toEqual([true, true, false]);
  });

  test('is resumed on those that its stage has trained on', async () => {
    const stages = [{ ...tiny, name: 'heir', from: 'champion', policy: undefined, options: SKETCH }];
    const options = { out: folder.path('resumed'), workers: 1 };
    const stop = new AbortController();
    await library.train({ stages }, { ...options, signal: stop.signal, onStage: () => stop.abort() });
    const [latest, { policy }] = [readBuild(`${options.out}/agent`), readBuild(stock).models];
    const below = { drills: contentHash(policy) };
    writeBuild(`${options.out}/agent`, { ...latest, below, models: { ...latest.models, drills: policy } });
    const { status, agent } = await library.train({ stages }, options);
    expect([status, drillsOf(agent)]).toEqual(['finished', below.drills]);
  });

  const encoders = folder.path('encoders');
  const metricsOf = async (agent, against, options) =>
    (await library.evaluate({ task, agent, against, options: { seconds: 3, ...options }, episodes: 1 })).metrics;

  beforeAll(() => {
    const policy = readBuild(fromRoot('builds/football/champion')).models.drills;
    const fit = descriptionIn(inspectModel(policy).metadata);
    writeBuild(encoders, { name: 'encoders', ...fit, training: { steps: 0 }, models: { policy } });
  });

  test('keeps them when it is measured, and as an opponent', async () => {
    const own = await metricsOf('champion', 'champion', { drills: encoders });
    expect(await metricsOf('champion', 'champion')).toEqual(own);
    expect(await metricsOf('champion', 'champion', { drills: stock })).not.toEqual(own);
  });

  test('does not lend them to the other side', async () => {
    expect(await metricsOf('playbook', 'champion')).toEqual(await metricsOf('playbook', 'champion', { drills: stock }));
    expect(await metricsOf('champion', 'playbook')).not.toEqual(
      await metricsOf('champion', 'playbook', { drills: encoders }),
    );
  });

  test('may be a bot that names them', async () => {
    const code = `export const level = 'drill';
      export default () => ({ act: (players) => players.map(() => ({ drill: 'shoot' })) });`;
    const named = folder.write('named.js', `${code} export const drills = './encoders';`);
    const plain = folder.write('plain.js', code);
    expect(await metricsOf(named, named)).toEqual(await metricsOf(plain, plain, { drills: encoders }));
  });
});

test.each([
  [{ options: SKETCH, rewards: { offPrior: -1 } }, /offPrior needs the physics "rapier"/],
  [{ options: SKETCH, policy: { hidden: [8] } }, /policy: The sketch has no bodies/],
  [{ options: { drills: 'stage:later' } }, /earlier stage.*later/],
  [{ options: { drills: fromRoot('builds/humanoid/motor') } }, /layer "drills".* is for humanoid-v1/],
])('a stage with %j is refused', async (change, message) => {
  const curriculum = { name: 'bad', stages: [{ name: 'team', ...tiny, ...change }] };
  await expect(library.train(curriculum, { out: folder.path('bad') })).rejects.toThrow(message);
});

test('a survey whose loss is not finite has diverged', async () => {
  const algorithm = { name: 'survey', updates: 4, learningRate: 1e30 };
  const stages = [{ ...tiny, name: 'survey', options: { seconds: 2 }, algorithm, steps: 1 }];
  const { status, stages: begun } = await library.train({ stages }, { out: folder.path('diverged'), workers: 1 });
  expect([status, begun]).toEqual(['diverged', []]);
});

test("the features give back a teacher's orders, whichever side the ball is on", async () => {
  const request = { task, options: SKETCH, starts: { looseBall: 1 }, teacher: 'playbook', environments: 16 };
  const games = await VectorEnvironment.open(request);
  const { observation, action } = games.seat;
  const shapes = { observations: [BATCH, observation.size], orders: [BATCH, action.size] };
  const model = await loadModel(
    exportOnnx(shapes, ({ observations, orders }) => {
      const { mirror, decisions } = tactics(tf, games.seat);
      const decided = decisions.fromActions(mirror(orders, observations), observations);
      return { back: mirror(decisions.toActions(decided, observations), observations) };
    }),
  );
  const orders = await games.advise();
  const { back } = await model.run({ observations: games.observations, orders });
  const { ballPosition } = offsetsOf(layOut(observation.fields).fields);
  const sides = Array.from(
    { length: games.rows },
    (_, row) => games.observations[row * observation.size + ballPosition] > 0,
  );
  expect(new Set(sides).size).toBe(2);
  const isShot = (at) => orders[at - (at % action.size)] === 3;
  const expected = (at) => (at % action.size === 0 ? basicDrillOf(ORDER_CUES[orders[at]]) : orders[at]);
  back.forEach((value, index) => {
    const at = Math.floor(index / 3) * action.size + (index % 3);
    if (!isShot(at)) expect(value).toBeCloseTo(expected(at), 3);
  });
  await games.close();
});

test('football runs every stage from motion files to a team, each on the layer before it', () => {
  const stagesOf = (name) => parseCurriculum(readSource(name)).stages;
  const [motor, drills, team] = ['motor', 'drills', 'team'].map((part) => stagesOf(`football-${part}`));
  const whole = stagesOf('football');
  expect(whole.map(({ name }) => name)).toEqual([...motor, ...drills, ...team].map(({ name }) => name));
  expect(new Set(whole.map(({ name }) => name)).size).toBe(whole.length);
  expect(whole[motor.length].from).toBe(motor.at(-1).name);
  const at = whole.findIndex((stage) => stage.task === 'football/scrimmage');
  expect(whole[at].from).toBe(drills.at(-1).name);
  const layersOf = (stages) => [
    ...new Set(stages.filter((stage) => stage.task === task).map(({ options }) => options.drills)),
  ];
  expect(layersOf(whole.slice(0, at))).toEqual([`stage:${drills.at(-1).name}`]);
  expect(layersOf(whole.slice(at))).toEqual([`stage:${whole.findLast((stage) => stage.task !== task).name}`]);
});
