"""What a policy's action makes a robot do: turn its wheels, or use one of the shipped skills."""

import math
from enum import IntEnum
from typing import Any

import numpy as np

from soccer_brains.custom.view import pass_speed
from soccer_brains.errors import BadInput
from soccer_brains.geometry import Vec, clamp, distance, polar
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record
from soccer_brains.observation import NOBODY, Command
from soccer_brains.pitch import Dive, on_pitch
from soccer_brains.player import Player
from soccer_brains.policy.features import viewed
from soccer_brains.prediction.motion import loft_for
from soccer_brains.world import Robot, World, has_ball, nearest_opponent

LEAP_FROM = 0.5  # A jump or dive takes a second to recover from, so its action must exceed this.
STRIDE = 0.15  # How far ahead a move aims, as a share of the pitch's length.
SHOT_WIDTH = 0.75  # Where a shot is aimed, as shares of the way to the post
SHOT_HEIGHT = 0.5  # and to the crossbar.

CONTROLS = ("wheels", "skills")
MAX_FRAME_SKIP = 100


class Skill(IntEnum):
    """North is the way that the team attacks."""

    STAND = 0
    INTERCEPT = 1
    MARK = 2
    SHOOT_RIGHT = 3
    SHOOT_CENTRE = 4
    SHOOT_LEFT = 5
    NORTH = 6
    NORTH_WEST = 7
    WEST = 8
    SOUTH_WEST = 9
    SOUTH = 10
    SOUTH_EAST = 11
    EAST = 12
    NORTH_EAST = 13
    PASS = 14  # To the first teammate. One action follows for each of the others.


class ActionVector(Record):
    """An action of either kind. Zero does nothing."""

    speed: float
    turn: float
    kick: float
    loft: float
    dribble: float
    jump: float
    dive: float
    skill: float


WHEELS = tuple(ActionVector.kinds)[:-1]


class Controller(Record):
    """Applies a policy's actions for one robot."""

    shirt: int
    uses_skills: bool
    frame_skip: int
    latest: ActionVector  # The policy's latest action,
    current: ActionVector  # and the one in force.
    intent: Intent
    command: Command


def apply_action(controller: Controller, world: World) -> None:
    """Write the intent, and for DRIVE the command. A new action counts only in the frame that it was chosen for."""
    robot = world.teammates[controller.shirt]
    if world.frame % controller.frame_skip == 0:
        controller.current = controller.latest
    if controller.uses_skills:
        controller.intent = _skill(int(controller.current.skill), world, robot)
    else:
        controller.intent = Intent(Action.DRIVE)
        _drive(controller.command, controller.current, world, robot)


def follow_policy(controller: Controller, me: Player, world: World) -> Intent:
    """The tactic of a player whose actions come from a policy."""
    apply_action(controller, world)
    me.command = controller.command
    return controller.intent


def _drive(command: Command, action: ActionVector, world: World, robot: Robot) -> None:
    pitch, top = world.pitch, robot.build.top_speed
    turn = clamp(action.turn, -1.0, 1.0)
    speed = clamp(action.speed, abs(turn) - 1.0, 1.0 - abs(turn))  # Turning has priority over speed.
    command.left, command.right = (speed - turn) * top, (speed + turn) * top
    command.kick = clamp(action.kick, 0.0, 1.0) * pitch.kicker.top_speed
    command.loft = clamp(action.loft, 0.0, 1.0) * pitch.kicker.top_loft
    command.dribble = action.dribble > 0.0
    command.jump, command.dive = 0.0, Dive.NONE
    if robot.build.dives and action.dive > LEAP_FROM:
        command.dive = Dive.HIGH_LEFT if action.jump > LEAP_FROM else Dive.LOW_LEFT
    elif robot.build.dives and action.dive < -LEAP_FROM:
        command.dive = Dive.HIGH_RIGHT if action.jump > LEAP_FROM else Dive.LOW_RIGHT
    elif action.jump > LEAP_FROM:
        command.jump = min(action.jump, 1.0) * pitch.jumping.top_speed


def _skill(skill: int, world: World, robot: Robot) -> Intent:
    pitch, ball, mine = world.pitch, world.ball.position, has_ball(world, robot.shirt)
    if skill == Skill.STAND:
        return Intent(Action.NONE, "policy")
    if skill == Skill.MARK:
        opponent = nearest_opponent(world, robot.position)
        return Intent(Action.MARK, "policy", opponent.position, opponent.shirt)
    if Skill.NORTH.value <= skill < Skill.PASS.value:
        way = polar((skill - Skill.NORTH.value) * math.tau / 8) * (STRIDE * pitch.length)
        target = on_pitch(pitch, robot.position + way, robot.build.size)
        return Intent(Action.DRIBBLE if mine else Action.RUN, "policy", target)
    if skill == Skill.INTERCEPT or (robot.build.dribbles and not mine):  # The ball must be won before it is kicked.
        return Intent(Action.INTERCEPT, "policy", ball)
    hardest = pitch.kicker.top_speed
    if skill < Skill.PASS.value:
        target = Vec(pitch.length / 2, (skill - Skill.SHOOT_CENTRE.value) * SHOT_WIDTH * pitch.goal.width / 2)
        loft = loft_for(pitch, min(distance(ball, target), pitch.length / 3), SHOT_HEIGHT * pitch.goal.height, hardest)
        return Intent(Action.SHOOT, "policy", target, NOBODY, hardest, loft)
    index = skill - Skill.PASS.value
    mate = world.teammates[index + (index >= robot.shirt)]
    speed = pass_speed(pitch, distance(ball, mate.position))
    return Intent(Action.PASS, "policy", mate.position, mate.shirt, speed)


def action_count(controls: str, players: int) -> int:
    """The number of skills, or of numbers in an action."""
    return Skill.PASS + players - 1 if controls == "skills" else len(WHEELS)


class ActionWriter:
    """Checks actions and writes them to `Controller` records, given as an array with their bytes on its last axis."""

    def __init__(self, controls: str, players: int, memory: np.ndarray, batch: tuple[int, ...]) -> None:
        numbers = viewed(memory[..., Controller.offsets["latest"] : Controller.offsets["current"]], np.float64)
        uses_skills, count = controls == "skills", action_count(controls, players)
        self._latest = numbers[..., len(WHEELS)] if uses_skills else numbers[..., :count]
        self._shape = batch if uses_skills else (*batch, count)
        self._skills = count if uses_skills else 0

    def write(self, actions: Any) -> None:
        """Nothing is written unless all are valid."""
        try:
            given = np.asarray(actions)
        except ValueError:
            raise BadInput(f"actions: expected the shape {self._shape}, but their lengths differ") from None
        if given.shape != self._shape:
            raise BadInput(f"actions: expected the shape {self._shape}, not {given.shape}")
        if given.dtype.kind not in ("iu" if self._skills else "iuf"):
            raise BadInput(f"actions: expected {'whole ' if self._skills else ''}numbers, not {given.dtype}")
        valid = (given >= 0) & (given < self._skills) if self._skills else np.isfinite(given)
        if np.count_nonzero(valid) < given.size:
            place = tuple(np.argwhere(~valid)[0].tolist())
            wanted = f"a skill from 0 to {self._skills - 1}" if self._skills else "a finite number"
            raise BadInput(f"actions{list(place) or ''}: expected {wanted}, not {given[place]}")
        self._latest[...] = given.reshape(self._latest.shape)
