import type { Standing } from '../../tournament/standings.js';
import type { Records } from '../records.js';
import type { RatingPoint } from '../wire.js';

const MAX_POINTS = 200;
/** A point is kept each time that a build's matches have grown by this share, and hourly while only its rating moves. */
const GROWTH = 0.1;
const HOUR_MS = 3_600_000;
const POINTS = 'SELECT at, rating, margin, hash, played FROM ratings WHERE arena = ? AND name = ? ORDER BY at';

const isNews = (last: RatingPoint, { at, hash, played, rating }: RatingPoint): boolean =>
  hash !== last.hash ||
  Math.abs(played - last.played) >= GROWTH * last.played ||
  (rating !== last.rating && Date.parse(at) - Date.parse(last.at) >= HOUR_MS);

/** The ratings that the bots of one ladder have had. */
export class History {
  private readonly kept = new Map<string, RatingPoint | undefined>();
  private readonly latest = new Map<string, RatingPoint>();

  constructor(
    private readonly records: Records,
    private readonly arena: string,
  ) {}

  note(standings: readonly Standing[]): void {
    const { records, arena, kept } = this;
    const at = new Date().toISOString();
    const news: [string, RatingPoint][] = [];
    for (const { agent: name, hash, played, rating, interval } of standings.filter(({ played }) => played > 0)) {
      const point = { at, rating, margin: Number((interval[1] - rating).toFixed(2)), hash, played };
      this.latest.set(name, point);
      if (!kept.has(name)) kept.set(name, records.read<RatingPoint>(`${POINTS} DESC LIMIT 1`, arena, name)[0]);
      if (!kept.get(name) || isNews(kept.get(name)!, point)) news.push([name, point]);
    }
    if (news.length === 0) return;
    const insert = 'INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)';
    records.atomically(() => {
      for (const [name, { hash, played, rating, margin }] of news)
        records.write(insert, arena, name, at, hash, played, rating, margin);
    });
    for (const [name, point] of news) kept.set(name, point);
  }

  /** Oldest first, and ending with the present rating. */
  of(name: string): RatingPoint[] {
    const points = this.records.read<RatingPoint>(POINTS, this.arena, name);
    const latest = this.latest.get(name);
    if (latest && latest.at > (points.at(-1)?.at ?? '')) points.push(latest);
    const stride = Math.ceil(points.length / MAX_POINTS);
    return points.filter((_, index) => (points.length - 1 - index) % stride === 0);
  }
}
