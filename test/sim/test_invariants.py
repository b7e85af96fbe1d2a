"""A sample of the matches that tools/soak.py audits, and proof that the audit sees each fault."""

import math
import random

import pytest

from soccer_brains.files.reader import shipped
from soccer_brains.geometry import Vec
from soccer_sim.audit import RANDOM, Audit, Fixture, audit_match, broken, inspect
from soccer_sim.scenario import Scenario


@pytest.mark.parametrize("senses", shipped("senses"))
@pytest.mark.parametrize("pitch", shipped("pitches"))
def test_nothing_breaks(pitch, senses):
    pytest.importorskip("numba", reason="whole matches are too slow uncompiled")
    rng, teams = random.Random(pitch + senses), [*shipped("teams"), RANDOM]
    for red in teams:
        fixture = Fixture(red, rng.choice([*teams, RANDOM]), pitch, senses, 70.0, rng.randrange(10**6))
        assert not broken(audit_match(fixture)), fixture


def speed_up(scene):
    scene.ball.velocity = Vec(1.1 * abs(scene.ball.velocity) + 1, 0)


@pytest.mark.parametrize(
    ("fault", "spoil", "frames"),
    [
        ("not_a_number", lambda scene: setattr(scene.bodies[3], "spin", math.nan), 1),
        ("outside", lambda scene: setattr(scene.bodies[3], "position", Vec(0, 3.1)), 1),
        ("outside", lambda scene: setattr(scene.ball, "position", Vec(0, -3.1)), 1),
        ("overlap", lambda scene: setattr(scene.bodies[3], "position", scene.bodies[2].position), 25),
        ("overlap", lambda scene: setattr(scene.ball, "position", scene.bodies[2].position), 25),
        ("free_energy", speed_up, 2),
        ("ball_speed", speed_up, 12),
        ("robot_speed", lambda scene: setattr(scene.bodies[3], "speed", 5), 1),
        ("stall", lambda scene: None, 310),
        ("untouched", lambda scene: None, 1210),
    ],
)
def test_the_audit_sees_each_fault(fault, spoil, frames):
    scene, audit = Scenario().scene, Audit()

    def faults():
        inspect(audit, scene)
        return broken({name: getattr(audit.worst, name) for name in audit.worst.kinds})

    assert not faults()
    for _ in range(frames):
        spoil(scene)
        found = faults()
    assert fault in found
