import { describe, expect, jest, test } from '@jest/globals';
import { decodeReplay } from '../../dist/server/match/replay.js';
import { fromRoot, scratchFolder } from '../support/cli.js';
import { play, pythonTest } from '../support/matches.js';

const scratch = scratchFolder();
let written = 0;

/** On a busy machine a spinning bot would pass the wall clock's limit first. With that clock stopped, only CPU time counts. */
async function firstTeamOnSmallBank(agent) {
  const clock = jest.spyOn(performance, 'now').mockReturnValue(performance.now());
  const { result } = await play([agent, 'idle'], { timeControl: { bank: 0.2 } }).finally(() => clock.mockRestore());
  return result.teams[0];
}

describe('Python', () => {
  const bot = (line) =>
    scratch.write(`bot${written++}.py`, `def create_agent(seat):\n  def act(seen):\n    ${line}\n  return act\n`);

  for (const [name, line, status, message] of [
    ['raises', 'return 1 / 0', 'crashed', /ZeroDivisionError[^]*bot\d+\.py:3/],
    ['exits', 'import sys; sys.exit(0)', 'crashed', /SystemExit[^]*bot\d+\.py:3/],
    ['dies', 'import os; os._exit(0 + 7)', 'crashed', /code 7/],
    ['dies quietly', 'import os; os._exit(0)', 'crashed', /code 0/],
    ['does not parse', 'return (', 'crashed', /bot\d+\.py", line 3/],
    ['spins', 'while True: pass', 'timeout', /bank of 0.2 s\)\.$/],
    ['returns NaN', 'return [{"steer": float("nan")}] * 2', 'invalid', /"steer" is NaN/],
    ['misspells a field', 'return [{"stear": 1}] * 2', 'invalid', /Did you mean "steer"/],
    ['returns None', 'pass', 'invalid', /list of 2 actions/],
  ]) {
    pythonTest(`a bot that ${name} forfeits`, async () => {
      const team = await firstTeamOnSmallBank(bot(line));
      expect(team).toMatchObject({ status, message: expect.stringMatching(message) });
    });
  }

  pythonTest('the templates in all three languages play the same match', async () => {
    const agents = ['js', 'ts', 'py'].map((extension) => fromRoot(`templates/hockey/agent.${extension}`));
    const results = await Promise.all(
      agents.map(async (agent) => (await play([agent, 'random'], { seconds: 6 })).result),
    );
    expect(results[0].teams[0].stats.touches).toBeGreaterThan(0);
    expect(new Set(results.map(({ hash }) => hash)).size).toBe(1);
  });

  pythonTest('each match starts a bot afresh', async () => {
    const source =
      'import random\nsteps = []\ndef create_agent(seat):\n  return lambda seen: steps.append(1) or [[len(steps) / 30, random.random(), 0, 0, 0, 0, 0]] * 2\n';
    const file = scratch.write('stateful.py', source);
    const first = (await play([file, 'idle'])).result;
    expect(first.teams[0].status).toBe('ok');
    expect((await play([file, 'idle'])).result).toEqual(first);
  });

  for (const [kind, atImport, pedal] of [
    ['an open file', 'file = open(os.path.dirname(__file__) + "/pedal.txt")', 'float(file.read())'],
    ['shared memory', 'memory = mmap.mmap(-1, 1)', '1 - memory[0]; memory[0] = 1'],
    ['a child process', 'child = os.spawnlp(os.P_NOWAIT, "true", "true")', '1 - os.waitpid(child, 0)[1]'],
  ]) {
    pythonTest(`each match finds ${kind} as the import left it`, async () => {
      scratch.write('pedal.txt', '1');
      const create = `def create_agent(seat):\n  pedal = ${pedal}\n  return lambda seen: [[pedal, 0, 0, 0, 0, 0, 0]] * 2\n`;
      const file = scratch.write(`${kind.replaceAll(' ', '_')}.py`, `import mmap, os\n${atImport}\n${create}`);
      const first = (await play([file, 'idle'])).result;
      expect(first.teams[0].status).toBe('ok');
      expect((await play([file, 'idle'])).result).toEqual(first);
    });
  }
});

