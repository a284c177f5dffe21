"""`touchline arena describe hockey` lists all that a kart sees and can do."""

from math import atan2, cos, sin


class Agent:
    def act(self, observations):
        return [drive(seen) for seen in observations]


def create_agent(seat):
    return Agent()


def drive(seen):
    """Points are [x, z] as the kart sees them: z is straight ahead, and positive steer turns towards +x."""
    puck, goal, speed = seen.puck, seen.goal, seen.velocity[1]
    # Aim at the side of the puck that faces away from the goal.
    shot = atan2(goal[0] - puck[0], goal[1] - puck[1])
    bearing = atan2(puck[0] - 1.2 * sin(shot), puck[1] - 1.2 * cos(shot))
    steer = max(-1, min(1, 4 * bearing))

    # Brake without throttle reverses, and in reverse the steering works the other way round.
    behind = abs(bearing) > 1.2
    return {"acceleration": not behind and speed < 15, "brake": behind, "steer": -steer if speed < 0 else steer}
