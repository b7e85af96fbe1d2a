import math

import pytest

from soccer_brains.errors import BadInput
from soccer_brains.geometry import Vec, distance
from soccer_brains.intent import Action, Intent
from soccer_sim.match import Match
from soccer_sim.scenario import Call, Phase, Restart, Scenario, ScenarioFailed


def test_a_scenario_left_alone_is_the_match():
    play = Scenario("swarm", "coach", seed=4, duration=3)
    assert not play.run(60)
    assert play.match.result() == Match(*play.match.teams, play.pitch, 4, 3).play()
    assert [each.call for each in play.events][-1] == Call.FULL_TIME


def test_a_lone_forward_scores():
    play = Scenario("chaser")
    play.only("red_4")
    play.place("red_4", 1.0, 1.0)
    play.place_ball(2.0, 0.5)
    play.never(lambda: play.happened(Call.DEADLOCK))
    assert 0.5 < play.eventually(lambda: play.score == (1, 0), within=10) == play.time
    assert play.happened(Call.GOAL, "red_4") == play.happened(Call.GOAL, "red") != play.happened(Call.GOAL, "blue")


def test_removed_robots_stay_off_through_restarts_until_placed():
    play = Scenario("swarm", "coach")
    play.only()
    play.place_ball(0.0, 0.0, velocity=(5.0, 0.0))
    play.never(lambda: play.last_touch or play.happened(Call.LOITERING))
    play.always(lambda: all(abs(play.robot(name).position.y) > play.pitch.width for name in play.names))
    play.eventually(lambda: play.phase == Phase.KICK_OFF, within=3)
    play.run(4)

    play = Scenario()
    play.only()
    play.place_ball(0.0, 0.0)
    play.place("red_1", -2.0, 2.0, math.pi / 2)
    play.command("red_1", left=1, right=1)
    play.run(2)
    assert play.robot("red_1").position.y == pytest.approx(play.pitch.width / 2 - play.pitch.builds[1].radius)


def test_a_fixed_command_or_intent_overrules_the_brain():
    play = Scenario("swarm", fouls=False)
    play.only("red_3")
    play.place("red_3", 0.0, 0.0)
    play.give_ball("red_3")
    play.command("red_3", left=-0.5, right=0.5, dribble=True)
    play.run(5)
    assert (play.robot("red_3").spin, play.holder) == (pytest.approx(1 / 0.14), "red_3")
    assert not play.events
    play.intend("red_3", Intent(Action.RUN, target=Vec(-2.0, 1.0)))
    play.eventually(lambda: distance(play.robot("red_3").position, Vec(-2.0, 1.0)) < 0.1, within=4)


def test_a_team_may_be_a_class_or_a_path(tmp_path):
    class Spinner:
        def act(self, me, world):
            return me.drive(-1, 1)

    (tmp_path / "statues.yaml").write_text("brain: idle")
    play = Scenario(Spinner, tmp_path / "statues.yaml", duration=1, replays=tmp_path)
    assert [team.name for team in play.match.teams] == ["Spinner", "statues"]
    play.eventually(lambda: play.robot("red_4").spin > 1, within=0.4)
    with pytest.raises(ScenarioFailed, match="not before full time"):
        play.eventually(lambda: play.score != (0, 0), within=5)


def test_a_set_piece_is_set_out():
    play = Scenario()
    play.award(Restart.CORNER, "blue", flank=-1)
    assert play.phase == Phase.CORNER
    assert play.ball.position.x < 0 > play.ball.position.y


@pytest.mark.parametrize(
    ("check", "words"),
    [
        (lambda play: play.always(lambda: play.ball.position.x < 1), "always hold: .*position.x < 1.*\nat 0.55 s"),
        (lambda play: play.never(lambda: play.time > 0.22, "late"), "never hold: late\nat 0.25 s"),
        (lambda play: play.eventually(lambda: play.holder, 0.5, "held"), "not within 0.5 s: held\nat 0.50 s"),
    ],
)
def test_a_failed_check_says_what_and_when_and_leaves_a_page(tmp_path, check, words):
    play = Scenario(replays=tmp_path)
    play.place_ball(0.0, 2.0, velocity=(2.0, 0.0))
    with pytest.raises(ScenarioFailed, match=words) as failure:
        check(play)
        play.run(2)
    (page,) = tmp_path.glob("test_a_failed_check*.html")
    assert page.as_uri() in str(failure.value)
    assert f'"end":{play.scene.game.frame + 1},' in page.read_text()


def test_in_a_with_any_failure_leaves_a_page_and_success_none(tmp_path, capsys):
    with Scenario(replays=tmp_path) as play:
        play.run(0.2)
    assert not list(tmp_path.iterdir())
    with pytest.raises(AssertionError), Scenario(replays=tmp_path) as play:
        assert play.score == (1, 0)
    assert next(tmp_path.iterdir()).as_uri() in capsys.readouterr().err


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda play: play.place("red1", 0, 0), "did you mean 'red_1'"),
        (lambda play: play.place("red_1", 40, 0), "red_1: x: must be from"),
        (lambda play: play.place_ball(0, math.nan), "ball: y: expected a number"),
        (lambda play: play.command("red_1", lefts=1), "did you mean 'left'"),
        (lambda play: play.happened(Call.GOAL, "green"), "unknown name"),
        (lambda play: play.happened("goal"), "expected one of .*Call.GOAL.*, not 'goal'"),
        (lambda play: play.award(Phase.CORNER, "red"), "expected one of .*Restart.CORNER"),
        (lambda play: Scenario(dict), "dict: expected a class with act"),
        (lambda play: play.run(-1), "seconds: must be"),
    ],
)
def test_mistakes_are_named(mistake, words):
    with pytest.raises(BadInput, match=words):
        mistake(Scenario())
