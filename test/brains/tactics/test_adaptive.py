"""The flagship's kicks, roles and results."""

import math
import random

import pytest
from untuned import adaptive

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team, with_keeper
from soccer_brains.files.team_text import team_file_text
from soccer_brains.geometry import Vec, angle_to, distance, unit
from soccer_brains.intent import Action, Intent
from soccer_brains.native import compiled
from soccer_brains.observation import Side, has_bit
from soccer_brains.pitch import set_errors
from soccer_brains.prediction.loose_ball import forecast, meet
from soccer_brains.signals import Duty
from soccer_brains.tactics.adaptive.parameters import Press
from soccer_brains.team.lineup import new_squad
from soccer_brains.team.squad import play_frame
from soccer_sim.match import Match
from soccer_sim.runner.digests import plain
from soccer_sim.scenario import Call, Scenario

PITCH = load_pitch("aiwc")
ADAPTIVE = load_team("adaptive")
UNTUNED = adaptive()
OUTFIELD = ["red_1", "red_2", "red_3", "red_4"]


def scene(robots, team=UNTUNED, blue="idle", **options):
    play = Scenario(team, blue, fouls=False, **options)
    play.only(*robots)
    for name, pose in robots.items():
        play.place(name, *pose)
    return play


def duties(play):
    return {name: play.player(name).signal.duty for name in OUTFIELD}


def kick_after(play):
    """Seconds until the ball leaves."""
    return play.eventually(lambda: play.holder is None and abs(play.ball.velocity) > 4, 2)


@pytest.mark.parametrize("robot", ["red_1", "red_4"])
def test_a_snap_kick_is_true_and_quicker_from_any_heading(robot):
    rng, target, took = random.Random(1), Vec(3.0, 0.5), {True: 0.0, False: 0.0}
    for _ in range(10):
        heading, speed = rng.uniform(-math.pi, math.pi), rng.uniform(0, 1.5)
        for snap in took:
            play = scene({robot: (0, 0, heading, speed)}, adaptive(snap_kicks=snap))
            play.give_ball(robot)
            play.intend(robot, Intent(Action.SHOOT, "", target, speed=7.0))
            took[snap] += kick_after(play)
            assert abs(angle_to(unit(play.ball.velocity), target - play.ball.position)) < 0.07
    assert took[True] < 0.8 * took[False]


@pytest.mark.parametrize("power", [0.7, 1.0, 1.3])
def test_a_player_learns_from_its_kicks_how_its_wheels_brake(power):
    play, rng, target, misses = scene({"red_4": (0, 0)}), random.Random(1), Vec(3.0, 0.5), []
    build = play.robot("red_4").build
    set_errors(build, build.copy(), power - 1, 0, 0)
    for _ in range(24):
        play.place("red_4", 0, 0, rng.choice([-1, 1]) * rng.uniform(1, 3))
        play.give_ball("red_4")
        play.intend("red_4", Intent(Action.SHOOT, "", target, speed=7.0))
        kick_after(play)
        misses.append(abs(angle_to(play.robot("red_4").facing, target - play.ball.position)))
        play.run(0.2)
    assert play.player("red_4").skills.slip == pytest.approx(1 / power - 1, abs=0.05)
    assert max(misses[-4:]) < 0.04
    assert (max(misses) > 0.06) == (power != 1.0)


def test_it_traps_fast_passes_that_are_off_line():
    def trapped(traps):
        rng, count = random.Random(2), 0
        for _ in range(30):
            play = scene({"red_3": (0, rng.uniform(-0.6, 0.6), rng.uniform(-math.pi, math.pi))}, adaptive(traps=traps))
            play.place_ball(-4, 0, velocity=(6, 0))
            play.intend("red_3", Intent(Action.INTERCEPT))
            count += play.run(1.2, until=lambda play=play: play.holder == "red_3")
        return count

    assert trapped(True) >= 24
    assert trapped(True) > trapped(False)


@pytest.mark.parametrize("kick", [{"velocity": (4, 3)}, {"velocity": (3.5, 0), "height": 0.01, "climb": 4}])
def test_the_forecast_follows_a_ball_off_the_wall_and_through_the_air(kick):
    play = scene({"red_3": (0.5, 2.0)})
    play.command("red_3")
    play.place_ball(-3, 1.5, **kick)
    play.step()
    world = play.world("red_3")
    meeting = meet(world.teammates[3], forecast(world))
    play.remove("red_3")
    play.run(meeting.time - PITCH.frame)
    assert distance(play.ball.position, meeting.point) < 0.25
    assert play.ball.height < PITCH.builds[3].height


