"""A pitch file that is accepted gives a game."""

import math
import random

import pytest
import yaml

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_sim.audit import RANDOM, Fixture, audit_match, broken
from soccer_sim.match import Match

pytest.importorskip("numba", reason="whole matches are too slow uncompiled")

ROLES = ("keeper", "defender", "forward")


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "pitch.yaml").write_text(text)
        return str(tmp_path / "pitch.yaml")

    return save


def random_pitch(rng):
    """A shipped pitch, with discs, and with about half of these settings changed."""

    def spread(low, high):
        return math.exp(rng.uniform(math.log(low), math.log(high)))

    def some(**settings):
        return {name: value for name, value in settings.items() if rng.random() < 0.5}

    def robot():
        return some(mass=spread(0.01, 100), top_speed=spread(0.5, 10), acceleration=spread(1, 100))

    base = rng.choice(["aiwc", "vsss3", "vsss5"])
    usual = load_pitch(base)
    length, width = usual.length * spread(0.6, 2.5), usual.width * spread(0.6, 2.5)
    bounces = {f"{surface}_bounce": rng.choice([0, 0.6, 0.95]) for surface in ("floor", "wall", "frame", "robot")}
    changes = some(
        players=rng.randint(2, 11),
        frame=spread(0.01, 0.1),
        corner_cut=width * rng.uniform(0, 0.3),
        penalty_area={"depth": length * rng.uniform(0.05, 0.5), "width": width * rng.uniform(0.2, 1)},
        ball=some(drag=spread(0.01, 5), air_drag=spread(0.01, 5), **bounces),
        robots={role: robot() for role in ROLES},
        rules=some(
            area_defenders=rng.randint(1, 5),
            area_attackers=rng.randint(0, 5),
            area_time=rng.choice([0, 1]),
            restart_time=spread(0.1, 10),
            deadlock_speed=rng.choice([0, 0.2, 2]),
            deadlock_time=spread(0.1, 10),
            crowd_radius=rng.choice([0, 0.2, 1]),
            crowd_time=spread(0.5, 10),
            drop_height=rng.uniform(0, 2),
        ),
    )
    return yaml.safe_dump({"base": base, "boxes": False, "length": length, "width": width, **changes})


def test_random_pitches_are_refused_or_pass_the_audit(saved):
    played = 0
    for seed in range(60):
        text = random_pitch(random.Random(seed))
        try:
            worst = audit_match(Fixture("swarm", ("coach", RANDOM)[seed % 2], saved(text), "perfect", 150.0, seed))
        except BadInput:
            continue
        assert not broken(worst), text
        played += 1
    assert played >= 40


@pytest.mark.parametrize(
    "text",
    [
        "ball: {wall_bounce: 0.95, robot_bounce: 0.95}",
        "ball: {floor_bounce: 0.95}",
        "penalty_area: {depth: 5, width: 3}",
        "penalty_area: {depth: 3.5, width: 3}",
        "rules: {restart_time: 0.1, deadlock_time: 0.1, drop_height: 2}",
        "rules: {deadlock_speed: 0, crowd_radius: 0}",
        "corner_cut: 2.3",
        "robots: {forward: {axle: 0.02, top_speed: 10, acceleration: 100}, defender: {mass: 100}}",
    ],
)
def test_an_extreme_pitch_passes_the_audit(text, saved):
    assert not broken(audit_match(Fixture("swarm", "coach", saved(text), "perfect", 600.0, 0)))


def test_areas_that_cover_half_the_pitch_give_shots(saved):
    pitch = load_pitch(saved("penalty_area: {depth: 5, width: 3}"))
    match = Match(load_team("swarm"), load_team("coach"), pitch, 0, 600.0, "perfect")
    assert sum(match.play()["stats"]["shots"]) >= 5


@pytest.mark.parametrize(("text", "warned"), [("{length: 105, width: 68, players: 11}", True), ("length: 18", False)])
def test_a_pitch_longer_than_a_kick_rolls_opens_with_a_warning(text, warned, saved, caplog):
    load_pitch(saved(text))
    assert ("length: the fastest kick rolls only 21.4 m" in caplog.text) == warned


def test_a_pitch_that_the_robots_take_minutes_to_cross_is_refused(saved):
    with pytest.raises(BadInput, match=r"length: 10\.14 is more than the fastest robot drives in 120 s"):
        load_pitch(saved(yaml.safe_dump({"robots": {role: {"top_speed": 0.05} for role in ROLES}})))
