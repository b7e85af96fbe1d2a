"""Robots in MuJoCo under the commands of the league's referee, in simulated time."""

import math
import socket

import pytest

pytest.importorskip("mujoco", reason="the simulated hardware needs MuJoCo")

from doubles.hardware import MujocoMatch

from soccer_brains.errors import BadInput
from soccer_brains.geometry import ORIGIN
from soccer_brains.observation import Phase
from soccer_brains.pitch import Spot
from soccer_bringup.backends.hardware.description import Camera
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.game.league_input import LeagueInput
from soccer_bringup.backends.vsss.protocol import Colour, Foul, RefereeCommand

EXAMPLE = load_hardware("vsss3")._replace(referee="127.0.0.1:1")


class Lab(MujocoMatch):
    def __init__(self, hardware=EXAMPLE):
        super().__init__(hardware, "swarm", "idle")
        self.wait(0.3)

    def call(self, foul, colour=Colour.NONE, check=lambda: None, **more):
        command = RefereeCommand(foul=foul, teamcolor=colour, half=1, timestamp=self.game.seen.game.clock, **more)
        self.game.hear(command, self.physical.now, check)

    def moves(self, seconds=0.2):
        sent = (self.step() or self.game.commands(self.physical.now) for _ in range(round(seconds / 0.02)))
        return sum(abs(each.left) + abs(each.right) for commands in sent for each in commands.values()) > 0

    def start(self):
        return self.game.start(self.physical.now)


@pytest.fixture
def lab():
    return Lab()


def test_the_referee_moves_no_robot_until_the_operator_hands_it_over(lab):
    lab.call(Foul.GAME_ON)
    assert not lab.moves()
    lab.start()
    assert lab.moves()


@pytest.mark.parametrize("foul", [each for each in Foul if each != Foul.GAME_ON])
def test_robots_play_from_game_on_and_stand_at_every_other_command(lab, foul):
    assert "set off at GAME_ON" in lab.start() and not lab.moves()
    for _ in range(2):
        lab.call(Foul.GAME_ON)
        assert lab.moves()
        lab.call(foul, Colour.BLUE, quadrant=1)
        clock = lab.game.referee.scene.game.clock
        assert not lab.moves() and lab.game.seen.game.phase == Phase.STOPPED and lab.game.seen.game.clock == clock


def refuse():
    raise BadInput("a button is silent")


@pytest.mark.parametrize("way", ["stop", "emergency stop", "hazard", "hand"])
def test_the_operator_and_the_guard_take_the_robots_back(lab, way):
    lab.start()
    if way == "hazard":
        lab.call(Foul.GAME_ON, check=refuse)
    elif way == "hand":
        lab.game.take_by_hand(1, lab.physical.now)
    else:
        lab.game.stop() if way == "stop" else (lab.game.emergency_stop(), lab.game.release())
    for foul in (Foul.STOP, Foul.GAME_ON):
        lab.call(foul)
        assert not lab.moves()


def test_a_robot_that_a_fault_has_disarmed_stays_out_until_start(lab):
    lab.start()
    lab.call(Foul.GAME_ON)
    lab.physical.imperfections.wiring = {0: {"lifted"}}
    lab.wait(1.3)
    lab.physical.imperfections.wiring = {}
    lab.call(Foul.STOP)
    lab.wait(0.5)
    lab.call(Foul.GAME_ON)
    assert [each.armed for each in lab.game.guard.robots.values()] == [False, True, True]
    lab.start()
    assert lab.game.guard.robots[0].armed


def test_start_after_a_foul_lines_up_and_then_waits_for_game_on(lab):
    lab.call(Foul.PENALTY_KICK, Colour.YELLOW)
    piece = lab.game.referee.awarded
    for index in (4, 5):  # The other team clears the way, or the taker would shove it onto the ball.
        lab.physical.scene.place_robot(index, 0.1 * index - 0.2, 0.55, 0.0)
    lab.wait(0.5)
    lab.restart()
    while lab.game.guard.armed:
        lab.step()
    assert math.dist(lab.physical.scene.robot(1)[:2], piece.spots[1].position) < 0.06 and not lab.moves()
    lab.call(Foul.GAME_ON)
    lab.step()
    assert lab.game.seen.game.phase == Phase.PENALTY and lab.moves()


def test_nothing_overrides_a_halt(lab):
    lab.call(Foul.HALT)
    with pytest.raises(BadInput, match="halt"):
        lab.game.play_on(lab.physical.now)
    assert lab.start() and not lab.moves()


@pytest.mark.parametrize(("wears", "turned"), [("yellow", 0), ("blue", 180)])
def test_colours_quadrants_and_goals_follow_the_hardware_file(wears, turned):
    lab = Lab(EXAMPLE._replace(camera=Camera(red=wears), origin=Spot(ORIGIN, math.radians(turned))))
    ours = Colour[wears.upper()]
    for quadrant, (x, y) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)], 1):
        lab.call(Foul.FREE_BALL, quadrant=quadrant)
        assert lab.game.referee.awarded.ball * (-1 if turned else 1) == pytest.approx((0.375 * x, 0.4 * y), abs=0.01)
    lab.call(Foul.GAME_ON)
    lab.call(Foul.KICKOFF, 1 - ours)
    assert lab.game.advice.startswith("red 1 - 0 blue") and lab.game.referee.awarded.name == "kick off for blue"


def test_commands_are_read_from_the_socket_and_rubbish_is_not():
    with socket.socket(type=socket.SOCK_DGRAM) as referee:
        referee.bind(("127.0.0.1", 0))
        address = referee.getsockname()
    lab = Lab(EXAMPLE._replace(referee="{}:{}".format(*address)))
    heard = LeagueInput(lab.game, False, "network:=true")
    with socket.socket(type=socket.SOCK_DGRAM) as referee:
        for data in (RefereeCommand(foul=Foul.HALT).SerializeToString(), b"\xff\xff\xff"):
            referee.sendto(data, address)
    heard.poll(lambda: lab.physical.now)
    heard.close()
    assert lab.game.call == Foul.HALT
