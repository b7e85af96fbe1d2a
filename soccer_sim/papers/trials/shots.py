"""One trial: the attacker sets off from the centre spot, and has one shot at red's goal."""

import ctypes
import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from soccer_brains.files.team_file import with_keeper
from soccer_brains.geometry import Vec
from soccer_brains.native import Plug, Record, append, compiled
from soccer_brains.native.rng import Rng, new_rng, uniform
from soccer_brains.observation import NOBODY, Ball, Phase, Side
from soccer_brains.pitch import Pitch, in_our_area
from soccer_brains.prediction.flight import kicked
from soccer_brains.team.lineup import Team, new_squad
from soccer_brains.team.squad import Squad, play_frame
from soccer_sim.papers.trials.attacker import AIMING_ERROR, Attacker, attack
from soccer_sim.papers.trials.free_ball import goes_in
from soccer_sim.physics.scene import Scene, place_ball, place_robot
from soccer_sim.rules.referee import play_on
from soccer_sim.simulator import Simulator, new_simulator, observe, step

NEAREST, FARTHEST = 0.05, 0.4  # The shooting area: from the goal line, in pitch lengths,
WIDEST = 0.375  # and to either side, in pitch widths.
RUN_UP = 6.0  # Seconds in which the attacker has to shoot,
SCORING_TIME = 2.0  # and in which a goal then counts.
DEFENDER = 1  # Its shirt.
PLAIN_KICKS = {"snap_kicks": False}  # The paper's attacker faces its target before it kicks, and its keepers read that.


class Setup(NamedTuple):
    """Who defends, and against which attacker."""

    keeper: str
    defender: str = ""  # The keeper whose `defender` tactic one outfield player runs; none if empty.
    top_corners: bool = False
    parameters: Mapping[str, Any] = {}
    aiming_error: float = AIMING_ERROR


class Shot(NamedTuple):
    x: float  # The attacker's spot: its distance from the goal line,
    y: float  # and to the keeper's left.
    taken: bool
    on_target: bool
    goal: bool
    blocked: bool  # The defender touched it first.
    high: bool  # Aimed at the upper half of the goal.
    lob: bool
    mean_value: float


class Trial(Record):
    step: Plug[None]
    defence: Plug[None]
    attack: Plug[None]
    free_ball: Ball  # A copy of the ball, which flies on with no robot in its way.
    taken: bool
    on_target: bool
    first_touch: int  # After the shot.


def shooting_spot(pitch: Pitch, rng: Rng) -> Vec:
    """A point of the paper's area: our half, less the flanks, the middle of the pitch and the penalty area."""
    while True:
        depth = NEAREST + (FARTHEST - NEAREST) * uniform(rng)
        spot = Vec((depth - 0.5) * pitch.length, (2.0 * uniform(rng) - 1.0) * WIDEST * pitch.width)
        if not in_our_area(pitch, spot, pitch.builds[-1].size):
            return spot


def play_trial(trial: Trial, simulator: Simulator, defence: Squad, attackers: Squad) -> None:
    """Play until there is a goal, the ball is out or held by the defence, or time is up."""
    scene = simulator.scene
    shooter, ends = len(scene.bodies) - 1, RUN_UP
    while scene.game.clock < ends and scene.game.phase == Phase.PLAY and not NOBODY < scene.game.holder < shooter:
        trial.defence(simulator.observation)
        trial.attack(simulator.observation)
        for player in defence.players:
            scene.bodies[player.shirt].command = player.command
        scene.bodies[shooter].command = attackers.players[0].command
        trial.free_ball = scene.ball
        trial.step()
        if scene.kicker == shooter:
            trial.taken, ends = True, scene.game.clock + SCORING_TIME
            if scene.game.last_touch == shooter:
                trial.free_ball = scene.ball
            else:  # Touched within its first frame.
                body = scene.bodies[shooter]
                flight = kicked(trial.free_ball.position, body.facing, body.kick_speed, body.kick_loft)
                trial.free_ball.velocity, trial.free_ball.climb = flight.velocity, flight.climb
            trial.on_target = goes_in(scene.pitch, trial.free_ball)
        if trial.taken and trial.first_touch == NOBODY and scene.game.last_touch != shooter:
            trial.first_touch = scene.game.last_touch


