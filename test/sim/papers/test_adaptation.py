import json
import shlex
from itertools import islice, pairwise

import pytest
from click.testing import CliRunner
from untuned import adaptive

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec, distance
from soccer_brains.intent import Action, Intent
from soccer_brains.observation import NOBODY, Side
from soccer_brains.pitch import in_our_area, in_their_area
from soccer_brains.player import Player
from soccer_brains.signals import Duty
from soccer_brains.tactics.adaptive import blocking, loose_balls, poaching, roles, scouting
from soccer_brains.tactics.adaptive.contest import Contest
from soccer_brains.tactics.adaptive.parameters import Parameters, Press, Reassignment
from soccer_brains.tactics.adaptive.state import Adaptive
from soccer_brains.world import Possession, new_world
from soccer_bringup.cli.commands.experiment import command
from soccer_sim.match import Match
from soccer_sim.papers.experiments.adaptation import course, switches, variants
from soccer_sim.papers.experiments.adaptation import poaching as poaching_experiment
from soccer_sim.runner import Runner
from soccer_sim.scenario import Restart, Scenario

PITCH = load_pitch("aiwc")
OUTFIELD = [f"red_{shirt}" for shirt in range(1, 5)]
THEIR_BALL = Contest(1, 1, Vec(4.0, 0.0), False)


def on_duty(game, duty):
    return [name for name in OUTFIELD if game.player(name).signal.duty == duty]


def penned_world(held):
    """They have just restarted by their goal. Our two blockers hold so many outfield players, and the rest are past."""
    world = new_world(PITCH, Side.RED)
    world.ball.position, world.possession, world.their_restart_at = THEIR_BALL.ball, Possession.THEIRS, 0.0
    for opponent in world.opponents:
        opponent.position = Vec(4.0 if opponent.shirt <= held else -2.0, 0.0)
    world.signals[2].duty = world.signals[3].duty = Duty.WALL
    return world


def block(plan, world, iterations):
    state = blocking.Blocking()
    for _ in range(iterations):
        blocking.choose_blocking(plan, state, world, THEIR_BALL)
        blocking.score_blockers(plan, state, world)
    blocking.choose_blocking(plan, state, world, THEIR_BALL)
    return state


@pytest.mark.parametrize(("held", "iterations", "stands"), [(3, 200, True), (2, 49, True), (2, 50, False)])
def test_a_wall_is_given_up_when_its_mean_score_is_below_a_half_after_the_trial(held, iterations, stands):
    state = block(Parameters(walls=True, press=Press.NEVER), penned_world(held), iterations)
    assert state.wall.total == (held - 2) * iterations
    assert state.walling == stands


@pytest.mark.parametrize(("held", "iterations", "everyone"), [(3, 49, False), (3, 50, True), (2, 50, False)])
def test_everyone_joins_a_press_that_has_held_for_fifty_iterations(held, iterations, everyone):
    assert blocking.all_press(block(Parameters(press=Press.PERMANENT), penned_world(held), iterations)) == everyone


@pytest.mark.parametrize(("ours", "theirs", "presses"), [(0, 0, False), (1, 0, True), (6, 5, True), (7, 6, False)])
def test_the_conditional_press_takes_a_fifth_more_goals(ours, theirs, presses):
    world = penned_world(4)
    world.lead, world.conceded = ours - theirs, theirs
    assert block(Parameters(press=Press.CONDITIONAL), world, 0).pressing == presses


def test_the_last_blocker_gives_up_as_the_others_have():
    world = penned_world(2)
    world.signals[3].duty = Duty.DENY
    assert not block(Parameters(press=Press.PERMANENT), world, blocking.MIN_ITERATIONS).pressing


def test_blockers_are_not_scored_once_the_ball_is_ours():
    world, state = penned_world(4), blocking.Blocking(pressing=True)
    world.possession = Possession.OURS
    blocking.score_blockers(Parameters(), state, world)
    assert state.press.iterations == 0


@pytest.mark.parametrize("walls", [True, False])
def test_a_wall_forms_at_their_goal_kick(walls):
    game = Scenario(adaptive(walls=walls), "swarm")
    game.award(Restart.GOAL_KICK, "blue")
    assert game.run(3.5, until=lambda: len(on_duty(game, Duty.WALL)) == 2) == walls


def test_walls_are_given_up_against_a_team_that_leaves_its_forwards_upfield():
    matches = [Match(adaptive(walls=True), load_team("coach"), PITCH, seed) for seed in range(4)]
    assert any(switches.measure(match, Side.RED)["given_up"] for match in matches)


