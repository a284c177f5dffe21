// A hand-written team at the level `drill`, written as any user's bot is. Copy it to start one of your own.
// Places are [x, z] in the team's frame: the team attacks +z, and the middle of the pitch is [0, 0].
import type { Action, Bot, Observation } from '../../../agents/bot.js';
import type { Seat } from '../../../agents/agent.js';

export const level = 'drill';

type Place = readonly [x: number, z: number];
type Order = { drill: string; target?: Place; face?: Place; to?: number };

/** How a player is taken to run, in s, m and m/s, and the seconds that it loses by going round the ball or by being down. */
const RUN = { delay: 0.3, reach: 0.5, speed: 3.3, goingRound: 1, down: 3 };
/** The times of the ball's present place, and then of `ballPath`. */
const PATH_SECONDS = [0, 0.5, 1, 2, 4];
/** In seconds. Another player takes over the ball only once it is this much sooner there, so that the two do not dither. */
const HANDOVER = 0.4;
/** In metres. A player that is this near the ball keeps to its choice, since a change would spoil its last strides. */
const COMMITTED = 1.8;
/** In m/s: a ball that comes this fast, and towards the own goal, is stopped before it is played. */
const ROLLING = 2.2;
/** In metres: from this near a player shoots, and the keeper comes out for a ball that it can reach first. */
const [SHOOTING_RANGE, KEEPERS_GROUND] = [11, 6];
/** In metres. `keep`, `receive` and `pass` find their own targets, but a network that imitates this team learns from rough ones. */
const OFF_THE_LINE = 1.5;
/** In metres: the length of a pass, how far forward it must go, and how far any opponent must be from its way. */
const PASS = { shortest: 4, longest: 16, gain: 2, lane: 0.8 };
/** A formation is `stretched` from its kick-off depth and drawn towards the ball, and moves so many metres `up` or `back`. */
const SHAPE = { stretched: 1.6, across: 0.3, along: 0.6, up: 3, back: 1, fromGoal: 4 };
/** In metres: team-mates leave `room` round the ball, and a marker stands `goalSide` of an opponent that is `near` its place. */
const SPACE = { room: 4.5, near: 4, goalSide: 1.8, run: 3, arrived: 1.5 };

const distance = ([x, z]: Place, [toX, toZ]: Place): number => Math.sqrt((toX - x) * (toX - x) + (toZ - z) * (toZ - z));
const between = ([x, z]: Place, [toX, toZ]: Place, share: number): Place => [
  x + share * (toX - x),
  z + share * (toZ - z),
];
const towards = (from: Place, to: Place, metres: number): Place =>
  between(from, to, metres / (distance(from, to) || 1));
/** How many metres of the way from one place to another lead towards a third. */
const progress = (from: Place, to: Place, aim: Place): number =>
  ((to[0] - from[0]) * (aim[0] - from[0]) + (to[1] - from[1]) * (aim[1] - from[1])) / (distance(from, aim) || 1);
const within = (most: number, value: number): number => Math.max(-most, Math.min(most, value));
const best = <Item>(items: readonly Item[], worth: (item: Item) => number): Item =>
  items.reduce((one, other) => (worth(other) > worth(one) ? other : one));

/** The places of the opponents that are on their feet, from the player's frame into the team's. */
const rivalsOf = ({ opponents, position, heading: [sine, cosine] }: Observation): Place[] =>
  opponents.flatMap(([x, , z, , , , , fallen]: number[]) =>
    fallen ? [] : [[position[0] + x * cosine + z * sine, position[1] - x * sine + z * cosine]],
  );

const roomAt = (place: Place, rivals: Place[]): number => Math.min(...rivals.map((rival) => distance(place, rival)));

/** How far the nearest opponent is from the way between two places, up to a metre. Those behind the ball do not count. */
function laneOf(from: Place, to: Place, rivals: Place[]): number {
  const gaps = rivals.map((rival) => {
    const metres = Math.min(distance(from, to), progress(from, rival, to));
    return metres > 0 ? distance(rival, towards(from, to, metres)) : Infinity;
  });
  return Math.min(1, ...gaps);
}

/** Where a player could first reach the ball, and in how many seconds it could strike it at a goal. */
function meetingOf(player: Place, path: Place[], goal: Place): { place: Place; seconds: number } {
  const late = path.map(
    (place, at) => RUN.delay + Math.max(0, distance(player, place) - RUN.reach) / RUN.speed - PATH_SECONDS[at],
  );
  const next = late.findIndex((seconds) => seconds <= 0);
  const [before, after] = next < 0 ? [path.length - 1, path.length - 1] : [next - 1, next];
  const share = next < 0 ? 0 : late[before] / (late[before] - late[after]);
  const place = between(path[before], path[after], share);
  const arrival =
    PATH_SECONDS[before] + share * (PATH_SECONDS[after] - PATH_SECONDS[before]) + Math.max(0, late[after]);
  const astray = (1 + progress(place, player, goal) / (distance(player, place) || 1)) / 2;
  return { place, seconds: arrival + RUN.goingRound * astray };
}

