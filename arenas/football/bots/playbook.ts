// A hand-written team at the level `drill`, written as any user's bot is. Copy it to start one of your own.
// Places are [x, z] in the team's frame: the team attacks +z, and the middle of the pitch is [0, 0].
import type { Action, Bot, Observation } from '../../../agents/bot.js';
import type { Seat } from '../../../agents/agent.js';

export const level = 'drill';

type Place = readonly [x: number, z: number];

/** In metres. */
const PASS = { shortest: 3, longest: 10, lead: 1.5 };
/** An opponent is in the way if going by it makes the journey no longer than this. */
const DETOUR = 0.15;
/** The other player takes over the attack only once it is this much nearer, so that the two do not dither. */
const HANDOVER = 1;
/** How much further from the ball a player counts as being while it is down. */
const LYING_DOWN = 4;
/** The same for each metre, up to two, that it has overrun the ball. It has to come back round. */
const OVERRUN = 1.5;
/** The nearest supporter stands this share of the way from its goal to the ball: near enough to pounce on a loose one. */
const COVER = 0.7;
/** From three a side the last player keeps goal, this many metres from the middle of it. */
const OFF_THE_LINE = 1.5;
/** The rest keep their first shape, drawn this share of the way to the ball and this share of a half further up. */
const SHAPE = { drawn: 0.4, pushedUp: 0.2 };

const distance = ([x, z]: Place, [toX, toZ]: Place): number => Math.sqrt((toX - x) * (toX - x) + (toZ - z) * (toZ - z));
const between = ([x, z]: Place, [toX, toZ]: Place, share: number): Place => [
  x + share * (toX - x),
  z + share * (toZ - z),
];

/** The places of the opponents that are on their feet, from the player's frame into the team's. */
const rivalsOf = ({ opponents, position, heading: [sine, cosine] }: Observation): Place[] =>
  opponents.flatMap(([x, , z, , , , , fallen]: number[]) =>
    fallen ? [] : [[position[0] + x * cosine + z * sine, position[1] - x * sine + z * cosine]],
  );

const isOpen = (from: Place, to: Place, rivals: Place[]): boolean =>
  rivals.every((rival) => distance(from, rival) + distance(rival, to) > distance(from, to) + DETOUR);

/** How far a player is from being able to play the ball. */
const gapOf = ({ position, ballPosition, fallen }: Observation): number =>
  distance(position, ballPosition) +
  LYING_DOWN * fallen +
  OVERRUN * Math.max(0, Math.min(2, position[1] - ballPosition[1]));

/** A scripted team that gives each player a drill. Its source ships, to be copied. */
export default function createAgent({ options }: Seat): Bot {
  const goal: Place = [0, Number(options.length) / 2];
  const ownGoal: Place = [0, -goal[1]];
  let attacker = 0;
  let homes: Place[] | undefined;

  /** The drills find their own way to the ball, and a player whose drill keeps changing trips, so it has no run-up. */
  function attack(me: Observation, mates: Observation[]): Action {
    const ball: Place = me.ballPosition;
    const rivals = rivalsOf(me);
    const receiver = mates.find(({ position, fallen }) => {
      const length = distance(ball, position);
      const isAhead = position[1] > ball[1] && length > PASS.shortest && length < PASS.longest;
      return !fallen && isAhead && isOpen(ball, position, rivals);
    });
    if (receiver && !isOpen(ball, goal, rivals)) {
      const { position } = receiver;
      return { drill: 'kick', target: between(position, goal, PASS.lead / distance(position, goal)) };
    }
    return { drill: 'shoot' };
  }

  /** Where each player would stand if it did not attack. */
  function places(players: Observation[]): Place[] {
    const ball: Place = players[0].ballPosition;
    const cover = between(ownGoal, ball, COVER);
    const keeper = players.length > 2 ? players.length - 1 : undefined;
    const gaps = players.map(({ position }, player) =>
      player === attacker || player === keeper ? Infinity : distance(position, cover),
    );
    homes ??= players.map(({ position: [x, z] }) => [x, z + SHAPE.pushedUp * goal[1]]);
    return homes.map((home, player) => {
      if (player === keeper)
        return between(ownGoal, ball, OFF_THE_LINE / Math.max(distance(ownGoal, ball), OFF_THE_LINE));
      return player === gaps.indexOf(Math.min(...gaps)) ? cover : between(home, ball, SHAPE.drawn);
    });
  }

  return {
    act(players) {
      const gaps = players.map(gapOf);
      const nearest = gaps.indexOf(Math.min(...gaps));
      if (gaps[nearest] < gaps[attacker] - HANDOVER) attacker = nearest;
      const lead = players[attacker];
      const mates = players.filter((player) => player !== lead);
      return places(players).map((target, player) =>
        player === attacker ? attack(lead, mates) : { drill: 'follow', target },
      );
    },
  };
}
