"""The league's game as our own simulator would hold it, rebuilt from the states and from the referee's commands.

The match's frames are those of play, with one for each stoppage.
"""

import logging
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.geometry import ORIGIN, Vec, clamp, relative, within
from soccer_brains.native import compiled
from soccer_brains.observation import NOBODY, Phase, Side
from soccer_bringup.backends.vsss.conversions import copy_state
from soccer_bringup.backends.vsss.network import Problems
from soccer_bringup.backends.vsss.protocol import Foul
from soccer_bringup.backends.vsss.set_pieces import restart_of
from soccer_sim.physics.ball_control import settle_possession
from soccer_sim.physics.frame import end_frame
from soccer_sim.rules.outside import call_full_time, call_half_time, call_play
from soccer_sim.rules.referee import attacking_side, award, count_frame, in_goal_mouth, play_on, score, stop
from soccer_sim.rules.statistics import new_statistics
from soccer_sim.simulator import Simulator, follow

TOUCH = 0.003  # A ball this near a robot's box touches it, in m.
PAUSE = 4.0  # VSSReferee's time from a foul to STOP, and from STOP to GAME_ON, in s. The first is doubled for a goal.
OVERDUE = 1.0  # A command that is this many seconds late has been lost.
MOVING = 0.1  # In m/s.
MAX_EVENTS = 8  # The most events that are kept until the next frame.

log = logging.getLogger(__name__)


