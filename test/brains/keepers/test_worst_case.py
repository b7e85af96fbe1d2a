import json
import math
from random import Random

import pytest
from click.testing import CliRunner

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.senses_file import load_senses
from soccer_brains.geometry import Vec
from soccer_brains.native.compiler import compiling
from soccer_bringup.cli.commands.experiment import command as experiment
from soccer_sim.papers.experiments import worst_case
from soccer_sim.papers.trials.attacks import AttackTrials, Chance, Defence
from soccer_sim.papers.trials.plays import Plan, Play
from soccer_sim.papers.trials.search import best_plan

PITCH = load_pitch("aiwc")

pytestmark = pytest.mark.skipif(not compiling(), reason="too many frames to play without numba")


def trials(keeper, spot, play=Play.SHOT, senses="perfect", **parameters):
    return AttackTrials(PITCH, load_senses(senses, PITCH), Defence(keeper, False, parameters), Chance(play, Vec(*spot)))


def goals(against, plans):
    return sum(against.scores(plan, seed) for seed, plan in enumerate(plans))


def drives(**changes):
    """Hard shots inside both posts, low and high, on the run and after a stop."""
    usual = {"pace": 1.0, "arc": -1.0, "snap": 1.0, "partner_range": 0.25, "pass_speed": 0.8} | changes
    aims = [(aim, height) for aim in (-0.8, -0.65, 0.65, 0.8) for height in (0.0, 0.7)]
    return [Plan(aim=aim, height=height, pause=pause, **usual) for aim, height in aims for pause in (-1.0, 0.3)]


@pytest.mark.parametrize("play", Play)
def test_every_play_scores_where_nobody_keeps_goal(play):
    plans = drives(partner_bearing=0.6)
    assert goals(trials("idle", (3.0, 1.0), play), plans) >= 0.75 * len(plans)


@pytest.mark.parametrize("spot", [(3.7, 1.3), (4.2, 1.5), (3.3, 0.9)])
def test_predictive_stops_shots_across_it_that_beat_line(spot):
    assert goals(trials("predictive", spot), drives()) == 0 < goals(trials("line", spot), drives())


def test_by_camera_it_pays_to_follow_the_carriers_aim():
    leaning, upright = (trials("predictive", (3.3, 0.5), senses="camera", keeper_lean=lean) for lean in (0.55, 0))
    assert goals(leaning, 4 * drives()) < 0.7 * goals(upright, 4 * drives())


def test_an_attack_depends_on_its_plan_and_seed_alone():
    used, fresh, plan = *(trials("predictive", (3.5, 0.5), senses="camera") for _ in range(2)), drives()[0]
    goals(used, drives())
    traces = []
    for each, seed in [(used, 4), (fresh, 4), (fresh, 6)]:
        each.scores(plan, seed)
        traces.append(each.simulator.trace)
    assert traces[0] == traces[1] != traces[2]


def test_the_search_finds_a_narrow_hole_and_is_not_fooled_by_luck():
    def scores(plan, seed):
        return Random(seed).random() < (0.9 if math.hypot(plan.aim - 0.5, plan.arc) < 0.25 else 0.05)

    plan = best_plan(scores, 200, Random(1))
    assert math.hypot(plan.aim - 0.5, plan.arc) < 0.25


def test_the_experiment_finds_far_fewer_holes_in_predictive_than_in_line():
    options = "keepers-worst-case --play shot --plans 48 --shots 10 --seed 5 --jobs 1 --json"
    summary = json.loads(CliRunner().invoke(experiment, options.split()).output.splitlines()[-1])
    scored = summary["scored"]
    assert scored["predictive"]["shot"] < 0.2 < 0.7 < scored["line"]["shot"]
    assert scored["predictive"]["penalty"] > 0.5
    assert len(summary["best"]["line"]["shot"]) == summary["spots"] == 48
    assert "<img" in worst_case.report(PITCH, summary).html()
