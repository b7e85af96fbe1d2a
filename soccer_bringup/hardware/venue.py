"""A match on a real pitch: sightings in, a state out for the players, and their commands out through the guard.

Nobody can teleport a robot or a ball. So each whistle disarms the robots while the operator places the ball,
and `start` has them drive to the set piece, which begins when they are there.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from soccer_brains.files.reader import BadInput
from soccer_brains.geometry import Vec, distance
from soccer_brains.native import append, compiled
from soccer_brains.observation import NOBODY, Command, Observation, Phase, Side
from soccer_brains.pitch import Restart, Spot
from soccer_brains.player import Player, Skills
from soccer_brains.tracker.estimator import LONGEST_GAP
from soccer_brains.world import new_world
from soccer_bringup.hardware.file import Hardware
from soccer_bringup.hardware.guard import Guard
from soccer_bringup.hardware.line_up import PACE, line_up
from soccer_bringup.hardware.officials import judge, mirror
from soccer_bringup.hardware.sight import Sight
from soccer_bringup.hardware.tracking import follow, new_view, show, tell
from soccer_sim.referee import officiate, play_on, resume
from soccer_sim.scene import Call, Event, towards
from soccer_sim.simulator import new_simulator, observe, result

BALL_SLACK = 1.0  # How far from its spot the operator may put the ball, in body sizes.
CROSSINGS = 2.0  # To line up, robots get the time to drive the pitch's length this often,
GRACE = 4.0  # and this many seconds more. Then play begins without the rest.


class SetPiece(NamedTuple):
    name: str
    ball: Vec
    spots: dict[int, Spot]  # By robot. Empty for a free ball, for which all stay where they are.


class Venue:
    """Call `tick` once a frame and send what `commands` gives. The operator's methods give a line to show,
    or raise BadInput."""

    awarded: SetPiece | None  # What `start` leads to. Without one, play goes on from where everything is.
    _playing: bool
    _lining_up_until: float | None

    def __init__(
        self, hardware: Hardware, duration: float, say: Callable[[str], None], warn: Callable[[str], None]
    ) -> None:
        self.hardware, self.pitch, self._duration, self._say = hardware, hardware.pitch, duration, say
        self.sight = Sight(hardware, warn)
        self.guard = Guard(hardware, self.sight.markers, warn)
        senses = hardware.delay, hardware.position_noise, hardware.heading_noise
        self._views = {side: new_view(new_world(self.pitch, Side(side)), *senses) for side in hardware.driven_sides}
        self._lead = self._views[hardware.driven_sides[0]]
        self._follow, self._mirror = compiled(follow), compiled(mirror)
        self._judge, self._observe = compiled(judge), compiled(observe)
        self._drivers = {robot.index: Player(skills=Skills()) for robot in hardware.driven}
        self._scratch = new_world(self.pitch, Side.RED)
        self._sent = {robot.index: Command() for robot in hardware.driven}
        self.frame, self._now = -1, -math.inf  # Frames run on through stoppages, unlike the game's.
        self._epoch: float | None = None
        self._events: list[Event] = []
        self._new_match()

    @property
    def seen(self) -> Observation:
        return self.simulator.observation

    @property
    def over(self) -> bool:
        return self._scene.game.phase == Phase.FULL_TIME

    @property
    def score(self) -> str:
        return f"red {self._scene.game.red_goals} - {self._scene.game.blue_goals} blue"

    def result(self) -> dict[str, Any]:
        return {key: each for key, each in result(self.simulator).items() if key in ("score", "frames")}

    def time_of(self, frame: int) -> float:
        return (self._epoch or 0.0) + frame * self.pitch.frame

    def tick(self, now: float) -> list[Event] | None:
        """Bring `seen` up to now, and give what has happened. Gives None if it is still the same frame."""
        self._epoch = now if self._epoch is None else self._epoch
        frame = round((now - self._epoch) / self.pitch.frame)
        if frame <= self.frame:
            return None
        for each in range(max(self.frame + 1, frame - LONGEST_GAP), frame + 1):
            self._track(each, now if each == frame else None)
            self._officiate(now)
        self.frame, self._now = frame, now
        self._observe(self.simulator)
        self._hold_back()
        events, self._events = self._events, []
        return events

    def commands(self, now: float) -> dict[int, Command]:
        """What to send each driven robot now, by its number."""
        for index in self._sent:
            instead = None if self.seen.robots[index].active else Command()
            if self._lining_up_until is not None:
                instead = self._drivers[index].command
            self._sent[index] = self.guard.allowed(index, now, instead)
        return self._sent

    def _track(self, frame: int, now: float | None) -> None:
        """A frame that was missed has no `now`, and no picture."""
        robots, balls = [], []
        if now is not None:
            for robot in self.hardware.robots:
                if (seen := self.sight.markers.get(robot.marker)) and seen.at > max(self._now, now - 0.1):
                    robots.append((robot.index, seen.position, seen.heading, now - seen.at))
            balls = [(position, now - at) for position, at in self.sight.balls(max(self._now, now - 0.1))]
        for index, command in self._sent.items():
            side, shirt = divmod(index, self.pitch.players)
            tell(self._views[side], shirt, command)
            self._scene.bodies[index].command = command
        for view in self._views.values():
            show(view, robots, balls)
            view.percept.news.game.frame = frame
            self._follow(view)
        red, blue = (self._views.get(side, self._lead).estimator for side in Side)
        self._mirror(self.simulator, red, blue, self._lead.estimator)

    def _officiate(self, now: float) -> None:
        game = self._scene.game
        if not self.guard.armed and (self._playing or self._lining_up_until is not None):
            self._say(f"every robot is disarmed, so {self.stop()}")
        elif self._lining_up_until is not None:
            self._line_up(now)
        elif self._playing:
            placements = game.placements
            self._judge(self.simulator)
            calls = self._take_events()
            if game.phase in (Phase.STOPPED, Phase.FULL_TIME):
                self._say(f"{calls}: {self._whistle()}")
            elif game.placements != placements:
                self.stop()
                self.awarded = SetPiece("free ball", self._scene.ball.position, {})
                self._say(f"{calls}: {self._next()}")

    def _line_up(self, now: float) -> None:
        assert self.awarded and self._lining_up_until is not None
        there = [
            line_up(self._drivers[index], self._scratch, self._scene, index, spot)
            for index, spot in self.awarded.spots.items()
            if self.guard.wards[index].armed
        ]
        if not all(there) and now < self._lining_up_until:
            return
        if self._misplaced():
            self._say(f"the ball has been moved, so {self.stop()}")
        else:
            self._say(self.awarded.name + ("" if all(there) else ", though not everyone is in place"))
            self._kick_off(set_piece=True)

    def _misplaced(self) -> bool:
        slack = BALL_SLACK * self.pitch.builds[0].size
        return self.awarded is not None and distance(self._scene.ball.position, self.awarded.ball) > slack

    def _kick_off(self, set_piece: bool) -> None:
        """The referee sets out its scene, which then goes back to showing where things are."""
        scene = self._scene
        if self.awarded and self.awarded.spots:
            real = scene.copy()
            resume(self.simulator.referee, scene)
            self._take_events()
            for body, where in zip(scene.bodies, real.bodies, strict=True):
                body.position, body.heading, body.speed, body.spin = where.position, where.heading, 0.0, 0.0
            scene.ball = real.ball
        if not set_piece:
            play_on(scene)
        self.awarded, self._lining_up_until, self._playing = None, None, True

    def _hold_back(self) -> None:
        """Tell the players who may not move: a disarmed robot, and everyone while there is no ball."""
        if not self._playing and not self.over:
            self.seen.game.phase, self.seen.game.holder, self.seen.game.taker = Phase.STOPPED, NOBODY, NOBODY
        may_play = self._playing and self._lead.world.ball_confidence > 0.0
        for index, robot in enumerate(self.seen.robots):
            robot.active &= may_play and (index not in self.guard.wards or self.guard.wards[index].armed)

    def _take_events(self) -> str:
        events = list(self._scene.events)
        self._scene.events.count = 0
        self._events += events
        self._scorers += [each.side ^ (each.call == Call.OWN_GOAL) for each in events if each.call in _GOALS]
        return ", ".join(_words(each.call) for each in events) or "out"

    def _whistle(self) -> str:
        """Stop, and work out on a copy where the referee wants everything."""
        self.guard.disarm()
        self._playing, self._lining_up_until, self.awarded = False, None, None
        if self.over:
            return self.score
        plan = self.simulator.copy()
        resume(plan.referee, plan.scene)
        spots = {
            index: Spot(plan.scene.bodies[index].position, plan.scene.bodies[index].heading) for index in self._sent
        }
        name = f"{_words(plan.referee.restart)} for {_words(Side(plan.referee.restart_side))}"
        self.awarded = SetPiece(name, plan.scene.ball.position, spots)
        return self._next()

    def _next(self) -> str:
        if not self.awarded:
            return f"{self.score}; call start to play on"
        x, y = (round(each, 2) + 0.0 for each in self.awarded.ball)
        return f"{self.score}; {self.awarded.name}: put the ball at ({x:g}, {y:g}), stand clear and call start"

    def _new_match(self) -> str:
        self.simulator = new_simulator(self.pitch, 0, self._duration)
        self._scene = self.simulator.scene
        self._scene.events.count = 0
        self._scorers: list[int] = []
        self.advice = self._whistle()
        self._hold_back()
        return self.advice

    def start(self, now: float) -> str:
        """Arm the robots. They line up for the set piece that is due, or else play on."""
        ball = self._ball()
        if self._misplaced():
            raise BadInput(f"the ball is at ({ball.x:.2f}, {ball.y:.2f}); {self._next()}, or call play_on")
        if not (self.awarded and self.awarded.spots):
            return self.play_on(now)
        missing = self.guard.arm(now)
        slowest = min(PACE, self.hardware.speed_cap, *(build.top_speed for build in self.pitch.builds))
        self._lining_up_until = now + GRACE + CROSSINGS * self.pitch.length / slowest
        for driver in self._drivers.values():
            driver.command = Command()
        return "; ".join([f"lining up: {self.awarded.name}", *missing])

    def play_on(self, now: float) -> str:
        """Arm the robots, and play from where everything is."""
        if abs(self._ball().x) > self.pitch.length / 2:
            raise BadInput("the ball is in a goal")
        missing = self.guard.arm(now)
        self._kick_off(set_piece=False)
        return "; ".join(["playing", *missing])

    def _ball(self) -> Vec:
        if self.over:
            raise BadInput("the match is over; call reset for another")
        if self._lead.world.ball_confidence == 0.0 or self.frame < 0:
            raise BadInput("the ball is not seen")
        return self._scene.ball.position

    def stop(self) -> str:
        """Disarm the robots and stop the clock."""
        self.guard.disarm()
        self._playing, self._lining_up_until = False, None
        return f"play is stopped: {self.score if self.over else self._next()}"

    def emergency_stop(self) -> str:
        self.guard.emergency_stop()
        self.stop()
        return "emergency stop: nothing moves until release and then start"

    def release(self) -> str:
        self.guard.release()
        return "the emergency stop is released; start arms the robots"

    def goal(self, side: Side) -> str:
        """Give a goal that the camera has missed, by showing the referee the ball in the net."""
        if self.over:
            raise BadInput("the match is over")
        scene, ball = self._scene, self._scene.ball.position
        scene.ball.position = Vec(towards(scene, side) * (self.pitch.length + self.pitch.goal.depth) / 2, 0.0)
        officiate(self.simulator.referee, scene)
        scene.ball.position = ball
        append(scene.events, Event(Call.GOAL, side))
        return f"{self._take_events()}: {self._whistle()}"

    def cancel_goal(self) -> str:
        """Take back the last goal. Its kick-off stands, unless the operator calls `play_on`."""
        if self.over or not self._scorers:
            raise BadInput("the match is over" if self.over else "there is no goal to cancel")
        side, game = self._scorers.pop(), self._scene.game
        game.red_goals -= side == Side.RED
        game.blue_goals -= side == Side.BLUE
        return self.score

    def reset(self) -> str:
        return self._new_match()


_GOALS = (Call.GOAL, Call.OWN_GOAL)


def _words(name: Call | Restart | Side) -> str:
    return name.name.lower().replace("_", " ")
