"""One of our teams as a participant on the AI World Cup's platform."""

import json
import logging
import math
import tempfile
import threading
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import shipped
from soccer_brains.native import compiled
from soccer_brains.observation import Command, Side
from soccer_brains.perception.estimator import Estimator, new_estimator
from soccer_brains.pitch import Pitch
from soccer_brains.senses import Percept, Senses
from soccer_brains.team.lineup import Team, new_squad
from soccer_brains.team.squad import Squad, play_percept
from soccer_bringup.backends.aiwc.common.participant import Frame, Participant
from soccer_bringup.backends.aiwc.latency import LatencyEstimator
from soccer_bringup.backends.aiwc.perception import NOISE, Perception
from soccer_bringup.backends.aiwc.speeds import CUBE_SLOTS, SLOTS, speeds_of

WARM_UP = 15.0  # The longest wait for compilation, in s. The platform gives up after 30.

log = logging.getLogger(__name__)


def compiled_squad(team: Team, pitch: Pitch, seed: int) -> Squad:
    """Compiles all that the team needs, if that is not cached."""
    compiled(play_percept)
    return new_squad(team, pitch, Side.RED, seed)


def _estimator(pitch: Pitch, latency: int) -> Estimator:
    """The estimator treats the latency of a command as that of a camera."""
    return new_estimator(Senses(delay=latency * pitch.frame, position_noise=NOISE, heading_noise=NOISE), pitch)


class Contestant(Participant):
    _ignored_errors = ()

    def __init__(self, team: Team, pitch: Pitch | None, seed: int, arguments: list[str]) -> None:
        super().__init__(arguments)
        self._team, self._given_pitch, self._seed = team, pitch, seed
        self._squad: Future[Squad] = Future()

    def init(self, info: dict[str, Any]) -> None:
        self._pitch, self._percept = self._given_pitch or pitch_of(info), Percept()
        if self._pitch.players != info["number_of_robots"]:
            raise BadInput(f"--pitch: has {self._pitch.players} a side, and the platform {info['number_of_robots']}")
        self._perception, self._slots = Perception(self._pitch, self._percept), CUBE_SLOTS if _cubes(info) else SLOTS
        if _cubes(info):
            self.set_default_formation()  # That platform waits for one, and takes zeros to mean its own.
        lockstep = info.get("lockstep")  # The platform takes a step before it reads the answer to a frame.
        self._latency = LatencyEstimator(self._pitch, 0 if lockstep else 1)
        self._commands = [Command()] * self._pitch.players
        self._estimator = _estimator(self._pitch, 0)
        warming = threading.Thread(target=self._warm_up, daemon=True)
        warming.start()
        warming.join(None if lockstep else WARM_UP)
        if not self._squad.done():
            log.warning("%s: still compiling, so its robots stand until that is done", self._team.name)

    def _warm_up(self) -> None:
        try:
            self._squad.set_result(compiled_squad(self._team, self._pitch, self._seed))
        except BaseException as error:
            self._squad.set_exception(error)

    def update(self, frame: Frame) -> None:
        self._perception.update(frame)
        self._latency.update([robot[Frame.TH] for robot in frame.coordinates[Frame.MY_TEAM]], bool(frame.reset_reason))
        if not self.frames_waiting:  # With frames queued, only the newest frame is worth an answer.
            if self._squad.done():
                self._play(self._squad.result())
            self.set_speeds(
                [each for command in self._commands for each in speeds_of(command, self._pitch, self._slots)]
            )
        self._latency.command(self._commands)

    def _play(self, squad: Squad) -> None:
        if self._estimator.delay != self._latency.frames:
            self._estimator = _estimator(self._pitch, self._latency.frames)
        compiled(play_percept)(squad, self._estimator, self._percept)
        self._commands = [player.command for player in squad.players]
        for shirt, command in enumerate(self._commands):
            self._perception.record_command(shirt, command)


def pitch_of(info: dict[str, Any]) -> Pitch:
    """The shipped pitch of the platform's size, or else `aiwc` with the platform's measurements."""
    for pitch in map(load_pitch, shipped("pitches")):
        if pitch.players == info["number_of_robots"] and math.dist((pitch.length, pitch.width), info["field"]) < 1e-3:
            return pitch
    robot = {"dribbles": False, "dives": False} if _cubes(info) else {}
    shirts = {"keeper": 0, "defender": 1, "forward": -1}
    measures = {
        "size": "robot_size",
        "height": "robot_height",
        "axle": "axle_length",
        "top_speed": "max_linear_velocity",
    }
    changes = {
        **dict(zip(("length", "width"), info["field"], strict=True)),
        **{box: dict(zip(("depth", "width"), info[box], strict=True)) for box in ("goal", "penalty_area")},
        "players": info["number_of_robots"],
        "centre_radius": info["goal"][1] / 2,
        "robots": {
            role: robot | {ours: info[theirs][shirt] for ours, theirs in measures.items()}
            for role, shirt in shirts.items()
        },
    }
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "the platform's pitch")
        file.write_text(json.dumps(changes))
        return load_pitch(str(file))


def _cubes(info: dict[str, Any]) -> bool:
    """Whether this is the platform of the 2020 World Cyber Games, whose robots are low and have no dribbler."""
    return "sliders_mass" not in info and info["robot_height"][-1] < info["robot_size"][-1]