describe('a SuperTuxKart Team', () => {
  scratch.write('state_agent/__init__.py', 'from .player import Team\n');
  scratch.write(
    'state_agent/tensor.py',
    'class Tensor:\n  shape = (1,)\n  def item(self): return 1.0\n  def tolist(self): return [1.0]\n',
  );
  scratch.write(
    'state_agent/player.py',
    `import json
from .tensor import Tensor
class Team:
    agent_type = 'state'
    def new_match(self, team, num_players):
        return ['sara_the_racer', 'puffy']
    def act(self, player_state, opponent_state, soccer_state):
        print(json.dumps([player_state, opponent_state, soccer_state]))
        return [dict(acceleration=Tensor(), steer=0.5), {}]
`,
  );

  for (const [karts, actions, loadouts] of [
    ["['puffy']", "[{'acceleration': 1}]", ['heavy', 'heavy']],
    ["'kiki'", 'None', ['light', 'light']],
    ['None', '[{}, {}, {}]', ['medium', 'medium']],
  ]) {
    pythonTest(`may name the karts ${karts} and answer ${actions}, as in the course`, async () => {
      const source = `class Team:\n  def new_match(self, *_): return ${karts}\n  def act(self, *_): return ${actions}\n`;
      const { result, replay } = await play([scratch.write(`team${written++}.py`, source), 'idle']);
      expect([result.teams[0].status, decodeReplay(replay).loadouts.slice(0, 2)]).toEqual(['ok', loadouts]);
    });
  }

  for (const [side, path] of ['state_agent', 'state_agent/player.py'].entries()) {
    pythonTest(`sees the world's frame from side ${side}, given as ${path}`, async () => {
      const states = [];
      const watch =
        (_arena, setup, { karts, puck }) =>
        () =>
          states.push({ setup, puck: { ...puck }, karts: karts.map(({ body }) => ({ ...body })) });
      const { result } = await play(['chaser'].toSpliced(side, 0, scratch.path(path)), { watch });
      const [players, opponents, soccer] = JSON.parse(result.teams[side].log.trim().split('\n').at(-1));
      const { setup, puck, karts } = states.at(-2);
      const near = (numbers) => numbers.map((number) => expect.closeTo(number, 3));

      expect(setup.loadouts.slice(2 * side, 2 * side + 2)).toEqual(['light', 'heavy']);
      (side === 0 ? [...players, ...opponents] : [...opponents, ...players]).forEach(({ kart }, player) => {
        const { x, z, vx, vz, heading } = karts[player];
        expect(kart.location).toEqual(near([x, 0.3, z]));
        expect(kart.front).toEqual(near([x + 0.8 * Math.sin(heading), 0.3, z + 0.8 * Math.cos(heading)]));
        expect(kart.velocity).toEqual(near([vx, 0, vz]));
      });
      expect(Math.hypot(...players[0].kart.velocity)).toBeGreaterThan(5);
      expect(soccer.ball.location).toEqual(near([puck.x, 0.37, puck.z]));
      expect(soccer.goal_line.map(([[, , z]]) => z)).toEqual([-64.5, 64.5]);
    });
  }
});

describe('cmd:', () => {
  const program = (answer) => {
    const source = `read seat; printf 'hello'; echo '@touchline {}'\nwhile read seen; do echo '{"debug": 1}'; ${answer}; done; echo bye >&2`;
    return `cmd:sh '${scratch.write(`a program ${written++}.sh`, source)}'`;
  };

  test('any program can play, and print around its answers', async () => {
    const { result } = await play([program(`echo '@touchline {"actions": [{"acceleration": 1}, {}]}'`), 'idle'], {
      seconds: 6,
    });
    expect(result.teams[0]).toMatchObject({ status: 'ok', stats: { touches: 1 } });
    expect(result.teams[0].log).toMatch(/^hello\{"debug": 1}[^]*bye/);
  });

  test.each([
    [`echo '@touchline [1'`, 'invalid', /not a JSON object/],
    [`echo '@touchline {"actions": [{"steer": -nan}, {}]}'`, 'invalid', /"steer" is NaN/],
    ['echo broken >&2; exit 4', 'crashed', /code 4[^]*broken/],
    ['(while :; do :; done)', 'timeout', /bank of 0.2 s\)\.$/],
  ])('%s forfeits', async (answer, status, message) => {
    const team = await firstTeamOnSmallBank(program(answer));
    expect(team).toMatchObject({ status, message: expect.stringMatching(message) });
  });
});
