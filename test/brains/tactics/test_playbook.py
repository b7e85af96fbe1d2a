"""The shipped playbook in play, and the playbook file."""

import copy
import math
import textwrap
from dataclasses import replace

import pytest
from brains.tactics.playbook_players import PITCH, TEAM, TELL, two_states
from command import ROOT

from soccer_brains.errors import BadInput
from soccer_brains.files.playbook_file import FACTS, GROUPS, PLAYBOOK, STRATEGIES
from soccer_brains.files.team_file import load_team
from soccer_brains.files.team_text import team_file_text
from soccer_brains.native import compiled
from soccer_brains.native.compiler import compiling
from soccer_brains.observation import Side
from soccer_brains.pitch import Restart
from soccer_brains.signals import Signal
from soccer_brains.team.lineup import new_squad
from soccer_brains.team.squad import play_frame
from soccer_bringup.messages.json_records import plain, restorer
from soccer_sim.match import Match
from soccer_sim.scenario import Call, Scenario

MANUAL = "".join(
    (ROOT / page).read_text(encoding="utf-8")
    for page in ("docs/guide.md", "docs/files.md", "config/playbooks/standard.yaml")
)
whole_matches = pytest.mark.skipif(not compiling(), reason="whole matches take too long without numba")


def without_messages(team):
    """The same playbook, but no trigger notifies anyone else."""
    book = copy.deepcopy(team.data["playbook"])
    for owner in (book, *book["states"].values()):
        own = [each for each in owner.get("triggers", []) if {"me", "team"} & set(each.get("notify", ["me"]))]
        owner["triggers"] = [each | {"notify": ["me"]} for each in own]
    return replace(team, data={"playbook": book})


def free_forward(team):
    play = Scenario(team, "idle")
    play.only("red_1", "red_4", "blue_0")
    play.place("red_1", -2.0, 0.0)
    play.place("red_4", 2.0, -1.0, math.pi)
    play.give_ball("red_1")
    return play


def test_a_free_forward_calls_for_the_ball_and_gets_it():
    play = free_forward(TEAM)
    play.eventually(lambda: play.player("red_1").intent.why == "attack: pass_to_caller", within=1)
    play.eventually(lambda: play.player("red_4").intent.why == "attack: receive", within=0.2)
    play.eventually(lambda: play.holder == "red_4", within=5)

    play = free_forward(without_messages(TEAM))
    play.always(lambda: play.holder == "red_1")
    play.run(1.5)


@pytest.mark.parametrize("restart", [Restart.KICK_OFF, Restart.CORNER, Restart.OWN_CORNER])
def test_the_taker_of_a_set_piece_tells_the_team(restart):
    play = Scenario(TEAM, "idle")
    play.award(restart, "red")
    play.eventually(lambda: play.player("red_1").intent.why.startswith("set piece"), within=3)
    play.eventually(lambda: not play.player("red_1").intent.why.startswith("set piece"), within=4)


def test_a_penalty_is_shot():
    play = Scenario(TEAM, "idle")
    play.award(Restart.PENALTY, "red")
    play.eventually(lambda: play.happened(Call.SHOT, "red_4"), within=3)


def goals(team, opponent, games):
    scores = [Match(team, opponent, PITCH, seed).play()["score"] for seed in range(games)]
    return [sum(side) for side in zip(*scores, strict=True)]


@whole_matches
def test_it_outscores_chaser_two_to_one():
    scored, conceded = goals(TEAM, load_team("chaser"), games=10)
    assert scored >= 2 * conceded > 0


@whole_matches
def test_it_outscores_itself_without_messages():
    scored, conceded = goals(TEAM, without_messages(TEAM), games=40)
    assert scored > conceded


@whole_matches
def test_players_that_share_only_signals_play_the_same_match():
    match = Match(TEAM, load_team("swarm"), PITCH, seed=3, duration=30)
    alone = [new_squad(TEAM, PITCH, Side.RED, 3, shirts=[shirt]) for shirt in range(PITCH.players)]
    heard = 0
    while not match.over:
        for squad in alone:
            compiled(play_frame)(squad, match.simulator.observation)
        match.advance()
        for squad, player in zip(alone, match.squads[0].players, strict=True):
            assert plain(squad.players[0].command) == plain(player.command)
            signal = restorer(Signal)(plain(squad.players[0].signal))
            heard += len(signal.messages)
            for listener in alone:
                listener.world.signals[player.shirt] = signal
    assert heard


