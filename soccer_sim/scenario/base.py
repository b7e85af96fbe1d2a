"""A match that a test arranges and reads. All is in the pitch's frame, where red attacks +x in the first half."""

import math
from enum import IntEnum
from os import PathLike
from typing import Any, NamedTuple

from soccer_brains.custom import Custom
from soccer_brains.custom.remote import RemoteControl, take_over
from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import number, one_of, section, validate
from soccer_brains.files.team_file import custom_team, load_team
from soccer_brains.geometry import Vec
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Copyable
from soccer_brains.observation import NOBODY, Ball, Command, Phase, Side, robot_name, robot_names
from soccer_brains.pitch import Pitch, Restart
from soccer_brains.player import Player
from soccer_brains.restarts import has_restart
from soccer_brains.senses import Senses
from soccer_brains.team.lineup import Team
from soccer_brains.world import World
from soccer_sim.match import Match
from soccer_sim.physics.parking import park_robot
from soccer_sim.physics.scene import Body, Call, place_ball, place_robot
from soccer_sim.rules.referee import play_on, resume
from soccer_sim.simulator import observe
from soccer_sim.viewer import Capture, capture_match

LARGEST = 100.0  # The limit of a height, a speed or an angle.

Lineup = Team | str | PathLike[str] | Custom  # A team, what `soccer match` would call it, or one brain for every shirt.


class ScenarioEvent(NamedTuple):
    time: float
    call: Call
    side: str | None  # "red" or "blue": who did it, or who is awarded the set piece.
    robot: str | None


