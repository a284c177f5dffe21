import { layOut } from '../../core/layout.js';
import { ordersAt, stintsOf } from '../match/stints.js';
import { columnsOf, type Row, type Table } from './table.js';

const ORDER = 'order.';

/** What bots answered at their own control levels. A choice goes by its name. */
export const orders: Table = {
  keys: ['match', 'step', 'seconds', 'player', 'team', 'agent'],
  fieldsOf: ({ playback: { replay } }) =>
    (replay.stints ?? []).flatMap(({ orders }) => (orders ? ['level', ...columnsOf(ORDER, orders.fields)] : [])),
  whyEmpty:
    'No bot here left orders: it takes one that plays at a control level, in a replay of format 4. The actions are in the table steps.',
  rowsOf({ playback: { replay, rules }, number: match }) {
    const readers = stintsOf(replay, rules.teams).map((stint) => {
      const { level, fields = [] } = stint.orders ?? {};
      const columns = columnsOf(ORDER, fields);
      const choices = layOut(fields).fields.flatMap(({ size, choices }) => Array.from({ length: size }, () => choices));
      const { agent, team, firstPlayer, players } = stint;
      return (step: number, seconds: number): Row[] => {
        const given = ordersAt(stint, step);
        return Array.from({ length: given ? players : 0 }, (_, place) => {
          const row: Row = { match, step, seconds, player: firstPlayer + place, team, agent, level };
          columns.forEach((name, at) => {
            const value = given![place * columns.length + at];
            row[name] = choices[at]?.[value] ?? value;
          });
          return row;
        });
      };
    });
    return ({ positions: { step, seconds }, isSampled }) =>
      isSampled ? readers.flatMap((read) => read(step, seconds)) : [];
  },
};
