"""Calibrates robots in MuJoCo whose true values are hidden from the hardware file.

PYTHONPATH=test python -m doubles.calibration fit      the errors of the fitted values, for random robots
PYTHONPATH=test python -m doubles.calibration play     goals with the shipped pitch file, and with the fitted one
"""

import argparse
import math
import random
import statistics
import tempfile
from pathlib import Path

from doubles.hardware import Imperfections, MujocoHardware, MujocoMatch
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import shipped
from soccer_bringup.backends.hardware.calibration.ball_fit import fit_ball
from soccer_bringup.backends.hardware.calibration.log import Log
from soccer_bringup.backends.hardware.calibration.pitch_text import pitch_text
from soccer_bringup.backends.hardware.calibration.robot_fit import fit_robot
from soccer_bringup.backends.hardware.calibration.routine import Routine
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.vision.sightings import Vision

RADIO_DELAY = 0.01
TRUTH = {
    "top_speed": 0.9,
    "acceleration": 2.5,
    "braking": 4.0,
    "axle": 0.06,
    "gain": 0.85,
    "balance": 1.1,
    "dead_band": 0.08,
    "delay": 0.1,
    "drag": 0.8,
    "wall_bounce": 0.8,
}
RANGES = {
    "top_speed": (0.7, 1.3),
    "acceleration": (2.0, 3.5),
    "axle": (0.055, 0.075),
    "gain": (0.8, 1.2),
    "balance": (0.9, 1.1),
    "dead_band": (0.04, 0.12),
    "delay": (0.05, 0.13),
    "drag": (0.3, 0.9),
    "wall_bounce": (0.7, 0.9),
}


def hidden(truth):
    """The pitch and the imperfections of robots and a ball with those values."""
    pitch = load_pitch("vsss3")
    for build in pitch.builds:
        for key in ("top_speed", "acceleration", "braking", "axle"):
            setattr(build, key, truth[key])
    pitch.ball.drag, pitch.ball.deceleration, pitch.ball.wall_bounce = truth["drag"], 0.0, truth["wall_bounce"]
    trims = dict.fromkeys(range(3), (truth["gain"], truth["balance"], truth["dead_band"]))
    return pitch, Imperfections(camera_delay=truth["delay"] - RADIO_DELAY, radio_delay=RADIO_DELAY, trims=trims)


def cleared(pitch, imperfections, seed, but=None):
    """Every robot but that one stands by a side wall, and the ball in a corner."""
    physical = MujocoHardware(pitch, seed, imperfections)
    for index in set(range(6)) - {but}:
        physical.scene.place_robot(index, -0.6 + 0.1 * index, -0.6, 0.0)
    physical.scene.place_ball(0.6, -0.6)
    return physical


def drive_routine(hardware, physical, index=1):
    """The routine, and its journal."""
    vision, routine = Vision(hardware, lambda _: None), None
    vision.journal = []
    while not (routine and routine.done):
        for data, at in physical.advance(physical.now + 0.02):
            vision.add_packet(data, at)
        if physical.now > 0.3:
            routine = routine or Routine(hardware, hardware.robots[index], vision, physical.now)
            command = routine.command(physical.now)
            physical.drive(index, command.left, command.right)
    return routine, vision.journal


def roll_ball(hardware, physical, rolls=6):
    """The journal of some rolls into the side wall, and the share of its speed with which the ball really left."""
    vision, rng, shares = Vision(hardware, lambda _: None), random.Random(0), []
    vision.journal = []
    for _ in range(rolls):
        physical.scene.place_ball(rng.uniform(-0.3, 0.3), -0.3, rng.uniform(-0.1, 0.1), rng.uniform(1.1, 1.6))
        speeds = []
        for _ in range(150):
            for data, at in physical.advance(physical.now + 0.02):
                vision.add_packet(data, at)
            speeds.append(physical.scene.ball().vy)
        hit = next(frame for frame in range(1, 150) if speeds[frame] < 0.9 * speeds[frame - 1])
        shares.append(-speeds[hit + 19] / speeds[hit - 1] * math.exp(0.4 * physical.pitch.ball.drag))
    return vision.journal, statistics.median(shares)


def calibrated(folder, truth, robots, seed=0):
    """The example hardware file, with the pitch file that calibrating those robots gives."""
    (file := folder / "lab.yaml").write_text(shipped("hardware")["vsss3"].read_text())
    for index in robots:
        hardware = load_hardware(str(file))._replace(speed_cap=3.0)
        _, journal = drive_routine(hardware, cleared(*hidden(truth), seed + index, index), index)
        fit = fit_robot(hardware, hardware.robots[index], Log(hardware, journal))
        ball = fit_ball(hardware, Log(hardware, roll_ball(hardware, cleared(*hidden(truth), seed))[0]))
        (folder / "fitted.yaml").write_text(pitch_text(hardware, hardware.robots[index], fit, ball))
        file.write_text(file.read_text().replace("pitch: vsss3", "pitch: fitted.yaml"))
    return load_hardware(str(file))


def fit(options):
    hardware, errors = load_hardware("vsss3")._replace(speed_cap=3.0), {}
    hardware.pitch.boxes = False  # The fitted wall_bounce is then the share of its speed that the ball leaves with.
    for seed in range(options.seed, options.seed + options.games):
        rng = random.Random(seed)
        truth = {key: rng.uniform(*span) for key, span in RANGES.items()}
        truth["braking"] = rng.uniform(truth["acceleration"], 4.5)  # The tyres slip at about 5 m/s².
        routine, journal = drive_routine(hardware, physical := cleared(*hidden(truth), seed, 1))
        values = fit_robot(hardware, hardware.robots[1], Log(hardware, journal)).values
        journal, truth["wall_bounce"] = roll_ball(hardware, cleared(*hidden(truth), seed))
        values |= fit_ball(hardware, Log(hardware, journal))
        for key, true in truth.items():
            errors.setdefault(key, []).append(values.get(key, math.inf) / true - 1)
        print(f"seed {seed}: {physical.now:.0f} s", *routine.faults, *(f"{k} {e[-1]:+.1%}" for k, e in errors.items()))
    print("worst:", ", ".join(f"{key} {max(each, key=abs):+.1%}" for key, each in errors.items()))


def play(options):
    with tempfile.TemporaryDirectory() as folder:
        files = {"shipped": load_hardware("vsss3"), "fitted": calibrated(Path(folder), TRUTH, range(3))}
    totals, (truth, imperfections) = dict.fromkeys(files, 0), hidden(TRUTH)
    for seed in range(options.seed, options.seed + options.games):
        for name, hardware in files.items():
            uncapped = hardware._replace(speed_cap=10)
            match = MujocoMatch(uncapped, options.team, "idle", seed, options.duration, imperfections, truth)
            red, blue = match.play()
            totals[name] += red - blue
            print(f"seed {seed}, {name}: {red} to {blue}", *(line for line in match.log if "halts" in line), flush=True)
    print("goal differences:", totals)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["fit", "play"])
    parser.add_argument("--team", default="swarm")
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--duration", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    {"fit": fit, "play": play}[options.what](options)


if __name__ == "__main__":
    main()
