// A new skill for the humanoid: run to a spot, and stop there facing the ball. take-position.yaml trains it.
import { anyWay, defineDrill, stand } from 'touchline/football';

/** From 0 to 1: how near it is to being on the spot, still, and facing the ball. */
const poise = ({ playerDistance, speed, facingBall }) =>
  (Math.exp(-(playerDistance ** 2) - speed ** 2) * (1 + facingBall)) / 2;

export default defineDrill({
  name: 'position',
  about: 'Stop on a spot, facing the ball',
  seconds: 5,
  heedsBall: true,
  heads: 'target',
  starts: {
    rules(game, random) {
      stand(game, { x: 0, z: 0 }, random.between(0, 2 * Math.PI));
      game.target.copy(anyWay(random, [1, 4]));
      game.play.placeBall(anyWay(random, [6, 10]).add(game.target));
    },
  },
  rewards: { poise },
  weights: { poise: 0.05, playerCloser: 0.3, success: 2, fall: -2 },
  succeeded: ({ finished, playerDistance, speed, facingBall, state }) =>
    finished && !state.hasFallen && playerDistance < 0.5 && speed < 0.5 && facingBall > Math.cos(0.5),
  ended: ({ finished, state }) => finished || state.hasFallen,
  distance: ({ playerDistance }) => playerDistance,
});
