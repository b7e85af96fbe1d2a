import json
import math
import random
import signal
import socket
import subprocess

import pytest
from command import SOCCER, UNCOMPILED, environment, soccer
from doubles import league
from doubles.league import BLUE, FREE_BALL, GAME_ON, HALT, KICKOFF, PENALTY_KICK, STOP, YELLOW
from doubles.league_simulator import Simulator

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec
from soccer_brains.native import Plug
from soccer_brains.observation import Command, Phase, Side
from soccer_brains.pitch import Pitch, Spot
from soccer_brains.player import Stateless
from soccer_brains.restarts import Placement, Placer
from soccer_brains.team.lineup import new_placer
from soccer_bringup.backends.vsss import protocol
from soccer_bringup.backends.vsss.conversions import write_commands
from soccer_bringup.backends.vsss.game import LeagueGame
from soccer_bringup.backends.vsss.network import Address, Addresses, Network, Problems, stock_addresses
from soccer_bringup.backends.vsss.set_pieces import chosen_spots
from soccer_bringup.backends.vsss.states import States
from soccer_bringup.recording.playback import read_recording
from soccer_sim.simulator import new_simulator

PITCH, HERE = load_pitch("firasim3"), Address("127.0.0.1", 1)
FAULTY = """
import os, pathlib, time
class Brain:
    def act(self, me, world):
        if pathlib.Path(__file__).with_name("fault").exists():
            FAULT
        return me.run_to(world.ball.position)
"""


class Game(LeagueGame):
    """Ours is blue. Time passes only by `run`."""

    def __init__(self, wait=False):
        self.problems, self.now = Problems(), 100.0
        super().__init__(new_simulator(PITCH, 0, 600), Side.BLUE, self.problems, wait)
        self.run(0.016)

    def run(self, seconds, **state):
        for _ in range(round(seconds / 0.016)):
            self.now += 0.016
            self.on_state(protocol.read_state(league.state(0, **state)), 1, self.now)

    def call(self, *command, **more):
        self.on_command(protocol.read_command(league.call(*command, **more)), self.now)
        self.run(0.032)

    def restart(self, *command, timestamp=0.0, half=1):
        for each in (command, [STOP], [GAME_ON]):
            self.call(*each, timestamp=timestamp, half=half)

    @property
    def goals(self):
        return self.scene.game.blue_goals, self.scene.game.red_goals


def test_the_leagues_blue_is_our_blue_and_attacks_the_same_goal():
    game = Game()
    game.run(0.016, ball=(0.5, 0.1), blue=[(-0.7, 0, 0), (0.1, 0.2, math.pi / 2, 0, -0.5, 2.0), (0, 0, 0)])
    seen = game.simulator.observation
    robot = seen.robots[PITCH.players + 1]
    assert (*seen.ball.position, *robot.position) == (-0.5, -0.1, -0.1, -0.2)
    assert (robot.heading, robot.speed, robot.spin) == pytest.approx((-math.pi / 2, -0.5, 2.0), abs=1e-4)


def test_wheels_go_out_in_radians_a_second():
    commands = [Command(), Command(left=0.2, right=-0.4), Command(left=99.0)]
    sent = league.read_commands(write_commands(PITCH, Side.RED, commands))
    assert sent == [[0, 1, 0, 0], [1, 1, 10, -20], [2, 1, PITCH.builds[2].top_speed / 0.02, 0]]


def test_no_bytes_upset_a_reader_and_impossible_states_are_refused():
    rng, whole = random.Random(1), league.state(16)
    for _ in range(500):
        damaged = bytes(rng.randrange(256) if rng.random() < 0.02 else byte for byte in whole)[: rng.randrange(300)]
        for read in (protocol.read_command, protocol.read_packet, protocol.read_placement):
            read(damaged)
        state = protocol.read_state(damaged)
        assert not state or abs(state.frame.ball.x) < protocol.FARTHEST
    for ball in ((math.nan, 0), (0, math.inf), (1e9, 0), (0, 0, 0, math.nan)):
        assert protocol.read_state(league.state(16, ball)) is None
    assert (
        protocol.read_state(b"") is protocol.read_command(league.call(9)) is protocol.read_command(b"\x78\x01") is None
    )


@pytest.mark.parametrize(
    ("steps", "taken", "problems"),
    [
        ([16, 32, 47, 64], [16, 32, 47, 64], {}),
        ([16, 32, 96], [16, 32, 96], {"lost": 3}),
        ([16, 48, 32, 64], [16, 48, 64], {"lost": 1, "late": 1}),
        ([16, 16, 32], [16, 32], {"repeated": 1}),
        ([9000, 9016, 16, 32], [9000, 9016, 16, 32], {"restarts": 1}),
        ([0, 0, 0], [0, 0, 0], {}),  # TraveSim's.
    ],
)
def test_states_are_put_in_order_and_what_went_wrong_is_named(steps, taken, problems, caplog):
    noted = Problems()
    states = States(0.016, noted)
    newest = [states.newest([(league.state(step), HERE)], 0.016 * n)[0] for n, step in enumerate(steps)]
    assert [state.step for state in newest if state] == taken
    assert noted == problems and len(caplog.records) == len(problems)


