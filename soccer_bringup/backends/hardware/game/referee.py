"""The referee and the score, on a scene that only mirrors the real pitch."""

from typing import NamedTuple

from soccer_brains.errors import BadInput
from soccer_brains.geometry import Vec, within
from soccer_brains.native import append, compiled
from soccer_brains.observation import NOBODY, Observation, Phase, Side
from soccer_brains.pitch import Dive, Pitch, Restart, Spot
from soccer_sim.physics.ball_control import settle_possession
from soccer_sim.physics.scene import Body, Call, Event, Scene
from soccer_sim.rules.referee import award, new_referee, play_on, resume, score
from soccer_sim.simulator import Simulator, judge, new_simulator, observe

TOUCH = 1.25  # A ball within this many of a robot's reaches is taken to touch it.
GOALS = (Call.GOAL, Call.OWN_GOAL)


class SetPiece(NamedTuple):
    name: str
    ball: Vec
    spots: dict[int, Spot]  # By robot. Empty for a free ball, for which all stay where they are.

    @property
    def place(self) -> str:
        return "({:g}, {:g})".format(*(round(each, 2) + 0.0 for each in self.ball))


class HardwareReferee:
    """The referee of one match. The tracker keeps its `scene` up to date."""

    def __init__(self, pitch: Pitch, duration: float) -> None:
        self._simulator = new_simulator(pitch, 0, duration)
        self._duration = duration
        self._judge, self._observe = compiled(_judge_tracked), compiled(observe)
        self.scene = self._simulator.scene
        self.scene.events.count = 0
        self.events: list[Event] = []  # The caller clears them.
        self._scorers: list[int] = []
        self.awarded: SetPiece | None = self._set_piece()  # Without one, play goes on from where everything is.

    @property
    def over(self) -> bool:
        return self.scene.game.phase == Phase.FULL_TIME

    @property
    def score(self) -> str:
        return f"red {self.scene.game.red_goals} - {self.scene.game.blue_goals} blue"

    def observe(self) -> Observation:
        self._observe(self._simulator)
        return self._simulator.observation

    def judge_frame(self) -> str:
        """Judge a frame of play. If that ends in a whistle, say what for."""
        game = self.scene.game
        placements = game.placements
        self._judge(self._simulator)
        calls = self._take_events()
        if game.phase in (Phase.STOPPED, Phase.FULL_TIME):
            self.awarded = self._set_piece()
        elif game.placements != placements:
            self.awarded = SetPiece("free ball", self.scene.ball.position, {})
        else:
            return ""
        return calls or "out"

    def resume(self, set_piece: bool) -> None:
        """Restart play. The referee places the bodies in its scene, and their tracked poses are then put back."""
        scene = self.scene
        if self.awarded and self.awarded.spots:
            real = scene.copy()
            resume(self._simulator.referee, scene)
            self._take_events()
            for body, where in zip(scene.bodies, real.bodies, strict=True):
                body.position, body.heading, body.speed, body.spin = where.position, where.heading, 0.0, 0.0
            scene.ball = real.ball
        else:
            self._simulator.referee = new_referee(scene, self._duration)  # Every timer starts afresh.
        if not set_piece:
            play_on(scene)
        self.awarded = None

    def goal(self, side: Side) -> None:
        """Give that side a goal."""
        if self.over:
            raise BadInput("the match is over")
        score(self._simulator.referee, self.scene, side.value)
        append(self.scene.events, Event(Call.GOAL, side))
        self._take_events()
        self.awarded = self._set_piece()

    def award(self, restart: Restart, side: int, flank: float) -> None:
        """Give that side a set piece, where y has the sign of `flank`."""
        if self.over:
            raise BadInput("the match is over")
        award(self._simulator.referee, self.scene, restart, side)
        self._simulator.referee.restart_flank = flank
        self.awarded = self._set_piece()

    def cancel_goal(self) -> None:
        if self.over or not self._scorers:
            raise BadInput("the match is over" if self.over else "there is no goal to cancel")
        side, game = self._scorers.pop(), self.scene.game
        game.red_goals -= side == Side.RED
        game.blue_goals -= side == Side.BLUE

    def _take_events(self) -> str:
        events = list(self.scene.events)
        self.scene.events.count = 0
        self.events += events
        self._scorers += [each.side ^ (each.call == Call.OWN_GOAL) for each in events if each.call in GOALS]
        return ", ".join(_words(each.call) for each in events)

    def _set_piece(self) -> SetPiece | None:
        """Work out on a copy where the referee wants everything."""
        if self.over:
            return None
        plan = self._simulator.copy()
        resume(plan.referee, plan.scene)
        name = f"{_words(plan.referee.restart)} for {_words(Side(plan.referee.restart_side))}"
        spots = {body.index: Spot(body.position, body.heading) for body in plan.scene.bodies}
        return SetPiece(name, plan.scene.ball.position, spots)


def _words(name: Call | Restart | Side) -> str:
    return name.name.lower().replace("_", " ")


def _judge_tracked(simulator: Simulator) -> None:
    """Add what the physics would have noted, and judge. A placement stays in the scene until the next picture."""
    simulator.referee.moves_robots = False
    infer_contacts(simulator.scene)
    judge(simulator)


def infer_contacts(scene: Scene) -> None:
    scene.kicker = NOBODY
    for body in scene.bodies:
        _infer_sensors(scene, body)
    velocity = scene.ball.velocity
    settle_possession(scene)
    scene.ball.velocity = velocity


def _infer_sensors(scene: Scene, body: Body) -> None:
    """Real robots report no touch, kick or dive, so those are read from the picture and from their commands."""
    pitch, command = scene.pitch, body.command
    body.touched = within(body.position, scene.ball.position, TOUCH * body.build.reach)
    if body.touched:
        scene.game.last_touch = body.index
    body.busy_for, body.beaten_for = body.busy_for - pitch.frame, body.beaten_for - pitch.frame
    if body.busy_for <= 0.0 and command.kick > 0.0:
        body.busy_for = pitch.kicker.duration
    elif body.busy_for <= 0.0 and command.dive != Dive.NONE:
        body.busy_for = pitch.diving.recovery
    elif body.busy_for <= 0.0 and command.jump > 0.0:
        body.busy_for = pitch.jumping.recovery
    body.busy = body.busy_for > 0.0
