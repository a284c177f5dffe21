"""`touchline arena describe ARENA` lists all that a player sees and can do."""

import random


class Agent:
    def __init__(self, seat):
        self.size = seat.action.size

    def act(self, observations):
        """One action for each observation: named fields, or as here every number in layout order."""
        return [[random.random() / 10 for _ in range(self.size)] for _ in observations]


def create_agent(seat):
    return Agent(seat)
