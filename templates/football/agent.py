"""The bot says what each player should do, and trained networks move its joints. The drills are `follow`, `dribble` and
`kick`, each with a target, and `shoot`. `touchline arena describe football` lists all that a player sees."""

from math import dist

level = "drill"


class Agent:
    def act(self, players):
        nearest = min(players, key=lambda player: dist(player.position, player.ballPosition))
        return [{"drill": "shoot"} if player is nearest else cover(player) for player in players]


def create_agent(seat):
    return Agent()


def cover(player):
    """Places are [x, z] in metres. The team attacks +z, and the middle of the pitch is [0, 0]."""
    x, z = player.ballPosition
    return {"drill": "follow", "target": [x / 2, z - 6]}