def test_the_press_reaches_its_second_stage_once_the_first_has_held():
    game = Scenario(adaptive(press=Press.PERMANENT), "chaser")  # All of them stay by the ball, and so are held.
    game.eventually(lambda: len(on_duty(game, Duty.WALL)) == 2, within=30)
    states = [game.player(name).tactic.state.blocking for name in OUTFIELD]
    assert not any(map(blocking.all_press, states))
    game.eventually(lambda: len(on_duty(game, Duty.WALL)) == 3 and all(map(blocking.all_press, states)), within=300)
    assert not on_duty(game, Duty.GUARD)


class Poacher:
    """Shirt 4, at the first spot or so far from it in pitch lengths, while we have the ball in their half."""

    def __init__(self, off=0.0):
        self.plan, self.state, self.me = Parameters(), poaching.Poaching(), Player(shirt=4)
        self.world = new_world(PITCH, Side.RED)
        self.world.ball.position, self.world.possession = Vec(3.0, 1.0), Possession.OURS
        self.robot = self.world.teammates[4]
        self.robot.position = poaching.poaching_spot(self.plan, self.world, 0, 1.0) - Vec(off * PITCH.length, 0.0)

    def takes(self, *duties):
        for duty in duties:
            self.me.signal.duty = duty
            poaching.score_outcome(self.plan, self.state, self.me, self.world)
        return self.me.signal.poaching[0].score


@pytest.mark.parametrize(("role", "credit"), [(Duty.POACH, 10), (Duty.SWEEP, 0)])
def test_a_poachers_shot_scores_ten_once_and_its_goal_ten_more(role, credit):
    poacher = Poacher()
    poacher.takes(role, Duty.RECEIVE, Duty.CARRY)
    poacher.me.intent, poacher.robot.busy, poacher.world.time = Intent(Action.SHOOT), True, 1.0
    assert poacher.takes(Duty.CARRY, Duty.CARRY, Duty.CARRY) == credit
    poacher.world.lead, poacher.world.time = 1, 2.0
    assert poacher.takes(Duty.GUARD, Duty.GUARD) == 2 * credit


@pytest.mark.parametrize(("off", "score"), [(0.0, -10), (0.1, -5), (0.2, 0)])
def test_losing_the_ball_costs_ten_on_the_spot_and_five_near_it(off, score):
    poacher = Poacher(off)
    poacher.takes(Duty.POACH, Duty.RECEIVE)
    poacher.world.possession = Possession.THEIRS
    assert poacher.takes(Duty.RECEIVE, Duty.RECEIVE) == score


def test_the_spot_with_the_best_score_for_its_visits_is_chosen_from_all_signals():
    world, state = new_world(PITCH, Side.RED), poaching.Poaching()
    for shirt, spot, score, visits in [(3, 0, 300, 900), (3, 1, 10, 100), (4, 1, 80, 100), (4, 2, 30, 100)]:
        tallies = world.signals[shirt].poaching
        tallies.count, tallies[spot].score, tallies[spot].visits = 3, score, visits
    poaching.choose_spot(state, world)
    assert state.spot == 1
    assert poaching.normalised_score(world, 1) == (90 + poaching.PRIOR_SCORE) / (200 + poaching.PRIOR_VISITS)


def test_it_learns_to_leave_a_spot_that_does_not_pay():
    team = adaptive(learns_poaching=True, **poaching_experiment.POOR)
    matches = [Match(team, load_team("swarm"), PITCH, seed) for seed in range(3)]
    assert sum(poaching_experiment.measure(match, Side.RED)["chosen_1"] for match in matches) / 3 < 0.2


def test_a_loose_ball_counts_once_for_its_area_and_half_for_the_neighbours_until_a_visit():
    world, state, place = new_world(PITCH, Side.RED), loose_balls.LooseBalls(), Vec(2.5, 2.5)
    world.ball.position, area = place, loose_balls.area_of(PITCH, place)
    for _ in range(10):
        loose_balls.update_map(state, world)
    assert sorted(each.score for each in state.areas if each.score) == pytest.approx([1, 1, 1, 2])
    assert loose_balls.likeliest_place(state, world, place) == loose_balls.middle_of(PITCH, area)
    world.teammates[1].position = place
    loose_balls.update_map(state, world)
    assert state.areas[area].score == pytest.approx(0.2)


