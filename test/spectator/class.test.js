import { afterAll, beforeAll, expect } from '@jest/globals';
import { serve } from '../service/support.js';
import { browserTest, usePages } from './support.js';

const open = usePages();
let server;
beforeAll(async () => (server = await serve('--grace', '0')));
afterAll(() => server.stop());

const issue = async (name) => (await server.call('/api/tokens', { json: { holders: [{ name }] } })).body.tokens[0];

browserTest('the first student of a new server finds an empty ladder, and no warning', async () => {
  const { token } = await issue('ann');
  const page = await open(`${server.url}/?token=${token}#/entry/hockey`);
  await page.getByText('Not on the ladder.').waitFor();
  await page.getByRole('link', { name: 'Ladder', exact: true }).click();
  await page.getByText('Nobody has entered this arena yet.').waitFor();
  expect(await page.locator('.warning:not(:empty)').count()).toBe(0);
});

browserTest("a row's button asks before it replaces a token that was made after the row was drawn", async () => {
  const prepare = () => (window.confirm = (question) => void (window.asked = question));
  const page = await open(server.link, { prepare });
  const member = { name: 'ben', withdrawn: true, entries: [] };
  await page.route('**/api/class', (route) => route.fulfill({ json: { members: [member] } }));
  await page.getByRole('link', { name: 'Class', exact: true }).click();
  await page.getByText('No token', { exact: true }).waitFor();
  member.role = 'entrant';
  await page.getByRole('button', { name: 'Revoke: ben' }).waitFor();
  await page.getByRole('button', { name: 'New token: ben' }).click();
  expect(await page.evaluate(() => window.asked)).toBe('The present link of ben will stop working.');
});
