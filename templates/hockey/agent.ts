import type { Action, Bot, Observation } from 'touchline';

// `touchline arena describe hockey` lists all that a kart sees and can do.
export default function createAgent(): Bot {
  return { act: (observations) => observations.map(drive) };
}

// Points are [x, z] as the kart sees them: z is straight ahead, and positive steer turns towards +x.
function drive({ puck, goal, velocity }: Observation): Action {
  // Aim at the side of the puck that faces away from the goal.
  const shot = Math.atan2(goal[0] - puck[0], goal[1] - puck[1]);
  const bearing = Math.atan2(puck[0] - 1.2 * Math.sin(shot), puck[1] - 1.2 * Math.cos(shot));
  const steer = Math.max(-1, Math.min(1, 4 * bearing));
  const speed = velocity[1];

  // Brake without throttle reverses, and in reverse the steering works the other way round.
  const behind = Math.abs(bearing) > 1.2;
  return { acceleration: !behind && speed < 15 ? 1 : 0, brake: behind, steer: speed < 0 ? -steer : steer };
}
