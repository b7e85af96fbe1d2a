"""Small reels for the tests of the page, and the colours that it draws in."""

import base64
import json
import zlib

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.geometry import Vec
from soccer_brains.native import append
from soccer_brains.observation import NOBODY, Game, Observation, Phase, RobotState
from soccer_sim.physics.scene import Call, Event
from soccer_sim.viewer import Reel

PITCH = load_pitch("aiwc")
RED, BLUE, KEEPER, GOLD = (240, 72, 62), (47, 125, 246), (255, 157, 60), (255, 211, 77)
WHITE = (255, 255, 255)


def line_up(frame=0, pitch=PITCH, **game):
    """Red in a row at y = +1 and blue at y = -1, a metre apart and facing +x."""
    game = {"frame": frame, "clock": frame * pitch.frame, "half": 1, "phase": Phase.PLAY, "holder": NOBODY, **game}
    seen = Observation(game=Game(**game))
    for y in (1.0, -1.0):
        for shirt in range(pitch.players):
            append(seen.robots, RobotState(position=Vec(shirt - 2.0, y), active=True))
    return seen


def minute(red="Ants", blue="Bees"):
    """A pass at 5 s, a shot at 19 s, a goal at 20 s and half-time at 30 s."""
    calls = {100: Event(Call.PASS, 0, 1), 380: Event(Call.SHOT, 1, 3), 400: Event(Call.GOAL, 1, 3)}
    calls[600] = Event(Call.HALF_TIME)
    reel = Reel(PITCH, red, blue)
    for frame in range(1201):
        seen = line_up(frame, blue_goals=int(frame >= 400), half=1 if frame <= 600 else 2)
        reel.add(seen, [calls[frame]] if frame in calls else [])
    return reel


def still(seen, thoughts=(), pitch=PITCH):
    reel = Reel(pitch, "Ants", "Bees")
    reel.add(seen, thoughts=thoughts)
    return reel


def is_grass(colour):
    return colour in ((43, 133, 71), (49, 145, 79))


def unpacked(reel):
    """The content of a reel of one clip."""
    [clip] = reel.export()["clips"]
    return {"events": clip["events"], **json.loads(zlib.decompress(base64.b64decode(clip["packed"])))}