def load(tmp_path, text):
    (tmp_path / "book.yaml").write_text(text, encoding="utf-8")
    (tmp_path / "team.yaml").write_text("brain: playbook\nplaybook: book.yaml\n")
    return load_team(str(tmp_path / "team.yaml"))


def trigger(text):
    return two_states("{when: has_ball, enter: first}", f"{{{text}}}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stats: {}", "stats: unknown key; did you mean 'states'"),
        ("states: {}", "states: expected from 1 to 32 states"),
        ("format: 2\nstates: {a: {move: {}, new: 1}}", "format: this release reads format 1, not 2"),
        ("states: {a: {move: {drible: 1}}}", "states.a.move.drible: unknown key; did you mean 'dribble'"),
        ("states: {a: {move: {shoot: 1}}}", "states.a.move.shoot: belongs under 'act'"),
        ("states: {a: {act: {shoot: 1}}}", "states.a.move: missing"),
        ("states: {a: {move: {run: -1}}}", "states.a.move.run: must be from 0 to 1000"),
        ("states: {a: {move: {run: .nan}}}", "states.a.move.run: expected a number"),
        ("states: {a: {move: {run: {forwards: 1}}}}", "run.forwards: unknown key; did you mean 'forward'"),
        ("states: {<b>: {move: {}}}", "states: '<b>' is no name"),
        ("states: {a: {move: {}, triggers: {when: x}}}", "states.a.triggers: expected a list"),
        (trigger("when: has_bal, enter: first"), "triggers.2.when: unknown name 'has_bal'; did you mean 'has_ball'"),
        (trigger("when: has_ball, enter: secnd"), "triggers.2.enter: unknown state 'secnd'; did you mean 'second'"),
        (trigger("when: has_ball, notify: carier, enter: first"), "2.notify: unknown name 'carier'; did you mean"),
        (trigger("when: has_ball, notify: 0, enter: first"), "triggers.2.notify: must be from 1 to 10"),
        (trigger("when: has_ball, tell: {shot: 1}"), "triggers.2.tell.shot: unknown key; did you mean 'shoot'"),
        (trigger("when: has_ball"), "triggers.2: does nothing"),
        (trigger("enter: first"), "triggers.2: expected either 'when' or 'while'"),
        (trigger("while: has_ball, after: corner, enter: first"), "triggers.2.after: goes with 'when'"),
        (trigger("when: room, enter: first"), "expected the form 'room > 0.5'"),
        (trigger("when: has_ball > 1, enter: first"), "expected the form 'has_ball'"),
        (trigger("when: opponent_x < 0, enter: first"), r"expected the form 'opponent_x\(1\) > 0.5'"),
        (trigger("when: opponent_x(59) < 0, enter: first"), "a shirt is from 0 to 10"),
        (trigger("when: corner or penalty, enter: first"), "write two triggers for 'or'"),
        (trigger("when: \"__import__('os')\", enter: first"), "cannot read"),
        (trigger(f"when: {'corner and ' * 8} corner, enter: first"), "more than 8 terms"),
        (two_states(*["{when: corner, enter: first}"] * 129), "more than 128 triggers"),
        (two_states(*[TELL] * 7), "states.first: its triggers can send 14 messages at once"),
    ],
)
def test_a_mistake_is_reported_with_its_place(tmp_path, text, message):
    with pytest.raises(BadInput, match=f"book.yaml: .*{message}"):
        load(tmp_path, text)


def test_a_team_written_out_keeps_its_playbook(tmp_path):
    (tmp_path / "team.yaml").write_text(team_file_text(TEAM), encoding="utf-8")
    assert load_team(str(tmp_path / "team.yaml")).data == {"playbook": PLAYBOOK.load()}


def test_the_manuals_example_scores_and_the_manual_has_every_name(tmp_path):
    example = next(block for block in MANUAL.split("```") if block.startswith("yaml") and "states:" in block)
    play = free_forward(load(tmp_path, textwrap.dedent(example.partition("playbook:\n")[2])))
    play.eventually(lambda: play.player("red_1").intent.why == "attack: pass_to_caller", within=1)
    play.eventually(lambda: play.score == (1, 0), within=20)
    assert [name for name in (*STRATEGIES, *FACTS, *GROUPS) if f"`{name}" not in MANUAL] == []
