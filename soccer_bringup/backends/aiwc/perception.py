"""The platform's frames as percepts. It always shows a team attacking +x, so we are always red in the first half.

Frames have no speeds, which the tracker estimates, and do not say who dribbles or is busy, which is inferred here.
"""

import math

from soccer_brains.geometry import NEVER, TINY, Vec, distance, dot, polar
from soccer_brains.native import append
from soccer_brains.observation import NOBODY, Command, Phase
from soccer_brains.pitch import Dive, Pitch, in_their_area
from soccer_brains.senses import BallBlob, Percept, RobotBlob
from soccer_bringup.backends.aiwc.common.participant import Frame, Game
from soccer_bringup.backends.aiwc.encoder import PAUSES, POSSESSION_HEIGHT, STANDING_Z, STATES

PHASES = {state: phase for phase, state in STATES.items()}
STOPS = {Game.HALFTIME, Game.EPISODE_END}
NOISE = 0.001  # Positions are exact, but the tracker needs some noise.
IN_DRIBBLER = 0.01  # A ball this near a dribbler's place for it is in the dribbler.
CLEARING = 2  # Frames for which a ball that we have kicked may still be seen at the kicker.


class Perception:
    def __init__(self, pitch: Pitch, percept: Percept) -> None:
        self._pitch, self._percept, self._game = pitch, percept, percept.status.game
        self._game.frame, self._game.half, self._game.last_touch = -1, 1, NOBODY
        percept.status.sensed = (1 << pitch.players) - 1
        self._ball, self._robots = Vec(0.0, 0.0), list[RobotBlob]()
        self._forget()

    def _forget(self) -> None:
        players = self._pitch.players
        self._dribbling, self._busy_until = [False] * players, [0.0] * players
        self._touchers: set[int] = set()  # The robots that touched the ball last.
        self._kicker, self._launch = NOBODY, -NEVER

    def update(self, frame: Frame) -> None:
        """Call this for every frame, even one that is not played."""
        ours, theirs, ball = frame.coordinates
        robots, status, picture = [*ours, *theirs], self._percept.status, self._percept.picture
        self._ball = Vec(ball[Frame.X], ball[Frame.Y])
        self._robots = [
            RobotBlob(index, Vec(x, y), heading, _above(z, STANDING_Z), 0.0)
            for index, (x, y, z, heading, *_) in enumerate(robots)
        ]
        height = _above(ball[Frame.Z], self._pitch.ball.radius)
        picture.balls.count = picture.robots.count = 0
        append(picture.balls, BallBlob(self._ball, height, NOISE))
        for blob in self._robots:
            append(picture.robots, blob)
        self._follow_game(frame)
        self._touchers = {index for index, robot in enumerate(robots) if robot[Frame.TOUCH]} or self._touchers
        self._game.holder = self._holder() if height == 0.0 else NOBODY
        status.active = sum(bool(robot[Frame.ACTIVE]) << index for index, robot in enumerate(robots))
        status.busy = sum((self._game.clock < until - TINY) << shirt for shirt, until in enumerate(self._busy_until))

    def record_command(self, shirt: int, command: Command) -> None:
        """Record the command that was sent to that robot."""
        pitch, now = self._pitch, self._game.clock
        self._dribbling[shirt] = command.dribble
        if now < self._busy_until[shirt] - TINY:
            return
        if command.kick > 0.0 and self._may_play(shirt, pitch.kicker.reach, pitch.kicker.half_angle):
            self._kicker, self._launch = shirt, now + pitch.kicker.wind_up
            self._busy_until[shirt] = now + pitch.kicker.duration
        elif command.dive != Dive.NONE:
            upright = pitch.diving.moves[command.dive].lean == 0.0
            self._busy_until[shirt] = now + pitch.diving.recovery - upright * pitch.diving.down_time / 2
        elif command.jump > 0.0:
            self._busy_until[shirt] = now + pitch.jumping.recovery

    def _follow_game(self, frame: Frame) -> None:
        game, players = self._game, self._pitch.players
        game.frame += 1
        game.clock = game.frame * self._pitch.frame
        game.red_goals, game.blue_goals = frame.score
        game.phase = Phase.STOPPED if frame.reset_reason in STOPS else PHASES.get(frame.game_state, Phase.PLAY)
        shirt = 0 if game.phase == Phase.GOAL_KICK else players - 1
        game.taker = shirt + players * (not frame.ball_ownership) if game.phase in STATES else NOBODY
        if frame.reset_reason in PAUSES:
            game.placements += 1
            self._percept.status.spot = self._ball
            self._forget()

    def _holder(self) -> int:
        pitch, game, dribbler = self._pitch, self._game, self._pitch.dribbler
        if game.clock < self._launch + CLEARING * pitch.frame + TINY:
            return self._kicker if game.clock < self._launch + TINY else NOBODY
        gaps = [distance(self._ball, each.position + polar(each.heading) * dribbler.carry) for each in self._robots]
        nearest = min(range(len(gaps)), key=gaps.__getitem__)
        if game.phase != Phase.PLAY or nearest >= pitch.players or not self._may_play(nearest, *self._zone(nearest)):
            return NOBODY
        if not pitch.builds[nearest].dribbles:
            return nearest if nearest in self._touchers else NOBODY
        taken = gaps[nearest] < IN_DRIBBLER or nearest in self._touchers or game.holder == nearest
        return nearest if taken and self._dribbling[nearest] else NOBODY

    def _zone(self, shirt: int) -> tuple[float, float]:
        dribbler = self._pitch.dribbler
        return dribbler.keep if self._game.holder == shirt else dribbler.reach, dribbler.half_angle

    def _may_play(self, shirt: int, reach: float, half_angle: float) -> bool:
        robot = self._robots[shirt]
        offset = self._ball - robot.position
        banned = self._pitch.rules.area_ban and in_their_area(self._pitch, robot.position, 0.0)
        ahead = dot(offset, polar(robot.heading)) >= abs(offset) * math.cos(half_angle)
        return abs(offset) <= reach and ahead and not banned


def _above(z: float, resting: float) -> float:
    return z - resting if z - resting > POSSESSION_HEIGHT else 0.0
