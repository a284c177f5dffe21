// A football bot at the level `latent`. It draws each latent from the prior, so its players move as they please.
//   touchline match football wanderer.js idle --watch
export const level = 'latent';

const normal = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());

export default function createAgent(seat) {
  return {
    act: (observations) => observations.map(() => ({ latent: Array.from({ length: seat.action.size }, normal) })),
  };
}
