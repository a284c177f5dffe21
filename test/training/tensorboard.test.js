import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, statSync, truncateSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect } from '@jest/globals';
import { TensorBoardWriter } from '../../dist/training/runs/tensorboard.js';
import { scratchFolder, testNeeding } from '../support/cli.js';

const PYTHON = process.env.TOUCHLINE_PYTHON || 'python3';
const READ_SCALARS = `
import json, sys
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
events = EventAccumulator(sys.argv[1]).Reload()
print(json.dumps({tag: [[point.step, point.value] for point in events.Scalars(tag)] for tag in events.Tags()["scalars"]}))
`;

const scratch = scratchFolder();
const test = testNeeding('TensorBoard', spawnSync(PYTHON, ['-c', 'import tensorboard']).status === 0);

test('TensorBoard reads the curves of a run that was cut short and resumed', async () => {
  const killed = new TensorBoardWriter(scratch.path('run'));
  killed.write(0, { 'loss/value': 1.5, 'buts à zéro': 0 });
  killed.write(100, { 'loss/value': 0.25 });
  killed.write(200, { 'loss/value': 99 });
  const file = scratch.path(`run/${readdirSync(scratch.path('run'))[0]}`);
  truncateSync(file, statSync(file).size - 6);

  await setTimeout(2);
  new TensorBoardWriter(scratch.path('run')).write(2 ** 40, { 'loss/value': -2 });

  expect(JSON.parse(execFileSync(PYTHON, ['-c', READ_SCALARS, scratch.path('run')], { stdio: 'pipe' }))).toEqual({
    'loss/value': [
      [0, 1.5],
      [100, 0.25],
      [2 ** 40, -2],
    ],
    'buts à zéro': [[0, 0]],
  });
});

const READ_SETTINGS = `
import json, sys
from tensorboard.backend.event_processing.plugin_event_accumulator import EventAccumulator
from tensorboard.plugins.hparams import metadata
from google.protobuf.json_format import MessageToDict
events = EventAccumulator(sys.argv[1], size_guidance={"tensors": 0}).Reload()
start = metadata.parse_session_start_info_plugin_data(events.PluginTagToContent("hparams")[metadata.SESSION_START_INFO_TAG])
text = events.Tensors("settings")[-1].tensor_proto.string_val[0].decode()
print(json.dumps([MessageToDict(start)["hparams"], text, [point.step for point in events.Tensors("loss")]]))
`;

test('TensorBoard has the settings, and drops the points that a resume went back on', async () => {
  const settings = { 'one.algorithm.gamma': 0.9, 'one.task': '<b>hockey</b>', 'one.policy.squash': false };
  for (const steps of [
    [0, 100, 200, 300],
    [100, 150],
  ]) {
    const writer = new TensorBoardWriter(scratch.path('resumed'));
    writer.begin(steps[0], settings);
    for (const step of steps.slice(1)) writer.write(step, { loss: 1 });
    await setTimeout(2);
  }
  const read = JSON.parse(execFileSync(PYTHON, ['-c', READ_SETTINGS, scratch.path('resumed')], { stdio: 'pipe' }));
  expect(read).toEqual([settings, expect.stringContaining('\n    one.task: <b>hockey</b>\n'), [100, 150]]);
});
