"""The rigid-body scene, connected as hardware is: camera packets out, late and noisy, and wheel speeds in.

PYTHONPATH=test python -m doubles.hardware measure        scoring rates here and in the light simulator, with no ROS
PYTHONPATH=test python -m doubles.hardware serve FILE     in real time, as the robots and the camera of a hardware file
"""

import argparse
import contextlib
import ipaddress
import math
import random
import socket
import time
from collections import deque
from dataclasses import dataclass, field

import numpy as np

from doubles.radio import BaseStation
from doubles.scene import TIMESTEP, RigidScene
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Side
from soccer_brains.team.lineup import new_squad
from soccer_bringup.backends.hardware.description import DRIVES
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.game.league import LeagueMatch
from soccer_bringup.backends.hardware.game.match import HardwareMatch
from soccer_bringup.backends.hardware.vision.ssl_vision import packet_class
from soccer_sim.match import Match
from soccer_sim.sensors.sensed_squad import with_senses

FAULTS = (
    "swapped",
    "left_reversed",
    "right_reversed",
    "left_dead",
    "wrong_id",
    "turned",
    "lifted",
    "flat",
    "wrong_radio",
)


@dataclass
class Imperfections:
    """Of the camera and the radio. Their delays add up to the default `delay` of a hardware file."""

    rate: float = 60.0
    camera_delay: float = 0.045
    radio_delay: float = 0.01
    position_noise: float = 0.002
    heading_noise: float = 0.02
    dropped: float = 0.02
    false_balls: float = 0.02
    stamp_jitter: float = 0.002
    stamped: bool = True
    hidden_ball: bool = False
    wiring: dict = field(default_factory=dict)  # By robot's number, a set of FAULTS.
    trims: dict = field(default_factory=dict)  # By robot's number, the gain, balance and dead band of its motors.


class MujocoHardware:
    """Red wears yellow, and each robot's id is its shirt. Its motors hold their last command for ever."""

    def __init__(self, pitch, seed=0, imperfections=None):
        self.pitch, self.imperfections, self.scene = pitch, imperfections or Imperfections(), RigidScene(pitch)
        self.now, self._rng, self._pictures = 0.0, random.Random(seed), 0
        self._radio, self._packets = deque(), deque()  # What is on its way, with when it arrives.
        model, builds = self.scene.model, [build for build in self.scene.builds for _ in "lr"]
        self._torques, self._wheels = (
            model.actuator_forcerange[:, 1].copy(),
            model.jnt_dofadr[model.actuator_trnid[:, 0]],
        )
        self._brakes = self._torques * [build.braking / build.acceleration for build in builds]
        self._brakes_harder = any(self._brakes > self._torques)

    def drive(self, index, left, right):
        faults = self.imperfections.wiring
        index += ("wrong_radio" in faults.get(index, ())) - ("wrong_radio" in faults.get(index - 1, ()))
        wiring, (gain, balance, dead_band) = faults.get(index, ()), self.imperfections.trims.get(index, (1, 1, 0))
        gain *= 0 if "flat" in wiring else 2 / (1 + balance)
        left, right = (math.copysign(max(abs(told) - dead_band, 0), told) * gain for told in (left, right))
        right *= balance
        if "swapped" in wiring:
            left, right = right, left
        left *= 0 if "left_dead" in wiring else -1 if "left_reversed" in wiring else 1
        right *= -1 if "right_reversed" in wiring else 1
        self._radio.append((self.now + self.imperfections.radio_delay, index, left, right))

    def advance(self, until):
        """Give the packets that have arrived by then, each with its time."""
        while self.now < until - TIMESTEP / 2:
            while self._radio and self._radio[0][0] < self.now + TIMESTEP / 2:
                self.scene.drive(*self._radio.popleft()[1:])
            if self._brakes_harder:
                self._limit_torques()
            self.scene.step(TIMESTEP)
            self.now += TIMESTEP
            if self.now >= self._pictures / self.imperfections.rate:
                self._pictures += 1
                if self._rng.random() > self.imperfections.dropped:
                    self._packets.append((self._packet(), self.now + self.imperfections.camera_delay))
        return [self._packets.popleft() for _ in range(sum(at <= until + 1e-9 for _, at in self._packets))]

    def _limit_torques(self):
        speeds, limits = self.scene.data.qvel[self._wheels], self.scene.model.actuator_forcerange
        limits[:, 0] = -np.where(speeds > 0.5, self._brakes, self._torques)
        limits[:, 1] = np.where(speeds < -0.5, self._brakes, self._torques)

    def _packet(self):
        imperfections, rng, packet = self.imperfections, self._rng, packet_class()()
        frame = packet.detection
        frame.frame_number = self._pictures * imperfections.stamped
        frame.t_capture = (1.7e9 + rng.gauss(self.now, imperfections.stamp_jitter)) * imperfections.stamped

        def at(x, y):
            return {
                "x": 1000 * rng.gauss(x, imperfections.position_noise),
                "y": 1000 * rng.gauss(y, imperfections.position_noise),
            }

        if rng.random() < imperfections.false_balls:
            x, y = (rng.uniform(-0.5, 0.5) * size for size in (self.pitch.length, self.pitch.width))
            frame.balls.add(confidence=1, **at(x, y))
        if not imperfections.hidden_ball:
            frame.balls.add(confidence=1, **at(*self.scene.ball()[:2]))
        for index in range(2 * self.pitch.players):
            (side, shirt), wiring = divmod(index, self.pitch.players), imperfections.wiring.get(index, ())
            x, y, heading, *_ = self.scene.robot(index)
            shirt += ("wrong_id" in wiring) - (
                "wrong_id" in imperfections.wiring.get(index - 1, ())
            )  # Neighbours swap.
            y += self.pitch.width * ("lifted" in wiring)
            heading = rng.gauss(heading, imperfections.heading_noise) + math.pi / 2 * ("turned" in wiring)
            robots = frame.robots_blue if side else frame.robots_yellow
            robots.add(confidence=1, robot_id=shirt, orientation=math.remainder(heading, math.tau), **at(x, y))
        return packet.SerializeToString()


