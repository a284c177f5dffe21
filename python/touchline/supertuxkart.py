"""Lets a SuperTuxKart `Team` play unchanged, by translating observations back into that game's world frame."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import cycle, islice
from typing import Any

from .observation import Observation
from .supertuxkart_camera import camera_behind, frame_of

WEIGHTS = {
    **dict.fromkeys(["hexley", "kiki", "sara_the_racer", "wilber"], "light"),
    **dict.fromkeys(["amanda", "beastie", "pidgin", "puffy"], "heavy"),
}
DEFAULT_KART = "tux"
BUTTONS = {"brake", "nitro", "drift", "rescue", "fire"}
# All that an image agent observes beside its pictures.
OWN_FIELDS = ("position", "heading", "velocity", "item")

KART_SIZE = (1.1, 0.7, 1.6)
KART_HEIGHT = 0.3
PUCK_SIZE = 2.53
PUCK_HEIGHT = 0.37
GOAL_X, GOAL_Z = 10.45, 64.5

# x, z, velocity and heading, in the world's frame.
Motion = tuple[float, float, float, float, float, float]


class TeamAdapter:
    def __init__(self, team: Any, seat: Any) -> None:
        self._team = team
        self._sees = getattr(team, "agent_type", None) == "image"
        self._side = seat.team
        self._sign = 1 if seat.team == 0 else -1
        chosen = team.new_match(seat.team, seat.players) or DEFAULT_KART
        self._names = list(islice(cycle([chosen] if isinstance(chosen, str) else chosen), seat.players))
        self.loadout = [WEIGHTS.get(name, "medium") for name in self._names]

    def act(self, observations: list[Observation]) -> Any:
        first = observations[0]
        players = [
            self._player(2 * i + self._side, self._names[i], self._own(seen)) for i, seen in enumerate(observations)
        ]
        for i, seen in enumerate(observations):
            if any(seen.get("item", [])):
                players[i]["kart"]["powerup"] = {"type": 1 + list(seen.item).index(1), "num": 1}
        if self._sees:
            actions = self._team.act(players, [frame_of(seen.image) for seen in observations])
        else:
            opponents = [
                self._player(2 * i + 1 - self._side, DEFAULT_KART, motion)
                for i, motion in enumerate(self._opponents(first))
            ]
            actions = self._team.act(players, opponents, self._soccer(first))
        if actions is None:
            actions = []
        if not isinstance(actions, (list, tuple)):
            return actions
        # As in the course's runner, a kart with no action does nothing, and an action with no kart is dropped.
        actions = [*actions, *[{}] * len(players)][: len(players)]
        return [_buttons_as_booleans(action) if isinstance(action, Mapping) else action for action in actions]

    def _own(self, seen: Observation) -> Motion:
        x, z = (self._sign * value for value in seen.position)
        heading = [self._sign * value for value in seen.heading]
        return (x, z, *_out_of_kart_frame(*seen.velocity, *heading), *heading)

    def _opponents(self, seen: Observation) -> list[Motion]:
        own_x, own_z, _, _, *heading = self._own(seen)
        motions = []
        for kart in seen.opponents:
            (x, z), velocity, facing = (_out_of_kart_frame(*kart[at : at + 2], *heading) for at in (0, 2, 4))
            motions.append((own_x + x, own_z + z, *velocity, *facing))
        return motions

    def _player(self, number: int, name: str, motion: Motion) -> dict[str, Any]:
        x, z, vx, vz, heading_x, heading_z = map(float, motion)
        half_turn = math.atan2(heading_x, heading_z) / 2
        nose = KART_SIZE[2] / 2
        kart = {
            "id": number,
            "player_id": number,
            "name": name,
            "location": [x, KART_HEIGHT, z],
            "front": [x + nose * heading_x, KART_HEIGHT, z + nose * heading_z],
            "rotation": [0.0, math.sin(half_turn), 0.0, math.cos(half_turn)],
            "velocity": [vx, 0.0, vz],
            "size": list(KART_SIZE),
            "max_steer_angle": 0.45,
            "wheel_base": 0.87,
            "attachment": {"type": 0, "time_left": 0.0},
            "powerup": {"type": 0, "num": 0},
            "jumping": False,
            "shield_time": 0.0,
            "lives": 0,
            "race_result": False,
            "finished_laps": 0,
            "finish_time": 0.0,
            "lap_time": 0.0,
            "distance_down_track": 0.0,
            "overall_distance": 0.0,
        }
        return {"kart": kart, "camera": camera_behind(x, z, heading_x, heading_z) if self._sees else {}}

    def _soccer(self, seen: Observation) -> dict[str, Any]:
        x, z = (self._sign * value for value in seen.puckPosition)
        return {
            "score": [int(goals) for goals in seen.score[:: self._sign]],
            "goal_line": [[[side * GOAL_X, 0.0, end * GOAL_Z] for side in (end, -end)] for end in (-1, 1)],
            "ball": {"id": 0, "location": [x, PUCK_HEIGHT, z], "size": PUCK_SIZE},
        }


def _out_of_kart_frame(x: float, z: float, heading_x: float, heading_z: float) -> tuple[float, float]:
    return x * heading_z + z * heading_x, z * heading_z - x * heading_x


def _buttons_as_booleans(action: Mapping[str, Any]) -> dict[str, Any]:
    """SuperTuxKart takes any value but zero as pressed. NaN is passed on, to be refused."""
    return {name: bool(value) if name in BUTTONS and value == value else value for name, value in action.items()}
