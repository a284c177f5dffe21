// One bot of each kind. Each acts on what it sees, and most remember or choose a loadout, so a way that loses any of that shows.
import { cpSync } from 'node:fs';
import { create } from 'tar';
import { readBuild } from '../../dist/agents/onnx/build.js';
import { fitOf } from '../../dist/agents/onnx/fit.js';
import { withMetadata } from '../../dist/agents/onnx/format.js';
import { metadataOf } from '../../dist/agents/onnx/metadata.js';
import { openVenue } from '../../dist/server/match/spec.js';
import { BATCH, exportOnnx, tf } from '../../dist/training/engine/index.js';
import { fromRoot } from '../support/cli.js';

export const HOCKEY = { arena: 'hockey', options: { seconds: 2 }, against: 'chaser' };
export const FOOTBALL = { arena: 'football', options: { seconds: 0.6 }, against: 'idle' };
/** A network that gives orders trains, and is an opponent, in the task of that level. */
const TEAM = { ...FOOTBALL, task: 'football/team', against: 'champion' };

const SCRIPT = `
let steps = 0;
export default () => ({
  loadout: ['light', 'heavy'],
  act: (seen) => seen.map(({ puck }) => ({ acceleration: ++steps / 20, steer: puck[0] / 10 + Math.random() })),
});`;

const PYTHON = `
import os, random
settings = open(os.path.join(os.path.dirname(__file__), "settings.json"))
class Bot:
    loadout = ["heavy", "light"]
    def __init__(self): self.pedal = float(settings.read())
    def act(self, seen): return [{"acceleration": self.pedal, "steer": one.puck[0] / 10 + random.random()} for one in seen]
def create_agent(seat): return Bot()
`;

const STK_TEAM = `
steps = []
class Team:
    agent_type = "state"
    def new_match(self, team, players): return ["puffy", "kiki"]
    def act(self, players, opponents, soccer):
        steps.append(1)
        return [{"acceleration": len(steps) / 10, "steer": one["kart"]["location"][0] / 10} for one in players]
`;

const SHELL = `read seat; echo '@touchline {"loadout": ["heavy", "heavy"]}'
while read seen; do echo '@touchline {"actions": [{"acceleration": 1, "steer": 0.'$((\${#seen} % 10))'}, {}]}'; done`;

const atLevel = (level, action) =>
  `export const level = '${level}';\nexport default ({ action }) => ({ act: (seen) => seen.map((one) => (${action})) });`;
const SWAYING = 'Array(action.size).fill(one.position[0] / 20 + 0.1)';

/** A lone network as Python exports it. It remembers a number, and adds that to each of `base`, in these shares. */
async function network({ arena }, base, shares, description) {
  const [seat] = (await openVenue({ arena })).seats;
  const bytes = exportOnnx({ seen: [BATCH, seat.observation.size], h: [BATCH, 1] }, ({ seen, h }) => {
    const next = tf.add(h, tf.mul(tf.tanh(tf.mean(seen, 1, true)), 0.1));
    return { actions: tf.add(tf.mul(next, shares), base), next_h: next };
  });
  return withMetadata(bytes, metadataOf({ ...fitOf(seat), ...description }));
}

/** `needs` names a program, and `not` gives the reason for each way in which it cannot play. */
export async function writeBots({ path, write }) {
  const copyOf = (build) => (cpSync(fromRoot(`builds/${build}`), path(build), { recursive: true }), path(build));
  const champion = readBuild(fromRoot('builds/football/champion'));
  const team = { layout: champion.layout, level: 'drill', layers: { drills: champion.models.drills } };
  const driver = await network(HOCKEY, [1, 0, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0, 0], { loadout: 'heavy' });
  write('python/settings.json', '0.8');
  write('python/agent.py', PYTHON);
  create({ file: path('hand-in.tar.gz'), cwd: path(), gzip: true, sync: true }, ['python']);

  return {
    'built-in': { ...HOCKEY, agent: 'tactician', not: { ladder: 'every ladder has it already' } },
    JavaScript: { ...HOCKEY, agent: write('js/bot.js', SCRIPT) },
    TypeScript: { ...HOCKEY, agent: write('ts/bot.ts', SCRIPT.replace('steps = 0', 'steps: number = 1')) },
    Python: { ...HOCKEY, agent: path('python'), needs: 'Python' },
    archive: { ...HOCKEY, agent: path('hand-in.tar.gz'), needs: 'Python' },
    Team: { ...HOCKEY, agent: write('team/player.py', STK_TEAM), needs: 'Python' },
    'cmd:': {
      ...HOCKEY,
      agent: `cmd:sh '${write('shell/bot.sh', SHELL)}'`,
      not: { ladder: 'a submission is files, and names no command' },
    },
    ONNX: { ...HOCKEY, agent: write('onnx/driver.onnx', driver) },
    build: { ...HOCKEY, agent: copyOf('hockey/champion') },
    'build with a camera': { ...HOCKEY, agent: copyOf('hockey/pixel-keeper') },
    'mixed side': {
      ...HOCKEY,
      agent: `${write('mixed/bot.js', SCRIPT.replace("'light', ", ''))}+champion`,
      not: { ladder: 'a submission is one bot' },
    },
    'level joints': { ...FOOTBALL, agent: write('joints/bot.js', atLevel('joints', SWAYING)) },
    'level latent': { ...FOOTBALL, agent: write('latent/bot.js', atLevel('latent', SWAYING)) },
    'level drill': {
      ...FOOTBALL,
      agent: write('drill/bot.js', atLevel('drill', "{ drill: 'follow', target: one.ballPosition }")),
    },
    'build at the level drill': { ...TEAM, agent: copyOf('football/champion') },
    'ONNX at the level drill': {
      ...TEAM,
      agent: write('orders/team.onnx', await network(TEAM, [0.8, 1, 2], [1, 9, 9], team)),
    },
  };
}
