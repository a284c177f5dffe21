import { expect } from '@jest/globals';
import { sandboxed, whyNoSandbox } from '../../dist/agents/sandbox/sandboxed.js';
import { planMatch, playMatch } from '../../dist/index.js';
import { openVenue } from '../../dist/server/match/spec.js';
import { testNeeding } from '../support/cli.js';

export const hasSandbox = (await whyNoSandbox()) === undefined;
export const sandboxTest = testNeeding('a working bubblewrap', hasSandbox);

export const [SEAT] = (await openVenue({ arena: 'hockey' })).seats;

export const refusal = (message) => ({ name: 'InputError', message: expect.stringMatching(message) });

export const against = (agent, options = {}) =>
  planMatch({ arena: 'hockey', agents: [agent, 'chaser'], options: { seconds: 1 }, ...options });

/** The side of a bot, given as an AGENT argument, after a short match in the sandbox. */
export async function playSandboxed(agent, options) {
  const spec = await against(agent, options);
  const { result } = await playMatch({ ...spec, agents: await Promise.all(spec.agents.map(sandboxed)) });
  return { ...result.teams[0], matchHash: result.hash };
}

/** A bot that runs `code` as it starts, and then drives. `attempt` prints what came of a function. */
export const botThat = (code) => `
  import fs from 'node:fs';
  import net from 'node:net';
  import { spawn } from 'node:child_process';
  const attempt = async (name, work) => {
    try { console.log(name, 'gave', String(await work())); } catch (error) { console.log(name, 'failed', error.code); }
  };
  export default async function createAgent() {
    ${code};
    return { act: (observations) => observations.map(() => ({ acceleration: 1, steer: Math.random() })) };
  }`;

export const SHELL_BOT = `read seat; echo '@touchline {}'
while read seen; do echo '@touchline {"actions": [{"acceleration": 1}, {}]}'; done`;
