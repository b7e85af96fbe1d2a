"""Encodes a match as the platform sends it to one team: its `info`, and then its frames."""

import math
from random import Random
from typing import Any

from soccer_brains.geometry import wrapped
from soccer_brains.observation import STEPS, Phase, Side, attack_direction
from soccer_bringup.backends.aiwc.common.participant import Game
from soccer_sim.match import Match
from soccer_sim.physics.scene import Call

STANDING_Z = 0.045
REPORTED_BALL = 0.8  # The platform gives its ball's radius as 0.04, though it is 0.05.
GOAL_AREA = (4 / 9, 13 / 18)  # As shares of the penalty area.
POSSESSION_TIME, POSSESSION_SPEED = 0.13, 0.5  # The zone grows by this time at the ball's relative speed, or this one.
POSSESSION_HEIGHT = 0.01
STATES = {
    Phase.KICK_OFF: Game.STATE_KICKOFF,
    Phase.GOAL_KICK: Game.STATE_GOALKICK,
    Phase.CORNER: Game.STATE_CORNERKICK,
    Phase.PENALTY: Game.STATE_PENALTYKICK,
}
REASONS = {Phase.GOAL_KICK: Game.GOALKICK, Phase.CORNER: Game.CORNERKICK, Phase.PENALTY: Game.PENALTYKICK}
# The platform's `time` runs on through its pauses, which take this long before a frame with each reason.
PAUSES = {
    **dict.fromkeys((Game.GAME_START, Game.SCORE_MYTEAM, Game.SCORE_OPPONENT), 4.0),
    **dict.fromkeys((Game.DEADLOCK, *REASONS.values()), 2.0),
}


def info_of(match: Match, side: Side, key: str) -> dict[str, Any]:
    """The answer to `get_info`. Quantities that our simulator does not model have the platform's values."""
    pitch, area, builds = match.pitch, match.pitch.penalty_area, list(match.pitch.builds)
    roles = [0 if shirt == 0 else 1 if 2 * shirt < pitch.players else 2 for shirt in range(pitch.players)]
    wheels = [(0.15, 0.1, 0.1)[role] * min(build.mass, 1.0) for role, build in zip(roles, builds, strict=True)]
    own, other = match.teams[side].name, match.teams[1 - side].name
    return {
        "field": [pitch.length, pitch.width],
        "goal": [pitch.goal.depth, pitch.goal.width],
        "penalty_area": [area.depth, area.width],
        "goal_area": [round(area.depth * GOAL_AREA[0], 4), round(area.width * GOAL_AREA[1], 4)],
        "ball_radius": round(pitch.ball.radius * REPORTED_BALL, 4),
        "ball_mass": 0.0184,
        "robot_size": [build.size for build in builds],
        "robot_height": [build.height for build in builds],
        "axle_length": [build.axle for build in builds],
        "robot_body_mass": [round(build.mass - 2 * wheel, 4) for build, wheel in zip(builds, wheels, strict=True)],
        "wheel_radius": [build.wheel_radius for build in builds],
        "wheel_mass": wheels,
        "sliders_mass": [(2.5, 1.0, 1.0)[role] for role in roles],
        "max_linear_velocity": [build.top_speed for build in builds],
        "max_torque": [(0.8, 1.2, 0.4)[role] for role in roles],
        "resolution": [640, 480],
        "number_of_robots": pitch.players,
        "codewords": [0, 31, 227, 364, 437],
        "game_time": match.duration / 2,
        "team_info": [[["name_a", own], ["rating", 0]], [["name_b", other], ["rating", 0]]],
        "key": key,
        "keyboard": False,
        "lockstep": True,  # Our extension: the simulator waits for each reply, and applies it at once.
    }


