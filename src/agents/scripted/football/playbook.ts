// A hand-written team at the level `drill`, written as any user's bot is. Copy it to start one of your own.
// Places are [x, z] in the team's frame: the team attacks +z, and the middle of the pitch is [0, 0].
import type { Action, Bot, Observation } from '../../bot.js';
import type { Seat } from '../../agent.js';

export const level = 'drill';

type Place = readonly [x: number, z: number];

/** In metres. */
const BALL_AT_FEET = 2.5;
const SHOOTING_RANGE = 12;
const PRESSED = 2;
const PASS = { shortest: 4, longest: 10, lead: 1.5 };
/** The other player takes over the attack only once it is this much nearer, so that the two do not dither. */
const HANDOVER = 1;
/** How much further from the ball a player counts as being while it is down. */
const LYING_DOWN = 4;
/** In seconds: how far ahead a runner looks for the ball. */
const FORESIGHT = 0.5;

const distance = ([x, z]: Place, [toX, toZ]: Place): number => Math.sqrt((toX - x) * (toX - x) + (toZ - z) * (toZ - z));
const between = ([x, z]: Place, [toX, toZ]: Place, share: number): Place => [
  x + share * (toX - x),
  z + share * (toZ - z),
];

export default function createAgent({ options }: Seat): Bot {
  const goal: Place = [0, Number(options.length) / 2];
  const ownGoal: Place = [0, -goal[1]];
  let attacker = 0;

  function attack(me: Observation, mates: Observation[]): Action {
    const ball: Place = me.ballPosition;
    if (distance(me.position, ball) > BALL_AT_FEET) {
      const coming: Place = [ball[0] + FORESIGHT * me.ballDrift[0], ball[1] + FORESIGHT * me.ballDrift[1]];
      return { drill: 'follow', target: between(coming, goal, -1 / distance(coming, goal)) };
    }
    if (distance(ball, goal) < SHOOTING_RANGE) return { drill: 'shoot' };
    const isPressed = me.opponents.some(([x, , z]: number[]) => distance([0, 0], [x, z]) < PRESSED);
    const receiver = mates.find(({ position, fallen }) => {
      const length = distance(ball, position);
      return !fallen && position[1] > ball[1] && length > PASS.shortest && length < PASS.longest;
    });
    if (isPressed && receiver)
      return { drill: 'kick', target: [receiver.position[0], receiver.position[1] + PASS.lead] };
    return { drill: 'dribble', target: goal };
  }

  /** It covers the goal while an opponent is nearer the ball, and otherwise offers itself on the far side. */
  function support(me: Observation, lead: Observation): Action {
    const ball: Place = me.ballPosition;
    const [ballX, , ballZ] = me.ball;
    const rival = Math.min(
      ...me.opponents.map(
        ([x, , z, , , , , fallen]: number[]) => distance([x, z], [ballX, ballZ]) + LYING_DOWN * fallen,
      ),
    );
    if (rival < distance(lead.position, ball)) return { drill: 'follow', target: between(ownGoal, ball, 0.35) };
    const side = ball[0] > 0 ? -1 : 1;
    return {
      drill: 'follow',
      target: [ball[0] + side * PASS.shortest, Math.min(ball[1] + PASS.lead, goal[1] - PASS.shortest)],
    };
  }

  return {
    act(players) {
      const gaps = players.map(
        ({ position, ballPosition, fallen }) => distance(position, ballPosition) + LYING_DOWN * fallen,
      );
      const nearest = gaps.indexOf(Math.min(...gaps));
      if (gaps[nearest] < gaps[attacker] - HANDOVER) attacker = nearest;
      const lead = players[attacker];
      const mates = players.filter((player) => player !== lead);
      return players.map((me) => (me === lead ? attack(me, mates) : support(me, lead)));
    },
  };
}
