/** As in 1:05. */
export function clockText(seconds: number): string {
  // A step's length times a count of steps may fall a hair short of a whole second.
  const whole = Math.floor(seconds + 1e-6);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

/** As in 1:05.32. */
export function lapTimeText(seconds: number): string {
  const hundredths = Math.round(100 * seconds);
  return `${clockText(hundredths / 100)}.${String(hundredths % 100).padStart(2, '0')}`;
}

/** In the visitor's own zone and language, as in 4 Jan, 17:05. */
export const timeText = (iso: string): string =>
  new Date(iso).toLocaleString(undefined, { day: 'numeric', month: 'short', hour: 'numeric', minute: '2-digit' });

export const figureText = (value: number): string => String(Number(value.toFixed(1)));

export const scoreText = (score: readonly number[]): string => score.map(figureText).join(' – ');

/** Turns `ownGoals` into `own goals`. */
export const wordsOf = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export const countText = (count: number, one: string, many = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;