def test_the_table_of_angles_spares_a_teammate():
    for side in (1, -1):
        play = scene({"red_4": (3.2, 0), "red_3": (4.2, 0.3 * side), "blue_0": (4.9, 0, math.pi)})
        play.command("red_3")
        play.give_ball("red_4")
        kick_after(play)
        assert play.ball.velocity.y * side < 0


def test_a_cross_is_shot_first_time():
    play = scene({"red_4": (4.3, 2.2, -1.8), "red_3": (3.6, -0.7, 1.6), "blue_0": (4.8, 0.5, 2.2)})
    play.give_ball("red_4")
    play.eventually(lambda: play.holder == "red_3", 2)
    assert kick_after(play) <= 0.35
    play.eventually(lambda: play.happened(Call.GOAL, "red_3"), 1)


@pytest.mark.parametrize(
    ("why", "changes"), [("lob", {"wall_pass_worth": 0, "lob_worth": 1}), ("wall pass", {"lob_worth": 0})]
)
def test_a_blocked_pass_goes_over_the_top_or_off_the_wall(why, changes):
    play = scene(
        {"red_1": (-2, 2.0), "red_4": (1.5, 2.5, math.pi), "blue_1": (-0.8, 2.15), "blue_2": (-0.8, 1.8)},
        adaptive(dribble_worth=0, **changes),
    )
    play.give_ball("red_1")
    play.eventually(lambda: play.player("red_1").intent.why == why, 0.5)
    play.never(lambda: play.last_touch in ("blue_1", "blue_2"))
    play.eventually(lambda: play.holder == "red_4", 3)


def spread_out(**options):
    places = {"red_1": (-3, 1), "red_2": (-3, -1), "red_3": (-1, 1), "red_4": (-1, -1)}
    return scene({**places, "blue_3": (1, 0, math.pi), "blue_4": (-2, 2)}, **options)


def test_each_takes_a_role_of_its_own_in_attack_and_defence():
    play = spread_out()
    play.give_ball("red_3")
    play.run(0.2)
    assert len(set(duties(play).values()) - {Duty.NONE}) == 4
    assert {Duty.GUARD, Duty.CARRY} < set(duties(play).values())
    play = spread_out()
    play.command("blue_3", dribble=True)
    play.give_ball("blue_3")
    play.run(0.5)
    taken = list(duties(play).values())
    assert taken.count(Duty.CHALLENGE) == taken.count(Duty.GUARD) == 1
    assert Duty.DENY in taken


def test_the_guard_goes_for_a_near_ball_and_a_teammate_takes_its_place():
    play = spread_out()
    play.place_ball(2, 0)
    play.run(0.6)
    (guard,) = (name for name, duty in duties(play).items() if duty == Duty.GUARD)
    here = play.robot(guard).position
    play.place_ball(here.x - 0.7, here.y + 0.3)
    play.eventually(lambda: duties(play)[guard] == Duty.CHALLENGE and Duty.GUARD in duties(play).values(), 0.5)


@pytest.mark.parametrize(
    ("changes", "why"),
    [({}, "guarding"), ({"block_range": 0.5}, "closing down"), ({"second_tackle": 1}, "challenging")],
)
def test_a_second_defender_closes_down_or_tackles_a_dribbler(changes, why):
    team = with_keeper(adaptive(**changes), "line")
    play = scene({"red_1": (-3, 0.5), "red_2": (-1.6, 0.4), "blue_3": (-1.5, 0, math.pi)}, team)
    play.command("blue_3", dribble=True)
    play.give_ball("blue_3")
    play.run(0.2)
    assert [play.player(name).intent.why for name in ("red_1", "red_2")] == [why, "challenging"]


def test_one_challenger_emerges_from_a_tie_and_keeps_the_role():
    play = scene({"red_3": (-2, 1), "red_4": (-2, -1)})
    play.place_ball(2, 0)
    play.run(0.25)
    (challenger,) = (name for name, duty in duties(play).items() if duty == Duty.CHALLENGE)
    play.always(lambda: [name for name in OUTFIELD if play.player(name).signal.claim] in ([challenger], []))
    play.eventually(lambda: play.holder == challenger, 3)


