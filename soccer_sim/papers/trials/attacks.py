"""One attack on blue's goal, by one or two of red's forwards."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from soccer_brains.files.team_file import with_keeper
from soccer_brains.geometry import Vec, angle_of
from soccer_brains.native import Plug, compiled
from soccer_brains.native.rng import new_rng
from soccer_brains.observation import NOBODY, Phase, Side
from soccer_brains.pitch import Pitch, Restart, their_goal
from soccer_brains.senses import Senses
from soccer_brains.team.lineup import Team, new_squad
from soccer_brains.team.squad import Squad, play_frame
from soccer_sim.match import Callbacks, play_frames
from soccer_sim.papers.trials.plays import Attack, Plan, Play, follow_plan, partner_spot, start_of
from soccer_sim.physics.parking import park_robot
from soccer_sim.physics.scene import place_ball, place_robot
from soccer_sim.rules.referee import award, play_on, resume
from soccer_sim.sensors.cameras import Sensor
from soccer_sim.sensors.sensed_squad import with_senses
from soccer_sim.simulator import Simulator, new_simulator, observe, step
from soccer_sim.snapshot import Snapshot, changing_records, nested

TIME_LIMIT = 6.0  # For the whole attack, in s.
SCORING_TIME = 2.5  # After the first shot.
DEFENDER = 1  # Its shirt.
ATTACKERS = Team("attack", "idle", "idle", 1, {"aiming_time": 0.0, "pass_tolerance": 0.015})


class Defence(NamedTuple):
    keeper: str
    defender: bool = False  # An outfield player does what the keeper asks of it, and nothing else.
    parameters: Mapping[str, Any] = {}


class Chance(NamedTuple):
    """Where an attack comes from: a spot on the left, in the attackers' frame, or a set piece."""

    play: Play
    spot: Vec = Vec(0.0, 0.0)
    restart: Restart | None = None


def play_attack(callbacks: Callbacks, simulator: Simulator, attackers: Squad, defence: Squad, attack: Attack) -> None:
    """Play until the referee stops it, the defence has the ball safe, or time is up."""
    scene, ends, players = simulator.scene, TIME_LIMIT, simulator.scene.pitch.players
    while scene.game.clock < ends and scene.game.phase != Phase.STOPPED:
        play_frames(callbacks, simulator, attackers, defence, 1)
        for body in scene.bodies:
            body.active &= abs(body.position.y) < scene.pitch.width  # Open play would wake the parked.
        if scene.kicker >= players or (scene.game.holder >= players and attack.play != Play.REBOUND):
            return
        if scene.kicker != NOBODY and attack.shot:
            ends = min(ends, scene.game.clock + SCORING_TIME)


def set_out(simulator: Simulator, attack: Attack) -> None:
    """Give the shooter the ball at the start of its run-up."""
    scene, pitch = simulator.scene, simulator.scene.pitch
    shooter, partner = scene.bodies[pitch.players - 1], scene.bodies[pitch.players - 2]
    start, beside, one_two = start_of(pitch, attack), partner_spot(pitch, attack), attack.play == Play.ONE_TWO
    place_robot(scene, shooter, start, angle_of((beside if one_two else attack.spot) - start))
    if attack.play != Play.SHOT:
        place_robot(scene, partner, beside, angle_of((start if one_two else their_goal(pitch)) - beside))
    place_ball(scene, start + shooter.facing * pitch.dribbler.carry, 0.0)
    scene.game.holder = scene.game.last_touch = shooter.index
    observe(simulator)


class AttackTrials:
    """A pitch set out for one chance against one defence, on which attack after attack is played.

    The attackers see the true state, and the defence has the senses.
    """

    def __init__(self, pitch: Pitch, senses: Senses, defence: Defence, chance: Chance) -> None:
        self.chance, self.attack = chance, Attack(play=chance.play)
        forwards = range(pitch.players - (1 if chance.play == Play.SHOT else 2), pitch.players)
        self.attackers = new_squad(ATTACKERS, pitch, Side.RED, 0, forwards)
        for player in self.attackers.players:
            player.tactic, player.thinks_every = Plug(follow_plan, self.attack), 1
        team = with_keeper(Team("defence", "idle", "idle", 1, defence.parameters), defence.keeper)
        shirts = [0, DEFENDER] if defence.defender else [0]
        self.defenders, sensed = with_senses(senses, new_squad(team, pitch, Side.BLUE, 0, shirts), 0)
        self._sensors = list(nested(sensed.state, Sensor))
        self.simulator = new_simulator(pitch, 0, 10 * TIME_LIMIT)
        self._callbacks = Callbacks(step=Plug(step, self.simulator), red=Plug(play_frame, self.attackers), blue=sensed)
        playing = {*forwards, *(pitch.players + shirt for shirt in shirts)}
        self._starts = [self._start(flank, playing) for flank in (1.0, -1.0)]
        self._set_out, self._play = compiled(set_out), compiled(play_attack)

    def _start(self, flank: float, playing: set[int]) -> Snapshot:
        """Set out the set piece, if there is one, and park those who take no part."""
        scene, referee = self.simulator.scene, self.simulator.referee
        award(referee, scene, self.chance.restart or Restart.KICK_OFF, Side.RED)
        referee.restart_flank = flank
        resume(referee, scene)
        if self.chance.restart is None:
            play_on(scene)
        for body in scene.bodies:
            if body.index not in playing:
                park_robot(scene, body)
        self.attack.flank, self.attack.spot = flank, Vec(self.chance.spot.x, self.chance.spot.y * flank)
        observe(self.simulator)
        return Snapshot(changing_records(self._callbacks))

    def scores(self, plan: Plan, seed: int) -> bool:
        """Play the attack. The seed gives the kicks' scatter and the senses' noise, and an odd one mirrors it."""
        self._starts[seed % 2].restore()
        self.attack.plan, self.simulator.scene.rng = plan, new_rng(seed, "simulator")
        for sensor in self._sensors:
            sensor.camera, sensor.link = (new_rng(seed, f"{kind} {sensor.robot}") for kind in ("camera", "radio"))
        if self.chance.restart is None:
            self._set_out(self.simulator, self.attack)
        self._play(self._callbacks, self.simulator, self.attackers, self.defenders, self.attack)
        return self.simulator.scene.game.red_goals > 0
