// The bot says what each player should do, and trained networks move its joints. The drills are `follow`, `dribble` and `kick`, each
// with a target, and `shoot`. `touchline arena describe football` lists all that a player sees.
export const level = 'drill';

export default function createAgent() {
  return {
    act(players) {
      const distances = players.map(distanceToBall);
      const nearest = distances.indexOf(Math.min(...distances));
      return players.map((player, index) => (index === nearest ? { drill: 'shoot' } : cover(player)));
    },
  };
}

// Places are [x, z] in metres. The team attacks +z, and the middle of the pitch is [0, 0].
function distanceToBall({ position, ballPosition }) {
  return Math.hypot(ballPosition[0] - position[0], ballPosition[1] - position[1]);
}

function cover({ ballPosition }) {
  return { drill: 'follow', target: [ballPosition[0] / 2, ballPosition[1] - 6] };
}