def everyone_driven(hardware, **changes):
    robots = tuple(robot._replace(topic=f"/{robot.name}/cmd_vel") for robot in hardware.robots)
    return hardware._replace(robots=robots, **changes)


class MujocoMatch:
    """A match in simulated time, through the same packets, tracker, referee and guard as on ROS.
    An operator puts the ball where it is asked for, rights a robot that has toppled, and calls `start`."""

    def __init__(self, hardware, red, blue, seed=0, duration=600.0, imperfections=None, truth=None):
        """`truth` is the pitch as it really is, if the hardware file's is wrong."""
        self.physical, self.log = MujocoHardware(truth or hardware.pitch, seed, imperfections), []
        logs = self.log.append, self.log.append
        self.game = LeagueMatch(hardware, *logs) if hardware.referee else HardwareMatch(hardware, duration, *logs)
        teams = [
            new_squad(load_team(team), hardware.pitch, side, seed)
            for side, team in ((Side.RED, red), (Side.BLUE, blue))
        ]
        self._squads = [with_senses(None, squad, seed) for squad in teams]

    def step(self):
        physical, game, pitch = self.physical, self.game, self.game.pitch
        now = (game.frame + 1) * pitch.frame
        for data, at in physical.advance(now):
            game.vision.add_packet(data, at)
        game.tick(now)
        for side, (squad, play) in enumerate(self._squads):
            play(game.seen)
            for me in squad.players:
                if (index := side * pitch.players + me.shirt) in game.guard.robots:
                    game.guard.want(index, me.command, now)
        for index, command in game.commands(now).items():
            physical.drive(index, command.left, command.right)

    def wait(self, seconds):
        for _ in range(round(seconds / self.game.pitch.frame)):
            self.step()

    def restart(self):
        self.wait(0.3)
        if self.game.referee.awarded:
            put_ball(self.physical.scene, self.game.referee.awarded.ball, self.game.pitch)
        self.wait(0.3)
        try:
            self.game.start(self.physical.now)
        except ValueError as refusal:  # A robot has knocked the ball away.
            self.log.append(str(refusal))
            assert self.log[-5:] != [str(refusal)] * 5, self.log

    def play(self):
        while not self.game.referee.over:
            self.step() if self.game.guard.armed else self.restart()
        return [self.game.seen.game.red_goals, self.game.seen.game.blue_goals]


def put_ball(scene, spot, pitch):
    """As a hand would: it first moves any robot that is in the way, and rights those that have toppled."""
    for index, build in enumerate(scene.builds):
        pose, room = scene.robot(index), build.size + pitch.ball.radius
        away = math.atan2(pose.y - spot.y, pose.x - spot.x)
        if math.dist(pose[:2], spot) < room:
            scene.place_robot(index, spot.x + room * math.cos(away), spot.y + room * math.sin(away), pose.heading)
        elif pose.upright < 0.7:
            scene.place_robot(index, *pose[:3])
    scene.place_ball(*spot)