def test_noise_round_the_centre_line_flips_no_role():
    play, rng = spread_out(), random.Random(3)
    play.remove("blue_3", "blue_4")
    seen = []
    for frame in range(400):
        play.place("red_4", 0.5, 0)
        play.place_ball(1.5, rng.gauss(0, 0.002))
        play.step()
        if frame > 80:
            seen.append([(play.player(name).signal.duty, play.player(name).intent.target) for name in OUTFIELD])
    for frame in seen:
        for (duty, target), (first_duty, first_target) in zip(frame, seen[0], strict=True):
            assert duty == first_duty
            assert distance(target, first_target) < 0.1


@pytest.mark.parametrize("senses", ["perfect", "camera", "onboard"])
@pytest.mark.parametrize("fault", ["silent brain", "dead wheels"])
def test_another_goes_for_the_ball_when_the_nearest_drops_out(fault, senses):
    play = spread_out(senses=senses)
    play.place_ball(0, 1.5)
    play.run(0.25)
    assert duties(play)["red_3"] == Duty.CHALLENGE
    if fault == "silent brain":
        play.command("red_3")
    else:
        play.robot("red_3").build.top_speed = 0
    play.eventually(lambda: play.holder in ("red_1", "red_2", "red_4"), 7)


@pytest.mark.parametrize("senses", ["camera", "onboard"])
def test_a_robot_with_dead_wheels_stays_left_out(senses):
    """A tracker moves our robots by their commands, so this one seems to be at full speed."""
    play = Scenario(UNTUNED, "swarm", senses=senses)
    play.place("red_2", -3, -2)
    play.place_ball(0, 0)
    play.robot("red_2").build.top_speed = 0
    play.run(5)
    play.never(lambda: has_bit(play.player("red_1").tactic.state.availability.present, 2))
    play.run(3)


def test_each_player_needs_only_its_own_memory_and_the_signals():
    """Five squads of one, as under ROS, give the commands that the team gives in a match."""
    team = adaptive(learns_poaching=True, denies_poachers=True, walls=True, press="permanent", maps_loose_balls=True)
    match = Match(team, load_team("swarm"), PITCH, seed=1, duration=30)
    alone = [new_squad(team, PITCH, Side.RED, 1, shirts=[shirt]) for shirt in range(PITCH.players)]
    while not match.over:
        for squad in alone:
            squad.world.signals = match.squads[Side.RED].world.signals
            compiled(play_frame)(squad, match.simulator.observation)
        match.advance()
        for squad, player in zip(alone, match.squads[Side.RED].players, strict=True):
            assert plain(squad.players[0].command) == plain(player.command)


def test_it_still_wins_a_player_short_and_passes_to_nobody_who_is_out():
    play = Scenario(ADAPTIVE, "chaser", seed=5)
    play.command("red_2")
    called = 0
    for _ in range(3000):
        play.step()
        called += play.player("red_2").signal.duty == Duty.RECEIVE
    assert play.score[0] >= 2 * max(play.score[1], 1)
    assert called < 60  # A restart moves its robot, which looks like life for a moment.


@pytest.mark.parametrize("rival", ["swarm", "coach", "trees", "playbook"])
@pytest.mark.parametrize(("senses", "ratio"), [("perfect", 3), ("camera", 2), ("onboard", 2)])
def test_it_outscores_the_papers_teams(rival, senses, ratio):
    pytest.importorskip("numba", reason="whole matches are too slow uncompiled")
    scores = [Match(ADAPTIVE, load_team(rival), PITCH, seed, senses=senses).play()["score"] for seed in (7001, 7002)]
    ours, theirs = map(sum, zip(*scores, strict=True))
    close = rival == "swarm" and senses != "perfect"  # Its usual ratio is about 2, which two games often miss.
    assert ours >= (1.25 if close else ratio) * max(theirs, 1)


@pytest.mark.parametrize("keeper", ["line", "predictive"])
def test_it_outscores_the_best_of_them_with_the_same_keeper(keeper):
    pytest.importorskip("numba", reason="whole matches are too slow uncompiled")
    teams = [with_keeper(load_team(name), keeper) for name in ("adaptive", "playbook")]
    ours, theirs = map(
        sum, zip(*(Match(*teams, PITCH, seed).play()["score"] for seed in range(7001, 7005)), strict=True)
    )
    assert ours >= 2 * max(theirs, 1)


def test_a_choice_is_set_and_written_by_its_name(tmp_path):
    (tmp_path / "t.yaml").write_text(team_file_text(adaptive(press="Conditional")))
    assert 'press: "conditional"' in (tmp_path / "t.yaml").read_text()
    assert load_team(str(tmp_path / "t.yaml")).parameters["press"] == Press.CONDITIONAL
    with pytest.raises(BadInput, match=r"press.*permanent"):
        adaptive(press="permanant")
