// `npm run bench -- [suite...]` runs each suite in a process of its own. A suite's default export yields rows of
// { name, value, unit } and, where there is a peer, { peer: { name, value } } in the same unit, higher being faster.
// In place of a value, a row may have a `curve` of named series, or the reason why it was `skipped`.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';

const figure = (value, digits = 3) => value.toLocaleString('en-US', { maximumSignificantDigits: digits });

function describe({ name, value, unit, peer, digits, curve, skipped }) {
  if (skipped) return `  ${name}: skipped, ${skipped}`;
  if (curve) {
    const lineOf = ([label, points]) =>
      `    ${label.padEnd(20)}${points.map((one) => figure(one).padStart(10)).join('')}`;
    return [`  ${name}`, ...Object.entries(curve).map(lineOf)].join('\n');
  }
  const against = peer ? `  ${(value / peer.value).toFixed(2)}x ${peer.name} (${figure(peer.value)})` : '';
  return `  ${name.padEnd(56)} ${figure(value, digits).padStart(9)} ${unit}${against}`;
}

const asked = process.argv.slice(2);
if (asked.length === 1) {
  console.log(asked[0]);
  const { default: suite } = await import(`./suites/${asked[0]}.js`);
  for await (const row of suite()) console.log(describe(row));
} else {
  console.log(`Node ${process.versions.node}, ${cpus().length} x ${cpus()[0].model}`);
  const all = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.js$/, ''));
  for (const name of asked.length > 0 ? asked : all) {
    execFileSync(process.execPath, [fileURLToPath(import.meta.url), name], { stdio: 'inherit' });
  }
}