def _set_out(scene: Scene, setup: Setup) -> None:
    """The attacker has the ball on the centre spot. Those who take no part stand still in the far half."""
    pitch, attacker = scene.pitch, scene.bodies[-1]
    play_on(scene)
    for body in list(scene.bodies)[2 if setup.defender else 1 : -1]:
        place_robot(scene, body, Vec(pitch.length / 4, pitch.width * (body.index / len(scene.bodies) - 0.5)), 0.0)
        body.active = False
    if setup.defender:
        place_robot(scene, scene.bodies[DEFENDER], Vec(-0.3 * pitch.length, 0.0), 0.0)
    place_robot(scene, attacker, Vec(0.0, 0.0), math.pi)
    place_ball(scene, Vec(-pitch.dribbler.carry, 0.0), 0.0)
    scene.game.holder = scene.game.last_touch = attacker.index


class ShotTrials:
    """A pitch set out for one setup, on which shot after shot is taken."""

    def __init__(self, pitch: Pitch, setup: Setup) -> None:
        self.pitch = pitch
        self.simulator = new_simulator(pitch, 0, 10 * (RUN_UP + SCORING_TIME))
        _set_out(self.simulator.scene, setup)
        observe(self.simulator)
        defence = new_squad(
            with_keeper(Team("defence", "idle", "idle", 1, setup.parameters), setup.keeper), pitch, Side.RED, 0, [0]
        )
        if setup.defender:
            helped = Team("defence", "idle", setup.defender, 1, setup.parameters)
            self._defenders = new_squad(helped, pitch, Side.RED, 0, [DEFENDER])
            append(defence.players, self._defenders.players[0])
        attackers = new_squad(Team("attack", "idle", "idle", 1, PLAIN_KICKS), pitch, Side.BLUE, 0, [pitch.players - 1])
        self.attacker = Attacker(top_corners=setup.top_corners, aiming_error=setup.aiming_error)
        attackers.players[0].tactic, attackers.players[0].thinks_every = Plug(attack, self.attacker), 1
        self.defence, self.attackers = defence, attackers
        self.trial = Trial(
            step=Plug(step, self.simulator),
            defence=Plug(play_frame, defence),
            attack=Plug(play_frame, attackers),
            first_touch=NOBODY,
        )
        changing: list[Any] = [self.simulator, defence, attackers, self.attacker, self.trial]
        changing += [me.keeper_help.state if me.helps_keeper else me.tactic.state for me in defence.players]
        self._starts = [(record, bytes(record)) for record in changing]
        self._play = compiled(play_trial)

    def shoot(self, seed: int, number: int) -> Shot:
        """Take the shot with that seed and number. Its spot and its errors are the same whoever defends."""
        for record, start in self._starts:
            ctypes.memmove(ctypes.addressof(record), start, len(start))
        scene, attacker, trial = self.simulator.scene, self.attacker, self.trial
        rng = new_rng(seed, f"shot {number}")
        spot = shooting_spot(self.pitch, rng)
        attacker.spot = -spot
        self.attackers.players[0].rng, scene.rng = rng, new_rng(seed, f"kick {number}")
        self._play(trial, self.simulator, self.defence, self.attackers)
        return Shot(
            round(spot.x + self.pitch.length / 2, 3),
            round(spot.y, 3),
            trial.taken,
            trial.on_target,
            scene.game.blue_goals > 0,
            trial.first_touch == DEFENDER,
            attacker.high,
            attacker.lob,
            round(attacker.mean_value, 4),
        )