class LeagueGame:
    """The game has a frame for each state during play, and one for each stoppage."""

    def __init__(self, simulator: Simulator, side: Side, problems: Problems, wait: bool) -> None:
        self.simulator, self.scene = simulator, simulator.scene
        self._side, self._problems, self._length = side, problems, simulator.referee.frames
        self._end_frame = compiled(_end_frame)
        self._last: Any = None  # The referee's last command,
        self._last_at = 0.0  # and when it came.
        self._called = False  # A set piece waits for GAME_ON.
        self._counted = b""  # The last kick-off that was a goal.
        self._game_on_due: float | None = None
        self._played = False  # Since the last set piece was called, in this half.
        self._in_net = self._seen = self._shown = False
        self._changed = True
        self.scene.events.count = 0
        if wait:
            stop(self.scene, Phase.STOPPED)
        else:
            play_on(self.scene)

    @property
    def playing(self) -> bool:
        return self.scene.game.phase not in (Phase.STOPPED, Phase.FULL_TIME)

    def on_command(self, command: Any, now: float) -> None:
        """Obey one of the referee's commands."""
        if self.scene.game.phase == Phase.FULL_TIME:
            return
        self._clear_events()
        self._follow_clock(command)
        after_foul = self._last and self._last.foul < Foul.STOP
        waited = now - self._last_at
        self._last, self._last_at, self._game_on_due = command, now, None
        if command.foul == Foul.GAME_ON:
            self._resume()
            return
        self._changed |= self.playing
        stop(self.scene, Phase.STOPPED)
        if command.foul < Foul.STOP:
            self._call(command)
        elif command.foul == Foul.STOP and after_foul:
            self._game_on_due = now + max(waited, PAUSE)

    def on_state(self, state: Any, frames: int, now: float) -> bool:
        """Take a state that is so many frames newer than the last. Say whether it makes a frame of the game."""
        scene = self.scene
        if not self._seen:
            self._check_pitch(state)
            self._seen, self._last_at = True, self._last_at or now
            scene.game.frame, frames = -1, 1
        self._clear_events()
        copy_state(state, scene)
        if not self.playing and self._missed_game_on(now):
            self._problems.note("missed_game_on", "the referee's GAME_ON did not come; play goes on without it")
            self._resume()
        if self.playing:
            scene.game.frame += frames - 1
            if not self._last:
                self._count_goal()
        elif not self._changed:
            return False
        self._show()
        return True

    def finish(self) -> None:
        """Make the frame of full time."""
        self._clear_events()
        call_full_time(self.scene)
        self._show()

    def _show(self) -> None:
        if not self.playing:
            count_frame(self.scene)
        self._end_frame(self.simulator)
        self._shown, self._changed = True, False

    def _clear_events(self) -> None:
        self.scene.events.count = 0 if self._shown else min(len(self.scene.events), MAX_EVENTS)
        self._shown = False

    def _check_pitch(self, state: Any) -> None:
        ours, theirs = self.scene.pitch.length, state.field.length
        if theirs and abs(theirs - ours) > 0.1 * ours:
            raise BadInput(
                f"pitch: it is {ours:g} m long, and the simulator's is {theirs:g} m; "
                "firasim3 is for three a side and firasim5 for five"
            )

    def _follow_clock(self, command: Any) -> None:
        """A kick-off that opens a half is no goal, and play before the referee's first half does not count."""
        last, simulator, game = self._last, self.simulator, self.scene.game
        if not last and command.half <= 1 and command.timestamp < 1.0:
            game.red_goals = game.blue_goals = 0
            simulator.statistics, simulator.referee.frames = new_statistics(), game.frame + self._length
        elif last and (command.half != last.half or command.timestamp < last.timestamp):
            self._played = False
            if command.half > last.half > 0:
                call_half_time(self.scene)
                self._changed = True

    def _call(self, command: Any) -> None:
        """The score is in no packet, so a kick-off that follows play is taken for a goal."""
        restart, side = restart_of(command)
        repeated = command.timestamp > 0.0 and command.SerializeToString() == self._counted
        if command.foul == Foul.KICKOFF and self._played and not repeated:
            self._counted = command.SerializeToString()
            self._goal(1 - side)
        award(self.simulator.referee, self.scene, restart, side)
        self._called, self._played = True, False

    def _goal(self, side: int) -> None:
        score(self.simulator.referee, self.scene, side)
        self._changed = True
        log.info("goal: blue %d - %d yellow", self.scene.game.blue_goals, self.scene.game.red_goals)

    def _count_goal(self) -> None:
        """Without a referee, a goal is the whole ball over the line, and play does not stop."""
        pitch, ball = self.scene.pitch, self.scene.ball
        beyond = abs(ball.position.x) - pitch.length / 2
        if beyond > pitch.ball.radius and in_goal_mouth(pitch, ball) and not self._in_net:
            self._goal(attacking_side(self.scene))
            self._in_net = True
            play_on(self.scene)
        self._in_net &= beyond > 0.0

    def _resume(self) -> None:
        if self._called:
            call_play(self.simulator.referee, self.scene)
        elif not self.playing:
            play_on(self.scene)
        self._called, self._played, self._game_on_due = False, True, None

    def _missed_game_on(self, now: float) -> bool:
        """A restart has a known length. Any other stop but a halt is over when the opponents are seen to play."""
        if self._game_on_due is not None:
            return now > self._game_on_due + OVERDUE
        last, scene = self._last, self.scene
        if (last and last.foul == Foul.HALT) or now < self._last_at + 2 * PAUSE + OVERDUE:
            return False
        driving = any(abs(body.speed) > MOVING for body in scene.bodies if body.side != self._side)
        return driving and not within(scene.ball.velocity, ORIGIN, MOVING)


def _end_frame(simulator: Simulator) -> None:
    """States report no touches, so those are read from the positions."""
    scene = simulator.scene
    scene.kicker = NOBODY
    for body in scene.bodies:
        end_frame(body, scene.pitch.frame)
        offset, half = relative(scene.ball.position - body.position, body.facing), body.build.size / 2
        nearest = Vec(clamp(offset.x, -half, half), clamp(offset.y, -half, half))
        body.touched = body.active and within(offset, nearest, scene.pitch.ball.radius + TOUCH)
        if body.touched:
            scene.game.last_touch = body.index
    settle_possession(scene)
    follow(simulator)
