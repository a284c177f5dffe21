import { layOut, rangesOf, VECTOR, type ActionField, type Field, type Layout, type Placed } from '../core/layout.js';
import { table } from './output.js';

type Row = [name: string, at: string | number, shape: string, detail: string, about: string];

/** A field's name for each entry goes on lines of this many. */
const LABELS_IN_A_LINE = 8;

const rounded = (bound: number): number => Number(bound.toPrecision(3));

/** One for each of the field's numbers. */
function rangeTexts(field: ActionField): string[] {
  const ranges = rangesOf(layOut([field]));
  return ranges.map(({ min, max, discrete }) => `${rounded(min)} to ${rounded(max)}${discrete ? ', whole' : ''}`);
}

/** A row for the field, and then what each of its numbers is. `details` has one for all of them, or one for each. */
function rowsOf(field: Placed & Partial<ActionField>, details: readonly string[]): Row[] {
  const { name, offset, shape, about, labels = [], legend, choices } = field;
  const isUniform = new Set(details).size <= 1;
  const rows: Row[] = [[name, offset, shape?.join(' x ') ?? '', isUniform ? (details[0] ?? '') : '', about]];
  const note = (text: string): number => rows.push(['', '', '', '', text]);
  if (choices) note(choices.map((choice, number) => `${number} ${choice}`).join(', '));
  if (legend || !isUniform) {
    const entries = labels.length > 0 ? labels : details.map((_, index) => String(index));
    const entry = (label: string, index: number): Row => [
      `  ${label}`,
      `+${index}`,
      '',
      isUniform ? '' : details[index],
      legend?.[label] ?? '',
    ];
    return [...rows, ...entries.map(entry)];
  }
  if (labels.length > 0 && labels.every((label) => VECTOR.labels.includes(label)))
    return [rows[0].with(2, `${rows[0][2]} (${labels.join(', ')})`) as Row];
  for (let at = 0; at < labels.length; at += LABELS_IN_A_LINE)
    note(`+${at}: ${labels.slice(at, at + LABELS_IN_A_LINE).join(', ')}`);
  return rows;
}

export const describeObservation = ({ size, fields }: Layout<Field>): string =>
  table(
    [
      [`observation (${size})`, 'at', 'shape', 'unit', ''],
      ...fields.flatMap((field) => rowsOf(field, [field.unit ?? ''])),
    ],
    5,
  );

export function describeAction(title: string, { size, fields }: Layout<ActionField>): string {
  const rows = fields.flatMap((field) =>
    rowsOf(
      field,
      rangeTexts(field).map((range) => (field.unit ? `${range} ${field.unit}` : range)),
    ),
  );
  return table([[`${title} (${size})`, 'at', 'shape', 'range', ''], ...rows], 5);
}
