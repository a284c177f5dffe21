import type { FinishedEpisode, VectorEnvironment } from '../environment/vector-environment.js';

const BUFFERS = ['observations', 'finalObservations', 'rewards', 'terminated', 'truncated', 'starts'] as const;

/** What a rollout needs of its environments. */
export type Games = Pick<
  VectorEnvironment,
  (typeof BUFFERS)[number] | 'seat' | 'rows' | 'firstRows' | 'finished' | 'step' | 'advise' | 'close'
>;

export interface NamedGames {
  /** What its episodes are marked with. */
  readonly name?: string;
  readonly games: Games;
}

/** The environments of several tasks with one layout, end to end, so that one run of a network serves them all. */
export function joinGames(parts: readonly NamedGames[]): Games {
  const firstRows = [0];
  const placed = parts.map(({ name, games }) => {
    const [environment, row] = [firstRows.length - 1, firstRows.at(-1)!];
    firstRows.push(...games.firstRows.slice(1).map((first) => row + first));
    return { name, games, environment, row };
  });
  const rows = firstRows.at(-1)!;
  const { seat } = parts[0].games;
  const floats = (width: number): Float32Array<ArrayBuffer> => new Float32Array(rows * width);
  const expertActions = floats(seat.action.size);

  function gather(): void {
    for (const { games, row } of placed)
      for (const name of BUFFERS) joined[name].set(games[name], (row * games[name].length) / games.rows);
    joined.finished = placed.flatMap(({ name: group, games, environment }) =>
      games.finished.map((one): FinishedEpisode => ({ ...one, group, environment: environment + one.environment })),
    );
  }

  const joined: Games = {
    seat,
    rows,
    firstRows,
    observations: floats(seat.observation.size),
    finalObservations: floats(seat.observation.size),
    rewards: floats(1),
    terminated: new Uint8Array(rows),
    truncated: new Uint8Array(rows),
    starts: new Uint8Array(rows),
    finished: [],
    async step(actions) {
      const { size } = seat.action;
      for (const { games, row } of placed) await games.step(actions.subarray(row * size, (row + games.rows) * size));
      gather();
    },
    async advise() {
      for (const { games, row } of placed) expertActions.set(await games.advise(), row * seat.action.size);
      return expertActions;
    },
    async close() {
      for (const { games } of placed) await games.close();
    },
  };
  gather();
  return joined;
}
