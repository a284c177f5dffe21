// A whole game in one file: two runners race for a coin, which moves on whenever one of them takes it.
//   touchline arena check coin-chase.js
//   touchline match coin-chase.js random idle
import { deriveSeed, hashNumbers, Random, startScenario, withScenarios, z } from 'touchline';

const STEP_SECONDS = 0.1;
const HALF_SIZE = 4;
const SPEED = 5;
const REACH = 1;
const COLOURS = ['#e5383b', '#2f7bf5'];

const stepsIn = (seconds) => Math.ceil(seconds / STEP_SECONDS);
const withinField = (value) => Math.max(-HALF_SIZE, Math.min(HALF_SIZE, value));

// This is optional. It lets a scenario's file place the runners and the coin, and end the match.
const staging = {
  ground: 'the field',
  clearance: (x, z) => HALF_SIZE - Math.max(Math.abs(x), Math.abs(z)),
  player: { radius: 0.5, topSpeed: 0 },
  ball: { name: 'coin', radius: 0.3, topSpeed: 0 },
  place({ state }, runners, coin) {
    state.runners = runners.map(({ x, z }) => [x, z]);
    state.coin = [coin.x, coin.z];
  },
  endings: { coin: ({ score }) => score[0] > 0, beaten: ({ score }) => score[1] > 0 },
};

class CoinChase {
  events = [];

  constructor({ options, seed }) {
    this.seed = seed;
    this.lastStep = stepsIn(options.seconds);
    // Everything that changes is in here, which makes the hash and the snapshot one line each.
    this.state = {
      step: 0,
      score: [0, 0],
      runners: [
        [-2, 0],
        [2, 0],
      ],
    };
    this.dropCoin();
    this.scenario = startScenario(staging, this, { options, seed });
  }

  get score() {
    return this.state.score;
  }

  get finished() {
    return this.state.step >= this.lastStep || !!this.scenario?.isOver();
  }

  dropCoin() {
    const random = new Random(deriveSeed(this.seed, this.state.step));
    this.state.coin = [random.between(-HALF_SIZE, HALF_SIZE), random.between(-HALF_SIZE, HALF_SIZE)];
  }

  step(actions) {
    const { runners, coin, score } = this.state;
    this.state.step++;
    this.events = [];
    runners.forEach((runner, player) => {
      for (const axis of [0, 1])
        runner[axis] = withinField(runner[axis] + SPEED * STEP_SECONDS * actions[2 * player + axis]);
      const [x, z] = [coin[0] - runner[0], coin[1] - runner[1]];
      if (x * x + z * z > REACH * REACH) return;
      score[player]++;
      this.events.push({ type: 'goal', team: player, player });
    });
    if (this.events.length > 0) this.dropCoin();
  }

  observe(player, into, offset) {
    const { runners, coin } = this.state;
    const [x, z] = runners[player];
    const rival = runners[1 - player];
    into.set([coin[0] - x, coin[1] - z, rival[0] - x, rival[1] - z], offset);
  }

  poses(into) {
    into.set([...this.state.runners, this.state.coin].flatMap(([x, z]) => [x, 0.5, z, 0, 0, 0, 1]));
  }

  stats(team) {
    return { coins: this.score[team], ...this.scenario?.stats(team) };
  }

  hash() {
    return hashNumbers(Float64Array.from(Object.values(this.state).flat(2)));
  }

  snapshot() {
    return new TextEncoder().encode(JSON.stringify(this.state));
  }

  restore(snapshot) {
    this.state = JSON.parse(new TextDecoder().decode(snapshot));
  }

  dispose() {}
}

const pair = { shape: [2], labels: ['x', 'z'] };
const ball = (radius, colour) => [{ type: 'sphere', radius, colour }];

const arena = {
  id: 'coin-chase-v1',
  about: 'Two runners race for a coin',
  options: z.object({ seconds: z.number().min(1).max(3600).default(30).describe('Length of the match') }),
  rules: ({ seconds }) => ({
    teams: [1, 1],
    stepSeconds: STEP_SECONDS,
    maxSteps: stepsIn(seconds),
    observation: [
      { name: 'coin', about: 'The coin, from the runner', unit: 'm', ...pair },
      { name: 'rival', about: 'The other runner, from this one', unit: 'm', ...pair },
    ],
    action: [{ name: 'run', about: 'Velocity, as a share of top speed', min: -1, max: 1, ...pair }],
  }),
  scene: () => ({
    sky: '#9cc7ee',
    fixtures: [
      { type: 'box', size: [2 * HALF_SIZE + 1, 1, 2 * HALF_SIZE + 1], position: [0, -0.5, 0], colour: '#3f9b45' },
    ],
    bodies: [
      ...COLOURS.map((colour, player) => ({ name: `runner ${player}`, player, shapes: ball(0.5, colour) })),
      { name: 'coin', shapes: ball(0.3, '#ffd60a') },
    ],
    teamColours: COLOURS,
    camera: { area: [2 * HALF_SIZE, 2 * HALF_SIZE], focus: 2, distance: 12 },
  }),
  create: (setup) => new CoinChase(setup),
};

export default withScenarios(arena, staging);