def measure(options):
    hardware = everyone_driven(load_hardware("vsss3"), speed_cap=options.cap)
    seeds, scale = range(options.seed, options.seed + options.games), 600 / (options.games * options.duration)
    print(f"Goals in 600 s of play on vsss3, from {options.games} matches of {options.duration:g} s each")
    for opponent in options.against:
        teams = load_team(options.team), load_team(opponent)
        scores = {
            "light": [Match(*teams, hardware.pitch, seed, options.duration).play()["score"] for seed in seeds],
            "mujoco": [MujocoMatch(hardware, options.team, opponent, seed, options.duration).play() for seed in seeds],
        }
        for where, each in scores.items():
            ours, theirs = (sum(goals) for goals in zip(*each, strict=True))
            print(
                f"{where:>6}: {options.team} {ours * scale:.1f}, {opponent} {theirs * scale:.1f}  ({ours}:{theirs})",
                flush=True,
            )


def serve(options):
    """Sends only over loopback. The topic `place_ball` is the operator's hand, and `faults` plants them in play.

    A radio must have the packet of `doubles.radio`. `unplugged` on `faults` takes its base station away."""
    import rclpy

    from soccer_brains.geometry import Vec
    from soccer_bringup.messages.topics import PLACE_BALL, TEXT, Topic
    from soccer_bringup.nodes.base import SoccerNode

    hardware = load_hardware(options.hardware)
    assert hardware.camera and ipaddress.ip_address(hardware.camera.address).is_loopback, (
        "camera.address: use 127.0.0.1"
    )
    truth = load_pitch(options.truth) if options.truth else hardware.pitch
    physical = MujocoHardware(truth, imperfections=Imperfections(stamped=not options.no_stamps))

    def set_faults(faults):
        """As `red_1=swapped red_2=turned`, in place of those so far."""
        numbers, physical.imperfections.wiring = {robot.name: robot.index for robot in hardware.robots}, {}
        for station in stations.values():
            if station.plugged_in == ("unplugged" in faults):
                station.unplug() if station.plugged_in else station.plug_in()
        for name, fault in (each.split("=") for each in faults if each != "unplugged"):
            assert fault in FAULTS, fault
            physical.imperfections.wiring.setdefault(numbers[name], set()).add(fault)

    places = {robot.address: robot.drive for robot in hardware.driven if robot.address}
    stations = {
        place: BaseStation(drive, place if drive == "serial" else int(place.removeprefix("127.0.0.1:")))
        for place, drive in places.items()
    }
    receivers = {(robot.address, robot.radio_id): robot.index for robot in hardware.driven}
    set_faults(options.fault)
    rclpy.init(args=[], signal_handler_options=rclpy.SignalHandlerOptions.NO)
    node, camera = SoccerNode("mujoco", namespace=options.namespace), socket.socket(type=socket.SOCK_DGRAM)

    def obey(robot, message):
        if robot.drive == "wheels":
            return physical.drive(robot.index, *(speed * robot.build.wheel_radius for speed in message.data))
        twist = getattr(message, "twist", message)
        swing = twist.angular.z * robot.build.axle / 2
        physical.drive(robot.index, twist.linear.x - swing, twist.linear.x + swing)

    def place(message):
        put_ball(physical.scene, Vec(message.point.x, message.point.y), hardware.pitch)

    for robot in (robot for robot in hardware.driven if robot.topic):
        node.listen(Topic(robot.topic, DRIVES[robot.drive]), lambda message, robot=robot: obey(robot, message))
    node.listen(PLACE_BALL, place)
    node.listen(Topic("faults", TEXT), lambda message: set_faults(message.data.split()))
    print("the robots are running", flush=True)
    began = time.monotonic()
    with contextlib.suppress(KeyboardInterrupt):
        while True:
            time.sleep(TIMESTEP)
            for data, _ in physical.advance(time.monotonic() - began):
                camera.sendto(data, (hardware.camera.address, hardware.camera.port))
            node.collect()
            for place, station in stations.items():
                for number, left, right in station.read():
                    physical.drive(receivers[place, number], left, right)
    for station in stations.values():
        station.unplug()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    each = commands.add_parser("measure")
    each.add_argument("--team", default="swarm")
    each.add_argument("--against", nargs="+", default=["idle", "chaser"])
    each.add_argument("--games", type=int, default=4)
    each.add_argument("--duration", type=float, default=600)
    each.add_argument("--seed", type=int, default=0)
    each.add_argument("--cap", type=float, default=10, help="the speed cap, by default none")
    each.set_defaults(run=measure)
    each = commands.add_parser("serve")
    each.add_argument("hardware")
    each.add_argument("--fault", nargs="+", default=[], metavar="ROBOT=FAULT", help=", ".join(FAULTS))
    each.add_argument("--no-stamps", action="store_true", help="send zero timestamps, as vss-vision does")
    each.add_argument("--truth", metavar="PITCH", help="how the robots really are, if not as the hardware file says")
    each.add_argument("--namespace", default="")
    each.set_defaults(run=serve)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