/** A scripted team of any size, with a keeper, a formation and passes. Its source ships, to be copied. */
export default function createAgent({ options, players: count }: Seat): Bot {
  const [halfWidth, halfLength] = [Number(options.width) / 2, Number(options.length) / 2];
  const goal: Place = [0, halfLength];
  const ownGoal: Place = [0, -halfLength];
  const aims = [0, -1, 1].map((side): Place => [(side * Number(options.goalWidth)) / 4, halfLength]);
  /** From three a side the last player keeps goal. With two, whichever is not at the ball does. */
  const keeper = count > 2 ? count - 1 : undefined;
  let chaser = 0;
  let choice: Order | undefined;
  let homes: Place[] | undefined;

  /** What the chaser does with the ball, which it will meet at `ball`. */
  function choose(players: Observation[], ball: Place, rivals: Place[]): Order {
    const { position, ballPosition, ballDrift } = players[chaser];
    const closing = progress([0, 0], ballDrift, [position[0] - ballPosition[0], position[1] - ballPosition[1]]);
    if (closing > ROLLING && ballDrift[1] < 0) return { drill: 'receive', target: ball };
    if (choice && choice.drill !== 'receive' && distance(position, ballPosition) < COMMITTED) return choice;

    const free = players.filter(({ position: mate, fallen }, player) => {
      const isInRange = distance(ball, mate) > PASS.shortest && distance(ball, mate) < PASS.longest;
      const isOpen = mate[1] > ball[1] + PASS.gain && laneOf(ball, mate, rivals) > PASS.lane;
      return player !== chaser && player !== keeper && !fallen && isInRange && isOpen;
    });
    if (count < 3 || free.length === 0 || distance(ball, goal) < SHOOTING_RANGE)
      return { drill: 'shoot', target: best(aims, (aim) => laneOf(ball, aim, rivals)) };
    const mate = best(
      free,
      ({ position }) => Math.min(SPACE.near, roomAt(position, rivals)) - distance(position, goal),
    );
    return { drill: 'pass', to: players.indexOf(mate), target: mate.position };
  }

  /** Near its place in the formation: in attack where a pass could reach it, and in defence beside an opponent. */
  function placeFor([x, z]: Place, ball: Place, rivals: Place[], isAttacking: boolean): Place {
    const up = z + SHAPE.along * ball[1] + (isAttacking ? SHAPE.up : -SHAPE.back);
    const home: Place = [within(halfWidth - 1, x + SHAPE.across * ball[0]), within(halfLength - SHAPE.fromGoal, up)];
    // Those near the ball are the chaser's to deal with.
    const marked = rivals.filter((rival) => distance(home, rival) < SPACE.near && distance(ball, rival) > SPACE.room);
    const runs = [0, -1, 1].map((side): Place => [within(halfWidth - 1, home[0] + side * SPACE.run), home[1]]);
    let place = home;
    if (home[1] > ball[1] && isAttacking) place = best(runs, (run) => laneOf(ball, run, rivals));
    else if (home[1] < ball[1] && marked.length > 0) {
      const nearest = best(marked, (rival) => -distance(home, rival));
      place = towards(nearest, ownGoal, SPACE.goalSide);
    }
    return distance(place, ball) < SPACE.room ? towards(ball, place, SPACE.room) : place;
  }

  /** The kick-off places, about their middle. */
  function shapeOf(players: Observation[]): Place[] {
    const field = players.slice(0, keeper);
    const middle = field.reduce((sum, { position }) => sum + position[1], 0) / field.length;
    return field.map(({ position: [x, z] }) => [x, SHAPE.stretched * (z - middle)]);
  }

  return {
    act(players) {
      const [{ ballPosition, ballPath }] = players;
      const path: Place[] = [[...ballPosition], ...ballPath.map(([x, , z]: number[]) => [x, z])];
      const rivals = rivalsOf(players[0]);
      const theirs = Math.min(...rivals.map((rival) => meetingOf(rival, path, ownGoal).seconds));
      const meetings = players.map(({ position }) => meetingOf(position, path, goal));
      const times = meetings.map(({ place, seconds }, player) => {
        const staysIn = player === keeper && (distance(place, ownGoal) > KEEPERS_GROUND || seconds > theirs);
        return staysIn ? Infinity : seconds + RUN.down * players[player].fallen;
      });
      const first = times.indexOf(Math.min(...times));
      if (times[first] < times[chaser] - HANDOVER) [chaser, choice] = [first, undefined];
      const ball = meetings[chaser].place;
      choice = choose(players, ball, rivals);

      // One player covers behind the chaser, for a ball that breaks loose.
      const cover = towards(ball, ownGoal, SPACE.room);
      const others = [...players.keys()].filter((player) => player !== chaser && player !== keeper);
      const coverer = others.length > 1 && best(others, (player) => -distance(players[player].position, cover));
      homes ??= shapeOf(players);
      return players.map(({ position }, player): Action => {
        if (player === chaser) return choice!;
        if (player === keeper || count === 2) return { drill: 'keep', target: towards(ownGoal, ball, OFF_THE_LINE) };
        const target = player === coverer ? cover : placeFor(homes![player], ball, rivals, times[chaser] < theirs);
        // A player runs fastest facing its way, so it turns to the ball only once it is nearly there.
        return { drill: 'follow', target, ...(distance(position, target) < SPACE.arrived && { face: path[0] }) };
      });
    },
  };
}