class BaseScenario(Copyable):
    """The match starts at red's kick-off. Robots are named "red_0" (the keeper), "red_1" and so on.

    With `fouls=False` the referee calls goals and a ball out of play, but no foul, loitering or deadlock.
    """

    def __init__(
        self,
        red: Lineup = "idle",
        blue: Lineup = "idle",
        *,
        pitch: Pitch | str | PathLike[str] = "aiwc",
        seed: int = 0,
        duration: float = 600.0,
        fouls: bool = True,
        senses: Senses | str | None = None,
    ) -> None:
        self.pitch = pitch if isinstance(pitch, Pitch) else load_pitch(str(pitch))
        self.match = Match(_team(red), _team(blue), self.pitch, seed, duration, senses)
        self.scene = self.match.simulator.scene
        self.names = robot_names(self.pitch.players)
        self.events: list[ScenarioEvent] = []
        self.reel = capture_match(self.match).reel
        self._players = [player for squad in self.match.squads for player in squad.players]
        self._orders: dict[int, RemoteControl] = {}
        self._removed: set[int] = set()
        self._capture: Capture | None = None  # None while the last change is not yet in the replay.
        self.match.simulator.referee.calls_fouls = fouls

    # Arranging

    def place(self, robot: str, x: float, y: float, heading: float = 0.0, speed: float = 0.0) -> None:
        body = self.robot(robot)
        self._check(robot, x, y, heading=heading, speed=speed)
        if body.index in self._removed:
            self._removed.remove(body.index)
            body.build, body.active = self.pitch.builds[body.shirt], self.phase == Phase.PLAY
        place_robot(self.scene, body, Vec(x, y), heading)
        body.speed = speed
        self._changed()

    def place_ball(
        self, x: float, y: float, velocity: tuple[float, float] = (0.0, 0.0), height: float = 0.0, climb: float = 0.0
    ) -> None:
        """Put the ball down in open play."""
        self._check("ball", x, y, speed=math.hypot(*velocity), height=height, climb=climb)
        place_ball(self.scene, Vec(x, y), height)
        self.ball.velocity, self.ball.climb = Vec(*velocity), climb
        self.scene.events.count = 0
        play_on(self.scene)
        self._changed()

    def give_ball(self, robot: str) -> None:
        """Put the ball at the robot's front in open play, and in its dribbler if it has one."""
        body, game = self.robot(robot), self.scene.game
        self.place_ball(*body.position + body.facing * self.pitch.dribbler.carry)
        game.holder, game.last_touch = body.index if body.build.dribbles else NOBODY, body.index
        self._changed()

    def award(self, restart: Restart, side: str, flank: float = 1.0) -> None:
        """Set out a set piece for "red" or "blue", on the flank whose y has the sign of `flank`."""
        _expect(Restart, restart)
        if not has_restart(self.pitch, restart):
            raise BadInput(f"restart: the rules of this pitch have no {restart.name.lower()}")
        referee = self.match.simulator.referee
        referee.restart, referee.restart_side, referee.restart_flank = restart, _side(side), flank
        self.scene.events.count = 0
        resume(referee, self.scene)
        self._changed()

    def remove(self, *robots: str) -> None:
        """Take robots off the pitch until they are placed again."""
        self._removed.update(self.robot(robot).index for robot in robots)
        self._changed()

    def only(self, *robots: str) -> None:
        """Take all other robots off the pitch."""
        kept = {self.names[self.robot(robot).index] for robot in robots}
        self.remove(*set(self.names) - kept)

    def command(self, robot: str, **fields: Any) -> None:
        """From now on the robot gets this `Command` in every frame, whatever its brain wants."""
        validate(robot, section(dict.fromkeys(Command.kinds, object)), fields)
        self._order(robot, Intent(Action.DRIVE, "told to"), Command(**fields))

    def intend(self, robot: str, intent: Intent) -> None:
        """From now on the robot's skills carry out this intent. Like any, it is in the frame of the robot's team."""
        self._order(robot, intent, Command())

    # Reading

    @property
    def time(self) -> float:
        return self.scene.game.clock

    @property
    def phase(self) -> Phase:
        return self.scene.game.phase

    @property
    def score(self) -> tuple[int, int]:
        return self.scene.game.red_goals, self.scene.game.blue_goals

    @property
    def ball(self) -> Ball:
        """A live view of the ball, which changes as play goes on."""
        return self.scene.ball

    @property
    def removed(self) -> list[str]:
        """The robots that have been taken off the pitch."""
        return [self.names[index] for index in sorted(self._removed)]

    @property
    def holder(self) -> str | None:
        """The robot that has the ball."""
        return self._name(self.scene.game.holder)

    @property
    def last_touch(self) -> str | None:
        return self._name(self.scene.game.last_touch)

    def robot(self, name: str) -> Body:
        """A live view of the robot, which changes as play goes on."""
        return self.scene.bodies[self.names.index(validate("robot", one_of(self.names), name))]

    def player(self, name: str) -> Player:
        """The robot's player, with its intent, signal and command."""
        return self._players[self.robot(name).index]

    def world(self, name: str) -> World:
        """What the robot's player believed when it last decided, in the frame of its team."""
        body = self.robot(name)
        return self.match.world(Side(body.side), body.shirt)

    def happened(self, call: Call, by: str | None = None) -> list[ScenarioEvent]:
        """The events of that kind so far. `by` is a side or a robot."""
        _expect(Call, call)
        by = by and validate("by", one_of(["red", "blue", *self.names]), by)
        return [each for each in self.events if each.call == call and by in (None, each.side, each.robot)]

    # Playing

    def step(self) -> None:
        """Play one frame."""
        capture = self._replay_capture()
        self._advance()
        self._park_removed()
        capture.add_frame()
        for call, side, shirt in self.scene.events:
            team = None if side == NOBODY else Side(side).name.lower()
            self.events.append(
                ScenarioEvent(self.time, call, team, None if shirt == NOBODY else robot_name(side, shirt))
            )

    def _advance(self) -> None:
        self.match.advance()

    def _replay_capture(self) -> Capture:
        if self._capture is None:
            self._capture = capture_match(self.match, self.reel)
            self._capture.add_frame()
        return self._capture

    def _changed(self) -> None:
        self._park_removed()
        self._capture = None

    def _park_removed(self) -> None:
        for index in self._removed:
            park_robot(self.scene, self.scene.bodies[index])
        observe(self.match.simulator)

    def _order(self, robot: str, intent: Intent, command: Command) -> None:
        index, player = self.robot(robot).index, self.player(robot)
        if index not in self._orders:
            self._orders[index] = take_over(player)
            self._changed()
        self._orders[index].intent, self._orders[index].command = intent, command
        player.intent = intent  # At once, even if it was aiming a kick.

    def _name(self, index: int) -> str | None:
        return None if index == NOBODY else self.names[index]

    def _check(self, what: str, x: float, y: float, **others: float) -> None:
        limits = {"x": self.pitch.length / 2 + self.pitch.goal.depth, "y": self.pitch.width / 2}
        for name, given in {"x": x, "y": y, **others}.items():
            limit = limits.get(name, LARGEST)
            validate(f"{what}: {name}", number(0 if name == "height" else -limit, limit), float(given))


def _team(given: Lineup) -> Team:
    if isinstance(given, str | PathLike):
        return load_team(str(given))
    return given if isinstance(given, Team) else custom_team(given)


def _expect(kind: type[IntEnum], given: object) -> None:
    """Refuse a string or another enum's member, with which a test could pass by mistake."""
    if not isinstance(given, kind):
        raise BadInput(f"expected one of {', '.join(f'{kind.__name__}.{each.name}' for each in kind)}, not {given!r}")


def _side(name: str) -> Side:
    return Side[validate("side", one_of(("red", "blue")), name).upper()]