def test_a_player_that_has_lost_the_ball_searches_by_its_map():
    game = Scenario(adaptive(maps_loose_balls=True), "swarm", senses="onboard", seed=1)
    game.eventually(lambda: on_duty(game, Duty.SEARCH), within=300)
    target = game.player(on_duty(game, Duty.SEARCH)[0]).intent.target
    assert target == loose_balls.middle_of(PITCH, loose_balls.area_of(PITCH, target))


@pytest.mark.parametrize(
    ("way", "shift"), [(Reassignment.AGGRESSIVE, -0.1), (Reassignment.AVOIDANT, 0.1), (Reassignment.NEVER, 0)]
)
def test_players_are_reassigned_once_a_flank_is_seen_to_be_favoured(way, shift):
    world, notes, plan = (
        new_world(PITCH, Side.RED),
        scouting.Scouting(),
        Parameters(reassignment=way, reassigned_by=0.1),
    )
    world.possession, world.ball.position = Possession.THEIRS, Vec(0.0, -2.0)
    for _ in range(scouting.MIN_SAMPLES):
        assert scouting.reassigned_shift(plan, notes, world) == 0
        scouting.scout(notes, world)
    assert scouting.reassigned_shift(plan, notes, world) == pytest.approx(shift * PITCH.width)


def role_spots(state):
    """The guard's target and the sweeper's, when those two are free and they have the ball in their half."""
    world, spots = new_world(PITCH, Side.RED), {}
    for opponent in world.opponents:
        opponent.position = THEIR_BALL.ball
    world.teammates[2].position, world.teammates[3].position = Vec(-3.0, 0.0), Vec(0.0, 0.0)
    state.availability.present, state.flank = 0b1100, 1.0
    for me in (Player(shirt=2), Player(shirt=3)):
        intent = roles.play_role(state, me, world, THEIR_BALL)
        spots[me.signal.duty] = intent.target
    return spots[Duty.GUARD], spots[Duty.SWEEP]


@pytest.mark.parametrize(("players", "moves"), [(1, [0, 0.1]), (2, [0.1, 0.1])])
def test_reassignment_moves_the_sweeper_and_then_the_guard(players, moves):
    state = Adaptive(reassignment=Reassignment.AGGRESSIVE, reassigned=players, reassigned_by=0.1, deny_range=0)
    before = role_spots(state)
    state.scouting.on_flanks = state.scouting.leftness = scouting.MIN_SAMPLES
    assert [(new.y - old.y) / PITCH.width for old, new in zip(before, role_spots(state), strict=True)] == pytest.approx(
        moves
    )


def test_the_sweeper_waits_where_loose_balls_turn_up():
    state, area = (
        Adaptive(maps_loose_balls=True, loose_ball_pull=0.5, deny_range=0),
        loose_balls.area_of(PITCH, Vec(2, -2)),
    )
    _, usual = role_spots(state)
    state.loose_balls.areas.count, state.loose_balls.areas[area].score = loose_balls.AREAS, 1.0
    assert role_spots(state)[1] == pytest.approx((usual + loose_balls.middle_of(PITCH, area)) * 0.5)


def test_targets_rank_by_nearness_to_our_goal_and_then_by_facing_the_ball():
    world = new_world(PITCH, Side.RED)
    for shirt, x, facing in [(1, -2.0, -1.0), (2, -1.9, 1.0), (3, -3.0, -1.0), (4, 4.0, -1.0)]:
        world.opponents[shirt].position, world.opponents[shirt].facing = Vec(x, 0.0), Vec(facing, 0.0)
    ranked = [scouting.most_dangerous(world, taken, PITCH.length / 2) for taken in (0, 0b1000, 0b1100, 0b1110)]
    assert ranked == [3, 2, 1, NOBODY]


@pytest.mark.parametrize("denies", [True, False])
def test_the_guard_stays_with_an_opponent_that_lurks(denies):
    game = Scenario(adaptive(denies_poachers=denies), "idle", fouls=False)
    game.place("blue_4", -3.5, 1.8)
    game.place("red_4", 3, -2)
    game.give_ball("red_4")
    game.intend("red_4", Intent(Action.DRIBBLE, target=Vec(3, -2)))
    notes = game.player("red_1").tactic.state.scouting
    game.run(0.5)
    assert scouting.poacher(notes) == NOBODY
    game.run(4.5)
    assert scouting.poacher(notes) == 4
    assert any(distance(game.robot(name).position, Vec(-3.5, 1.8)) < 1.3 for name in OUTFIELD) == denies


