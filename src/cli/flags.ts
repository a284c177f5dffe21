import { InvalidArgumentError, Option } from 'commander';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (value > 0 && Number.isFinite(value)) return value;
  throw new InvalidArgumentError('Give a number above 0.');
}

function addSetting(text: string, earlier: Record<string, unknown>): Record<string, unknown> {
  const [, key, value] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(text) ?? [];
  if (key === undefined) throw new InvalidArgumentError('Write it as key=value.');
  return { ...earlier, [key]: settingValue(value.trim()) };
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

export const seedFlag = (): Option =>
  new Option('--seed <n>', 'the seed that everything random derives from')
    .argParser(wholeNumber(0, 0xffffffff))
    .default(0);

export const portFlag = (): Option =>
  new Option('--port <n>', 'the port to listen on; 0 picks a free one').argParser(wholeNumber(0, 65535));