def test_only_the_newest_state_is_answered_and_a_second_simulator_is_not():
    states = States(0.016, noted := Problems())
    packets = [(league.state(16), HERE), (b"\xff", HERE), (league.state(32), HERE)]
    state, frames = states.newest([*packets, (league.state(48), Address("192.0.2.7", 1))], 0.0)
    assert (state.step, frames, noted) == (32, 2, {"garbled": 1, "skipped": 1, "second_simulator": 1})
    assert states.stale(1.0) and states.newest([(league.state(16), HERE)], 1.0)[0].step == 16


def test_the_score_is_counted_from_the_kick_offs_that_follow_play():
    game = Game()
    game.run(0.1, ball=(0.8, 0))  # The warm-up does not count.
    game.call(STOP)
    game.restart(KICKOFF, BLUE)
    game.restart(KICKOFF, YELLOW, timestamp=20)
    game.restart(KICKOFF, YELLOW, timestamp=20)  # The same packets again.
    game.call(KICKOFF, BLUE, timestamp=30)
    game.call(HALT, timestamp=30)  # Placements have collided, and so the call is made again.
    game.restart(KICKOFF, BLUE, timestamp=30)
    game.restart(KICKOFF, YELLOW, timestamp=50)
    game.call(STOP, half=2)
    game.restart(KICKOFF, YELLOW, half=2)
    assert game.goals == (2, 1) and game.scene.game.half == 2


def test_without_a_referee_it_plays_and_counts_each_ball_in_the_net_once():
    game = Game()
    for x in (0.76, 0.8, 0.76, 0.8, 0.0, -0.8, 0.0, 0.8):
        game.run(0.1, ball=(x, 0))
    assert game.playing and game.goals == (2, 1)


def test_a_set_piece_starts_at_game_on_for_the_side_that_the_foul_named():
    game = Game()
    for command in ([PENALTY_KICK, BLUE], [STOP]):
        game.call(*command)
        assert game.scene.game.phase == Phase.STOPPED
    game.call(GAME_ON)
    assert (game.scene.game.phase, game.scene.game.taker // PITCH.players) == (Phase.PENALTY, Side.BLUE)


def test_a_missed_game_on_is_made_up_for_but_a_halt_holds():
    moving = {"ball": (0, 0, 0, 0.5), "yellow": [(0.5, y, 0, 0.5) for y in (-0.3, 0, 0.3)]}
    restart, waiting, halted = Game(), Game(wait=True), Game()
    restart.call(FREE_BALL, quadrant=1)
    for game in (restart, halted):
        game.call(STOP)
    halted.call(HALT)
    restart.run(4.5)
    waiting.run(10)
    assert not restart.playing and not waiting.playing
    restart.run(1)
    waiting.run(0.1, **moving)
    halted.run(10, **moving)
    assert (restart.playing, waiting.playing, halted.playing) == (True, True, False)
    assert restart.problems == waiting.problems == {"missed_game_on": 1}


def test_a_pitch_of_another_size_is_refused():
    with pytest.raises(BadInput, match="firasim5 for five"):
        LeagueGame(new_simulator(PITCH, 0, 9), Side.RED, Problems(), False).on_state(
            protocol.read_state(league.state(16, length=2.2)), 1, 0.0
        )


def test_without_the_network_multicast_stays_on_loopback_and_other_machines_are_not_heard():
    class Listener:
        packets = [(b"far", ("192.0.2.7", 1)), (b"near", ("127.0.0.1", 1))]  # noqa: RUF012

        def recvfrom(self, _):
            if not self.packets:
                raise BlockingIOError
            return self.packets.pop(0)

    with Network(Addresses()) as network:
        sender = network.sender("placements")
        assert sender.getsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL) == 0
        assert sender.getsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, 4) == socket.inet_aton("127.0.0.1")
        assert [data for data, _ in network.receive(Listener())] == [b"near"]
        assert network.problems == {"foreign": 1}
    with pytest.raises(BadInput, match=r"commands: 192\.0\.2\.7 is another machine; add --network"):
        Network(Addresses().changed("--", commands="192.0.2.7"))


def test_addresses_are_the_leagues_unless_they_are_set():
    assert list(map(str, Addresses())) == ["224.0.0.1:10002", "127.0.0.1:20011", "224.5.23.2:10003", "224.5.23.2:10004"]
    assert [stock_addresses(colour, True).commands.port for colour in ("yellow", "blue")] == [20012, 20013]
    changed = Addresses().changed("--", vision="9", referee="224.1.1.1", commands="127.0.0.2:7")
    assert list(map(str, changed[:3])) == ["224.0.0.1:9", "127.0.0.2:7", "224.1.1.1:10003"]
    done = soccer("vsss play swarm --colour blue --vision 224.0.0.1:99999")
    assert done.returncode == 2 and done.stderr.startswith("soccer: --vision: expected") and not done.stdout