class FrameEncoder:
    def __init__(self, match: Match, side: Side) -> None:
        self._side, self._pitch, self._scene = side, match.pitch, match.simulator.scene
        self._game, self._ball = self._scene.game, match.simulator.observation.ball
        players = self._pitch.players
        robots = list(zip(match.simulator.observation.robots, self._scene.bodies, strict=True))
        self._robots = robots[side * players :] + robots[: side * players]
        self._noses = [build.size / 2 + self._pitch.ball.radius * REPORTED_BALL for build in self._pitch.builds] * 2
        self._flags = [(False, False)] * len(robots)  # Touch and possession, which are reported a frame late.
        self._half, self._placements, self._score, self._paused = 0, -1, [0, 0], 0.0
        self._random = Random(f"{match.seed}/{side.name} frames").random
        self._state, self._ours = Game.STATE_KICKOFF, False

    def frame(self) -> dict[str, Any] | None:
        """Encode the present frame, or give None while play is stopped. Call this once for each frame."""
        game, players = self._game, self._pitch.players
        score = [game.red_goals, game.blue_goals][:: -1 if self._side else 1]
        reason = self._reason(score)
        if reason is None:
            return None
        if game.phase not in (Phase.STOPPED, Phase.FULL_TIME):
            self._state = STATES.get(game.phase, Game.STATE_DEFAULT)
        if game.phase in STATES:
            self._ours = game.taker // players == self._side
        if reason in PAUSES:
            self._paused += PAUSES[reason]
            self._flags = [(False, False)] * len(self._flags)
        self._half, self._placements, self._score = game.half, game.placements, score
        return {
            "time": round(game.clock + self._paused, 4),
            "score": score,
            "reset_reason": reason,
            "game_state": self._state,
            "ball_ownership": self._ours,
            "half_passed": game.half == 2,
            "subimages": [],
            "coordinates": self._coordinates(),
            "EOF": True,
        }

    def _reason(self, score: list[int]) -> int | None:
        game = self._game
        if game.phase == Phase.FULL_TIME:
            return Game.GAME_END
        if game.phase == Phase.STOPPED:
            return Game.HALFTIME if any(event.call == Call.HALF_TIME for event in self._scene.events) else None
        if game.half != self._half:
            return Game.GAME_START
        if score != self._score:
            return Game.SCORE_MYTEAM if score[0] > self._score[0] else Game.SCORE_OPPONENT
        return Game.NONE if game.placements == self._placements else REASONS.get(game.phase, Game.DEADLOCK)

    def _coordinates(self) -> list[Any]:
        flip, players = attack_direction(self._pitch, self._side, self._game.half), self._pitch.players
        ball, turn = self._ball.position, 0.0 if flip > 0.0 else math.pi
        robots = []
        for place, (robot, body) in enumerate(self._robots):
            x, y = robot.position
            *spot, heading = self._dithered(x * flip, y * flip, STANDING_Z + robot.height, robot.heading + turn)
            robots.append([*spot, wrapped(heading), robot.active, *self._flags[place]])
            near = math.hypot(ball.x - x, ball.y - y) < 2.0  # This skips the test for most robots.
            self._flags[place] = (body.touched, near and self._possesses(place))
        height = self._ball.height + self._pitch.ball.radius
        return [robots[:players], robots[players:], self._dithered(ball.x * flip, ball.y * flip, height)]

    def _dithered(self, *numbers: float) -> list[float]:
        """Add noise below our resolution. Teams divide by gaps, which on the platform are never exactly zero."""
        return [number + (self._random() - 0.5) / STEPS for number in numbers]

    def _possesses(self, place: int) -> bool:
        """The platform's flag says only that the ball is close ahead, so several robots may have it."""
        ball, (robot, body) = self._ball, self._robots[place]
        offset, closing = ball.position - robot.position, abs(ball.velocity - body.facing * robot.speed)
        if abs(offset) >= self._noses[place] + POSSESSION_TIME * max(closing, POSSESSION_SPEED):
            return False
        ahead = abs(wrapped(math.atan2(offset.y, offset.x) - robot.heading)) < math.pi / 4
        return ahead and abs(ball.height - robot.height) < POSSESSION_HEIGHT
