import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@jest/globals';
import { serve } from '../service/support.js';
import { scratchFolder } from '../support/cli.js';
import { freePort } from '../support/redis.js';
import { browserTest, usePages } from './support.js';

const scratch = scratchFolder();
const open = usePages();

browserTest("a server on another port gets nothing of the owner's sign-in", async () => {
  const server = await serve('--grace', '0');
  const heard = [];
  const other = createServer(({ headers }, response) => {
    heard.push(headers);
    response.setHeader('content-type', 'text/html').end('Hello');
  }).listen(0, '127.0.0.1');
  await once(other, 'listening');
  try {
    const page = await open(server.link);
    await page.getByText('tactician').first().waitFor({ state: 'attached' });
    expect(page.url()).toBe(`${server.url}/`);

    // The next address is meant to be of another origin.
    page.removeAllListeners('request');
    await page.goto(`http://127.0.0.1:${other.address().port}`);
    expect([heard[0].cookie, heard[0].authorization]).toEqual([undefined, undefined]);
    expect(await page.evaluate(() => [document.cookie, localStorage.length])).toEqual(['', 0]);

    await page.goto(server.url);
    await page.getByText('tactician').first().waitFor({ state: 'attached' });
  } finally {
    other.close().closeAllConnections();
    await server.stop();
  }
});

browserTest('the page of a match that a restart cut short says so', async () => {
  const flags = ['--data', scratch.path('data'), '--port', String(await freePort()), '--grace', '0'];
  let server = await serve(...flags);
  try {
    const { body } = await server.call('/api/matches', { json: { arena: 'hockey', agents: ['open', 'idle'] } });
    const page = await open(`${server.link}#/match/${body.roomId}`);
    await page.getByText('Waiting for kick-off').waitFor();
    await server.stop('SIGKILL');
    server = await serve(...flags);
    await page.getByText('still waiting or under way when the server stopped').waitFor();
  } finally {
    await server.stop();
  }
});