@pytest.fixture
def simulator():
    """Starts `soccer vsss play` as yellow, and gives its simulator."""
    with Simulator() as sim:

        def start(team, *more):
            line = ["vsss", "play", team, "--colour", "yellow", "--json", *more]
            line += [f"--{name}={address}" for name, address in sim.addresses.items()]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
            sim.client = sim.enter_context(
                subprocess.Popen([*SOCCER, *map(str, line)], env=environment(UNCOMPILED), **pipes)
            )
            sim.callback(sim.client.kill)
            return sim

        yield start


def test_the_client_stops_for_a_halt_stale_states_and_a_signal_and_keeps_its_recording(simulator, tmp_path):
    sim = simulator("swarm", "--record", tmp_path / "game.mcap", "--html", tmp_path / "game.html")
    sim.until(moving=True)
    sim.call(HALT)
    sim.until(moving=False)
    sim.call(GAME_ON)
    sim.until(moving=True)
    for _ in range(3):  # The client sends zeros once, and its watchdog goes on sending them.
        sim.until(moving=False, states=False)
    sim.until(moving=True)
    sim.client.send_signal(signal.SIGTERM)
    sim.until(moving=False)
    output, notices = sim.client.communicate()
    result = json.loads(output)
    assert sim.client.returncode == 0 and result["teams"] == ["swarm", "blue"]
    assert result["problems"]["stale"] >= 1 and "no state for 0.25 s" in notices
    assert read_recording(tmp_path / "game.mcap").teams == ("swarm", "blue") and (tmp_path / "game.html").exists()


@pytest.mark.parametrize("fault", ["time.sleep(600)", "1 / 0", "os.kill(os.getpid(), 9)"])
def test_the_robots_stop_when_a_brain_hangs_fails_or_is_killed(simulator, tmp_path, fault):
    (tmp_path / "mine.py").write_text(FAULTY.replace("FAULT", fault))
    sim = simulator(f"{tmp_path}/mine.py:Brain")
    sim.until(moving=True)
    (tmp_path / "fault").touch()
    sim.until(moving=False)


def test_a_foul_is_answered_with_one_placement_and_a_stop_with_none(simulator):
    sim = simulator("swarm")
    sim.until(moving=True)
    sim.call(KICKOFF, BLUE)
    sim.placements.settimeout(60)
    colour, spots = league.read_placement(sim.placements.recv(4096))
    assert colour == YELLOW and len(spots) == 3 and all(x > 0.15 for x, _, _ in spots) and abs(spots[0][2]) == 90
    sim.call(STOP)
    sim.call(GAME_ON)
    for moving in (False, True):
        sim.until(moving)
    sim.placements.setblocking(False)
    assert not list(league.waiting(sim.placements))


def on_a_defender(_: Stateless, pitch: Pitch, placement: Placement) -> None:
    placement.spots[1] = Spot(Vec(-0.1, 0.3), 0.0)


@pytest.mark.parametrize(("side", "colour", "x"), [(Side.BLUE, BLUE, -0.1), (Side.RED, YELLOW, 0.1)])
def test_no_penalty_placement_collides_with_the_referees_default_defenders(side, colour, x):
    simulator, command = new_simulator(PITCH, 0, 9), protocol.read_command(league.call(PENALTY_KICK, colour))
    for placer in (
        new_placer(load_team("adaptive"), PITCH),
        Placer(chooses=True, choose=Plug(on_a_defender, Stateless())),
    ):
        simulator.referee.placers[side] = placer
        spots = chosen_spots(simulator, side, command)
        assert min(math.dist(spot.position, (x, y)) for spot in spots for y in (0.25, -0.4)) > 0.0825


@pytest.mark.parametrize(("goal_after", "kept"), [(1.0, True), (10.0, False)])
def test_only_a_goal_that_follows_at_once_speaks_for_a_way_of_taking_penalties(goal_after, kept):
    simulator = new_simulator(PITCH, 0, 99)
    simulator.referee.placers[Side.BLUE] = new_placer(load_team("adaptive"), PITCH)

    def taker_x(clock, foul, colour):
        simulator.scene.game.clock = clock
        return chosen_spots(simulator, Side.BLUE, protocol.read_command(league.call(foul, colour)))[2].position.x

    first = taker_x(20.0, PENALTY_KICK, BLUE)
    taker_x(20.0 + goal_after, KICKOFF, YELLOW)
    assert (taker_x(40.0, PENALTY_KICK, BLUE) == pytest.approx(first)) == kept


def test_a_penalty_placement_keeps_clear_of_defenders_anywhere_along_the_halfway_line():
    simulator, command = new_simulator(PITCH, 0, 9), protocol.read_command(league.call(PENALTY_KICK, BLUE))
    simulator.referee.placers[Side.BLUE] = new_placer(load_team("adaptive"), PITCH)
    for spot in chosen_spots(simulator, Side.BLUE, command):
        assert not -0.15 - 0.0825 < spot.position.x < 0.0825