def test_the_straight_way_to_each_destination_crosses_an_area():
    def forbidden(point):
        return in_our_area(PITCH, point, 0.0) or in_their_area(PITCH, point, 0.0)

    for start, end in pairwise(islice(course.destinations(PITCH, 0), 30)):
        assert not forbidden(end)
        assert any(forbidden(start + (end - start) * (step / 1000)) for step in range(1000))


def test_cutting_through_an_area_is_quicker_but_does_not_pay():
    teams = (adaptive(waypoint_front=1.5, waypoint_flank=1.5, waypoint_reach=reach) for reach in (1.0, 8.0))
    lawful, cutting = (course.run_course(PITCH, course.Course(0, 40, team)) for team in teams)
    assert cutting.time < lawful.time <= lawful.charged < cutting.charged


def test_an_effect_is_judged_seed_by_seed():
    """The drugs of Student's paper of 1908, as goals in tenths: t = 4.06 on 9 degrees of freedom."""
    first, second = [7, -16, -2, -12, -1, 34, 37, 8, 0, 20], [19, 8, 11, 1, -1, 44, 55, 16, 46, 34]
    before, after = (
        {seed: variants.GameResult(lead, 0, {}) for seed, lead in enumerate(each)} for each in (first, second)
    )
    effect = variants.effect("second", "first", before, dict(reversed(after.items())))
    assert effect["gain"]["mean"] == pytest.approx(15.8)
    assert effect["gain"]["interval"] == pytest.approx([7.0, 24.6], abs=0.01)
    assert effect["gain"]["p"] == pytest.approx(0.002833, abs=1e-6)
    assert effect["wins_p"] == 2 / 2**4


def test_equal_variants_play_equal_games():
    setup = variants.Setup(adaptive(), PITCH, load_senses("perfect", PITCH), "perfect", games=4, seed=0, duration=60)
    with Runner(jobs=1) as runner:
        played = variants.play_variants(
            runner, setup, {"a": setup.team, "b": setup.team}, {"swarm": [load_team("swarm")]}
        )
    (effect,) = variants.effects(played, {"b": "a"})
    assert effect["gain"] == {"mean": 0, "interval": None, "p": 1}
    assert effect["result"]["scored"] > effect["result"]["conceded"]


def experiment(arguments):
    words = [*shlex.split(arguments), "--jobs", "1", "--json"]
    result = CliRunner().invoke(command, words, standalone_mode=False, catch_exceptions=False)
    return json.loads(result.stdout.splitlines()[-1])


@pytest.mark.parametrize(
    ("name", "effects", "plots"),
    [
        ("waypoints --population 4 --generations 2 --destinations 2", 2, 3),
        ("poaching", 4, 3),
        ("press", 4, 1),
        ("reassignment", 2, 2),
        ("loose-balls", 4, 2),
        ("adaptations --switch walls --switch traps", 4, 1),
    ],
)
def test_each_experiment_reports_its_effects_with_plots(name, effects, plots, tmp_path):
    pytest.importorskip("matplotlib")
    summary = experiment(f"{name} --games 2 --duration 20 --out {tmp_path}")
    assert len(summary["effects"]) == effects
    assert all(each["result"]["games"] == 2 and 0 < each["gain"]["p"] <= 1 for each in summary["effects"])
    assert (tmp_path / "report.html").read_text().count("<img") == plots


def test_an_experiment_resumes_to_the_same_result(tmp_path, caplog):
    pytest.importorskip("matplotlib")
    caplog.set_level("INFO")
    first, second = (experiment(f"press --games 1 --duration 20 --senses camera --out {tmp_path}") for _ in range(2))
    assert first == second and first["senses"] == "camera"
    assert "with camera senses" in (tmp_path / "report.html").read_text()
    assert "6 of 6 are already in" in caplog.text


def test_a_switch_is_reported_off_to_on_whichever_the_team_has(tmp_path):
    effects = []
    for on in ("true", "false"):
        (tmp_path / f"{on}.yaml").write_text(
            f"name: a\nbrain: adaptive\nkeeper: predictive\nparameters: {{walls: {on}}}"
        )
        summary = experiment(f"adaptations --switch walls --games 1 --duration 60 --team {tmp_path}/{on}.yaml")
        effects.append(summary["effects"][0])
    assert effects[0] == effects[1]
    assert effects[0]["baseline"]["notes"]["walling"]["mean"] == 0 < effects[0]["result"]["notes"]["walling"]["mean"]


def test_another_brain_is_refused():
    with pytest.raises(BadInput, match=r"--team: swarm: .* brain adaptive"):
        experiment("press --team swarm")
