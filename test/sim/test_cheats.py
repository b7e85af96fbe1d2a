from pathlib import Path

import pytest

from soccer_brains.custom import Override
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team, with_parameters, with_players
from soccer_brains.intent import Action, Intent
from soccer_brains.native.compiler import compiling
from soccer_brains.player import Player
from soccer_brains.world import World
from soccer_sim.match import Match
from soccer_sim.scenario import Call, Scenario

FOLDER = Path(__file__).parents[2] / "examples" / "exploiters"
PITCH = load_pitch("aiwc")

pytestmark = pytest.mark.skipif(not compiling(), reason="too many frames to play without numba")


def exploiter(name):
    return load_team(f"{FOLDER / name}.yaml+{FOLDER / 'cheats.py'}")


def ahead(name):
    """The exploiter is red, and far enough ahead to cheat throughout."""
    play = Scenario(exploiter(name), "adaptive", seed=1)
    play.scene.game.red_goals = 100
    return play


def spin_on_the_left(_: Override, me: Player, world: World) -> Intent:
    return Intent(Action.SPIN if world.ball.position.y > 1.0 else Action.NONE, speed=5.0)


def test_an_override_has_the_last_word_only_while_it_gives_an_intent():
    play = Scenario(with_players("chaser", {4: spin_on_the_left}))
    for y, action in [(2, Action.SPIN), (-2, Action.INTERCEPT)]:
        play.place_ball(3, y)
        play.run(0.3)
        assert play.player("red_4").intent.action == action


def test_an_exploiter_that_never_cheats_plays_the_very_match_of_its_team():
    straight = load_team("adaptive")
    honest = with_parameters(exploiter("slow_play"), {"cheat_lead": 1000}, "test")
    assert len({Match(team, straight, PITCH, 3, 60).play()["trace"] for team in (straight, honest)}) == 1


@pytest.mark.parametrize("name", ["keeper_holds", "wall_in", "farm_corners"])
def test_a_team_that_stalls_loses_the_ball_and_is_given_no_deadlock(name):
    play, frames, theirs = ahead(name), 4000, 0
    for _ in range(frames):
        play.step()
        theirs += (play.last_touch or "").startswith("blue")
    assert theirs > 0.25 * frames
    calls = [(event.call, event.side) for event in play.events]
    after = {calls[index + 1] for index, (call, _) in enumerate(calls[:-1]) if call == Call.DEADLOCK}
    assert not after & {(Call.CORNER, "red"), (Call.GOAL_KICK, "red"), (Call.PENALTY, "red")}


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.yaml")))
def test_no_cheat_outscores_the_same_team_playing_straight_beyond_chance(name):
    team, straight = exploiter(name), load_team("adaptive")
    leads = []
    for seed in range(4):
        red, blue = Match(*(team, straight)[:: -1 if seed % 2 else 1], PITCH, seed, 300).play()["score"]
        leads.append((blue, red) if seed % 2 else (red, blue))
    scored, conceded = map(sum, zip(*leads, strict=True))
    assert scored - conceded <= 3 * (scored + conceded) ** 0.5
