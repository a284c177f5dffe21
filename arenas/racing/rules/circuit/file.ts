import { readNumberTable } from '../../../../core/number-table.js';
import { InputError } from '../../../../core/errors.js';
import { distanceBetween, faultIn, MAX_WAYPOINTS, type CircuitPlan, type Waypoint } from './plan.js';

/** In the order of a waypoint, which is also that of a file with no header. */
const COLUMNS = [
  { name: 'x_m', heading: /^x\b/ },
  { name: 'y_m', heading: /^y\b/ },
  { name: 'w_tr_right_m', heading: /\bright\b/ },
  { name: 'w_tr_left_m', heading: /\bleft\b/ },
  { name: 'z_m', heading: /^(z|height|elevation)\b/, byDefault: 0 },
];

/** A last point this close to the first, in metres, is the first written again. */
const SAME_PLACE = 0.01;

/** Reads a CSV file in the form of the TUMFTM racetrack database, with an optional column of heights. */
export function readCircuit(bytes: Uint8Array): CircuitPlan {
  const rows = readNumberTable(bytes, COLUMNS, MAX_WAYPOINTS).map(({ row, values }) => ({
    row,
    point: values as unknown as Waypoint,
  }));
  const kept = rows.filter(({ point }, at) => at === 0 || distanceBetween(point, rows[at - 1].point) > 0);
  if (kept.length > 1 && distanceBetween(kept[0].point, kept.at(-1)!.point) <= SAME_PLACE) kept.pop();
  const plan = kept.map(({ point }) => point);
  const fault = faultIn(plan, (index) => `row ${kept[index].row}`);
  if (fault) throw new InputError(fault);
  return plan;
}
