"""SuperTuxKart's camera, as an `image` agent gets it. That game's axes are left-handed, so +x is to the right."""

from __future__ import annotations

import math
from typing import Any

WIDTH, HEIGHT = 400, 300
# The game's camera falls back as a kart speeds up. These metres and degrees are for half of top speed.
BEHIND, ABOVE, PITCH = 2.5, 1.35, 12.4
FIELD_OF_VIEW = 80
NEAR, FAR = 1.0, 300.0

CAMERA = {
    "width": WIDTH,
    "height": HEIGHT,
    "view": "chase",
    "position": [0, ABOVE, -BEHIND],
    "pitch": PITCH,
    "fieldOfView": FIELD_OF_VIEW,
    "range": FAR,
}


def frame_of(image: Any) -> Any:
    """Bytes, mirrored into the game's axes."""
    return image[:, ::-1].astype("uint8", order="C")


def camera_behind(x: float, z: float, heading_x: float, heading_z: float) -> dict[str, Any]:
    """As in pystk, `projection.T @ view.T` takes a point of the world to the picture."""
    import numpy as np  # A `state` agent needs nothing installed.

    sine, cosine = math.sin(math.radians(PITCH)), math.cos(math.radians(PITCH))
    eye = np.array([x - BEHIND * heading_x, ABOVE, z - BEHIND * heading_z])
    right, ahead = [heading_z, 0, -heading_x], [cosine * heading_x, -sine, cosine * heading_z]
    view = np.eye(4, dtype=np.float32)
    view[:3, :3] = np.transpose([right, np.cross(ahead, right), ahead])
    view[3, :3] = -eye @ view[:3, :3]

    fov, aspect, stretch = math.radians(FIELD_OF_VIEW), WIDTH / HEIGHT, FAR / (FAR - NEAR)
    zoom = 1 / math.tan(fov / 2)
    projection = np.float32([[zoom / aspect, 0, 0, 0], [0, zoom, 0, 0], [0, 0, stretch, 1], [0, 0, -NEAR * stretch, 0]])
    return {"aspect": aspect, "fov": fov, "mode": 0, "projection": projection, "view": view}
