import { join } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { ConditionsRequest } from '../server/match/spec.js';
import type { TimeControl } from '../server/match/time-control.js';

/** Makes the parser of a flag that is a number. */
export function numberWhere(holds: (value: number, text: string) => boolean, kind: string): (text: string) => number {
  return (text) => {
    if (text.trim() !== '' && holds(Number(text), text)) return Number(text);
    throw new InvalidArgumentError(`Give a ${kind}.`);
  };
}

export const wholeNumber = (min: number, max: number): ((text: string) => number) =>
  numberWhere(
    (value, text) => /^\d+$/.test(text) && value >= min && value <= max,
    `whole number from ${min} to ${max}`,
  );

export const positiveNumber = numberWhere((value) => value > 0 && value < Infinity, 'number above 0');

/** Seconds, or minutes and seconds as the spectator's clock shows them. */
export function matchTime(text: string): number {
  const [, minutes = 0, seconds] = /^(?:(\d+):(?=[0-5]\d(?:\.|$)))?(\d+\.?\d*|\.\d+)$/.exec(text.trim()) ?? [];
  if (seconds === undefined) throw new InvalidArgumentError('Give seconds, such as 75.5, or a time such as 1:15.');
  return 60 * Number(minutes) + Number(seconds);
}

export const atFlag = (about: string): Option => new Option('--at <seconds>', about).argParser(matchTime);

function keyAndValue(text: string, form: string): [key: string, value: string] {
  const [, key, value] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(text) ?? [];
  if (key === undefined) throw new InvalidArgumentError(`Write it as ${form}.`);
  return [key, value.trim()];
}

export function addSetting(text: string, earlier: Record<string, unknown>): Record<string, unknown> {
  const [key, value] = keyAndValue(text, 'key=value');
  return { ...earlier, [key]: settingValue(value) };
}

/** Commas part the values, so a value that is a list of numbers goes in brackets. A key may be given again for more. */
export function addSweptValues(text: string, earlier: Record<string, unknown[]> = {}): Record<string, unknown[]> {
  const form = 'key=value,value, with brackets round a value that is a list of numbers';
  const [key, list] = keyAndValue(text, form);
  const values = list.split(/,(?![^[]*\])/).map((part) => {
    const [, inner] = /^\[(.*)\]$/s.exec(part.trim()) ?? [];
    const value = settingValue((inner ?? part).trim());
    const isSound = inner === undefined ? /^[^[\]]+$/.test(String(value)) : typeof value !== 'string';
    if (!isSound) throw new InvalidArgumentError(`Write it as ${form}.`);
    return inner === undefined ? value : [value].flat();
  });
  return { ...earlier, [key]: [...(Object.hasOwn(earlier, key) ? earlier[key] : []), ...values] };
}

/** A number, a list of numbers with commas between them, true, false, or else text. */
function settingValue(text: string): unknown {
  if (text === 'true' || text === 'false') return text === 'true';
  const numbers = text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
  if (!numbers.every(Number.isFinite)) return text;
  return numbers.length === 1 ? numbers[0] : numbers;
}

export const setFlag = (about = 'set an option of the arena; repeat for more'): Option =>
  new Option('--set <key=value>', about).argParser(addSetting).default({}, 'none');

export const scenarioFlag = (): Option =>
  new Option(
    '--scenario <file|name>',
    'start from a scenario, and end as it says; "arena list" names the shipped ones',
  );

/** The options of `--set` and `--scenario`. */
export const optionsOf = ({ set, scenario }: Pick<ConditionFlags, 'set' | 'scenario'>): Record<string, unknown> =>
  scenario === undefined ? set : { ...set, scenario };

export const seedFlag = (): Option =>
  new Option('--seed <n>', 'the seed that everything random derives from')
    .argParser(wholeNumber(0, 0xffffffff))
    .default(0);

export const portFlag = (): Option =>
  new Option('--port <n>', 'the port to listen on; 0 picks a free one (default: 2567, if that is free)').argParser(
    wholeNumber(0, 65535),
  );

export const workersFlag = (work = 'matches'): Option =>
  new Option('--workers <n>', `threads for ${work}; by default one for each core`).argParser(wholeNumber(1, 256));

/** The default of `--out`. */
export const newRunFolder = (kind: string): string =>
  join('runs', `${kind}-${new Date().toISOString().slice(0, 19).replace(/\D/g, '-')}-${process.pid}`);

export interface ConditionFlags {
  set: Record<string, unknown>;
  scenario?: string;
  startupLimit?: number;
  stepLimit?: number;
  bank?: number;
}

export const addTimeFlags = (command: Command): Command =>
  command
    .option('--startup-limit <s>', 'seconds that a bot may take to start (default: 15)', positiveNumber)
    .option('--step-limit <s>', 'seconds that each step gives a bot for free (default: 0.1)', positiveNumber)
    .option('--bank <s>', 'seconds beyond that, for the whole match (default: 10)', positiveNumber);

/** Only the limits that were given. */
export function timeControlOf({ startupLimit, stepLimit, bank }: Omit<ConditionFlags, 'set'>): Partial<TimeControl> {
  const limits = Object.entries({ startup: startupLimit, step: stepLimit, bank });
  return Object.fromEntries(limits.filter(([, seconds]) => seconds !== undefined));
}

export const conditionsOf = (arena: string, flags: ConditionFlags): ConditionsRequest => ({
  arena,
  options: optionsOf(flags),
  timeControl: timeControlOf(flags),
});

export const addAddressFlags = (command: Command): Command =>
  command
    .addOption(portFlag())
    .option('--host <host>', 'the interface to listen on (default: 127.0.0.1, this machine alone)');

export const repeated = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export const tokenFlag = (): Option =>
  new Option('--token <token>', 'for a server that listens beyond loopback').env('TOUCHLINE_TOKEN');

export const dataFlag = (): Option =>
  new Option('--data <dir>', "the folder of the server's tokens, builds and tournaments").default('runs/server');

export function webAddress(text: string): string {
  if (/^https?:$/.test(URL.parse(text)?.protocol ?? '')) return text;
  throw new InvalidArgumentError('Give an address that starts with http:// or https://.');
}
