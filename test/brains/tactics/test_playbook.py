"""The playbook: its state function, triggers, messages, strategies and file."""

import copy
import math
import textwrap
from dataclasses import replace

import pytest
from command import ROOT
from ruamel.yaml import YAML

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.playbook_file import FACTS, GROUPS, PLAYBOOK, STRATEGIES, check_playbook
from soccer_brains.files.team_file import load_team
from soccer_brains.files.team_text import team_file_text
from soccer_brains.geometry import Vec, distance
from soccer_brains.intent import Action
from soccer_brains.native import append, compiled
from soccer_brains.native.compiler import compiling
from soccer_brains.observation import NOBODY, Phase, Side
from soccer_brains.pitch import Restart
from soccer_brains.signals import Message, Signal
from soccer_brains.tactics.playbook.agent import follow_playbook
from soccer_brains.tactics.playbook.measures import intercept_point, threat, widest_gap
from soccer_brains.team.lineup import new_squad
from soccer_brains.team.squad import play_frame
from soccer_brains.world import Possession
from soccer_bringup.messages.json_records import plain, restorer
from soccer_sim.match import Match
from soccer_sim.scenario import Call, Scenario

PITCH = load_pitch("aiwc")
TEAM = load_team("playbook")
MANUAL = "".join(
    (ROOT / page).read_text(encoding="utf-8")
    for page in ("docs/guide.md", "docs/files.md", "config/playbooks/standard.yaml")
)
whole_matches = pytest.mark.skipif(not compiling(), reason="whole matches take too long without numba")


def team_with(text):
    return replace(TEAM, data={"playbook": check_playbook(YAML(typ="safe").load(text))})


def without_messages(team):
    """The same playbook, but no trigger notifies anyone else."""
    book = copy.deepcopy(team.data["playbook"])
    for owner in (book, *book["states"].values()):
        own = [each for each in owner.get("triggers", []) if {"me", "team"} & set(each.get("notify", ["me"]))]
        owner["triggers"] = [each | {"notify": ["me"]} for each in own]
    return replace(team, data={"playbook": book})


class Board:
    """Players that think when told to, in a world that stands still. Shirts 1 and 2 are defenders."""

    def __init__(self, text):
        self.squad = new_squad(team_with(text), PITCH, Side.RED, seed=0)
        self.world = world = self.squad.world
        world.phase, world.ball_rolls_for = Phase.PLAY, PITCH.ball.travel_time
        for shirt, (x, y) in enumerate([(-4.9, 0), (-3, 1), (-2, -1), (1, 2), (2, -2)]):
            world.teammates[shirt].position, world.opponents[shirt].position = Vec(x, y), Vec(-x, y / 2)

    def agent(self, shirt):
        return self.squad.players[shirt].tactic.state

    def give_ball(self, shirt, side=Possession.OURS):
        robot = (self.world.teammates if side == Possession.OURS else self.world.opponents)[shirt]
        self.world.possession, self.world.carrier = side, shirt
        self.world.ball.position = robot.position + robot.facing * PITCH.dribbler.carry

    def think(self, shirt, frames_later=1):
        """The player's intent. Its signal reaches the others as it would over ROS."""
        self.world.frame += frames_later
        self.world.race.known = False
        me = self.squad.players[shirt]
        intent = follow_playbook(me.tactic.state, me, self.world)
        self.world.signals[shirt] = restorer(Signal)(plain(me.signal))
        return intent

    def weights(self, shirt):
        self.think(shirt)
        return [(each.strategy.name.lower(), each.weight) for each in self.agent(shirt).preferences]


def two_states(*triggers):
    return f"""
    triggers: [{", ".join(triggers)}]
    states:
      first: {{move: {{hold_shape: 1, poach: 0.5}}}}
      second: {{move: {{hold_shape: 2}}}}
    """


UNCHANGED = [("hold_shape", 1), ("poach", 0.5)]


# Low-level functions


def test_an_intercept_lies_on_the_runners_course_where_both_arrive_together():
    world = Board(two_states()).world
    robot, runner = world.teammates[3], world.opponents[3]
    robot.position, runner.position, runner.velocity = Vec(0, 0), Vec(2, -1), Vec(0, 1.5)
    point = intercept_point(world, robot, runner)
    assert point.x == 2
    assert (abs(point) - robot.build.reach) / robot.build.top_speed == pytest.approx((point.y + 1) / 1.5)
    runner.velocity = Vec(9, 0)
    assert intercept_point(world, robot, runner) == runner.position


def test_the_widest_gap_is_among_the_outfield_opponents_ahead():
    world = Board(two_states()).world
    for shirt, place in enumerate([(4.9, 0.5), (3, -1), (3, 2), (1, -2), (-1, 0.5)]):
        world.opponents[shirt].position = Vec(*place)
    assert widest_gap(world, 0.0, -3.0, 3.0) == (0.5, 3.0)
    assert widest_gap(world, 2.0, -3.0, 0.0) == (-2.0, 2.0)
    assert widest_gap(world, 4.0, -3.0, 3.0) == (0.0, 6.0)


def test_threat_grows_towards_our_goal_and_falls_with_a_marker():
    world = Board(two_states()).world
    opponent, threats = world.opponents[4], []
    for place in [(4, 2.9), (-3.1, 1), (-3.1, -1.9)]:  # Far off, beside our shirt 1, and free.
        opponent.position = Vec(*place)
        threats.append(threat(world, opponent))
    assert 0 < threats[0] < threats[1] < threats[2] < 1


# The state function


@pytest.mark.parametrize(("weight", "winner"), [(1.1, "poach"), (1, "hold_shape"), (0, "hold_shape")])
def test_the_best_weighted_recommendation_wins_and_of_equals_the_first(weight, winner):
    board = Board(f"states: {{only: {{move: {{dribble: 99, hold_shape: 1, poach: {weight}}}}}}}")
    assert board.think(3).why == f"only: {winner}"


def test_weights_may_differ_by_role():
    board = Board("states: {only: {move: {hold_shape: {defender: 3, forward: 1}, poach: {forward: 2}}}}")
    assert (board.weights(1), board.weights(4)) == ([("hold_shape", 3)], [("hold_shape", 1), ("poach", 2)])


@pytest.mark.parametrize(
    ("no_action", "action", "rivals"),
    [
        (1, Action.SHOOT, [("act shoot ×2", 2), ("act no_action ×1", 1), ("move dribble ×9", 9)]),
        (3, Action.DRIBBLE, [("move dribble ×9", 9), ("act no_action ×3", 3), ("act shoot ×2", 2)]),
    ],
)
def test_movement_and_action_are_chosen_apart_and_no_action_is_a_choice(no_action, action, rivals):
    board = Board(f"states: {{only: {{move: {{dribble: 9, chase: 9}}, act: {{no_action: {no_action}, shoot: 2}}}}}}")
    board.world.teammates[4].position = Vec(3.5, 0)
    board.give_ball(4)
    assert board.think(4).action == action
    assert board.agent(4).rivals() == rivals


def test_a_player_with_nothing_recommended_stands_still():
    assert Board("states: {only: {move: {dribble: 1}}}").think(2)[:2] == (Action.NONE, "only: no_action")


# Triggers


@pytest.mark.parametrize(
    ("watch", "expected"),
    [
        ("while: our_ball", "011010010"),
        ("when: our_ball", "010010010"),
        ("when: our_ball, after: their_ball", "000000010"),
    ],
)
def test_a_trigger_fires_on_a_condition_or_on_a_change(watch, expected):
    board, fired = Board(two_states(f"{{{watch}, notify: 2, tell: {{run: 1}}}}")), ""
    for possession in "LOOLOTLOL":
        board.world.possession = {each.name[0]: each for each in Possession}[possession]
        board.think(1)
        fired += str(sum(each.frame == board.world.frame for each in board.world.signals[1].messages))
    assert fired == expected


@pytest.mark.parametrize(
    ("notify", "shirts"),
    [
        ("me", [2]),
        ("team", [1, 2, 3, 4]),
        ("teammates", [1, 3, 4]),
        ("carrier", [3]),
        ("nearest", [1]),
        ("ahead", [4]),
        ("behind", [1, 3]),
        ("forwards", [3, 4]),
        ("defenders", [1, 2]),
        ("[carrier, 1, 9]", [1, 3]),
    ],
)
def test_only_the_players_on_the_notification_list_change_state(notify, shirts):
    board = Board(two_states(f"{{when: shirt = 2, notify: {notify}, enter: second}}"))
    board.give_ball(3)
    board.think(2)
    assert [shirt for shirt in (1, 2, 3, 4) if board.think(shirt).why.startswith("second")] == shirts


@pytest.mark.parametrize(
    ("condition", "truth"),
    [
        ("our_ball and attacking and forward and not has_ball and not defender", True),
        ("our_ball and loose_ball", False),
        ("not set_piece and not kick_off and not corner and not penalty and not in_range", True),
        ("first_to_ball", False),
        ("pass_coming", False),
        ("ball_x < -0.36 and ball_x > -0.37 and ball_y < -0.33 and ball_y > -0.34", True),
        ("my_x > 0.19 and my_x < 0.2 and my_y > 0.66 and ahead > 0.56 and to_ball > 0.81", True),
        ("room > 0.5 and room < 1.5 and pass_margin > 0 and gap > 0.8 and threat > 0.4", True),
        ("lead = 0 and lead >= 0 and lead <= 0 and not lead > 0 and clock < 1", True),
        ("opponent_x(4) < -0.39 and teammate_x(4) > 0.39 and opponent_threat(1) < 0.3", True),
        ("opponent_x(7) < 1", False),
        ("NOT  Their_Ball and room>1e-3", True),
    ],
)
def test_conditions(condition, truth):
    board = Board(two_states(f"{{when: '{condition}', enter: second}}"))
    board.give_ball(2)
    assert board.think(3).why.startswith("second") == truth


def test_a_states_own_triggers_start_afresh_with_it():
    board = Board("""
    states:
      first: {move: {run: 1}, triggers: [{when: time_in_state > 0.99, enter: second}]}
      second: {move: {run: 1}, triggers: [{when: loose_ball, enter: first}]}
    """)
    assert "".join(board.think(1, frames_later=10).why[0] for _ in range(6)) == "fsffsf"


# Messages

TELL = "{when: has_ball, notify: 4, tell: {poach: 5, support: 3}}"
TOLD = [("hold_shape", 1), ("poach", 5), ("support", 3)]


def test_a_message_replaces_a_weight_or_adds_its_strategy_and_a_transition_erases_it():
    board = Board(two_states(TELL, "{when: their_ball, enter: second}", "{when: loose_ball, enter: first}"))
    board.give_ball(1)
    assert board.weights(1) == board.weights(3) == UNCHANGED
    assert board.weights(4) == TOLD
    assert board.agent(4).rivals()[0] == ("move poach ×5 from 1", 5)
    board.give_ball(1, Possession.THEIRS)
    assert board.weights(4) == [("hold_shape", 2)]
    board.world.possession = Possession.LOOSE
    assert board.weights(4) == UNCHANGED


def test_a_message_outlasts_lost_frames_and_is_applied_once():
    board = Board(two_states(TELL, "{when: shirt = 4 and lead > 0, tell: {poach: 7}}"))
    board.give_ball(1)
    for _ in range(4):
        board.think(1, frames_later=4)
    assert board.weights(4) == TOLD
    board.world.lead = 1
    assert board.weights(4)[1] == board.weights(4)[1] == ("poach", 7)
    assert len(board.world.signals[1].messages) == 2
    board.think(1, frames_later=10)
    assert not board.world.signals[1].messages


def test_a_message_that_arrives_after_a_transition_is_erased_too():
    board = Board(two_states(TELL, "{when: shirt = 4, enter: second}"))
    board.give_ball(1)
    board.think(1)
    late, board.world.signals[1] = board.world.signals[1].copy(), Signal(mark=NOBODY)
    board.think(4)
    board.world.signals[1] = late
    assert board.weights(4) == [("hold_shape", 2)]


def test_a_message_survives_an_earlier_transition_that_is_read_with_it():
    board = Board(two_states(TELL, "{when: shirt = 2, notify: 4, enter: second}"))
    board.give_ball(1)
    board.think(2)
    board.think(1)
    assert board.weights(4) == [("hold_shape", 2), *TOLD[1:]]


def test_messages_are_heard_again_after_time_jumps_back():
    board = Board(two_states(TELL))
    board.give_ball(1)
    for frame in (500, 0):
        board.world.frame = frame
        board.think(1)
        assert board.weights(4) == TOLD


def test_a_message_that_means_nothing_is_passed_over():
    board = Board(two_states())
    for fields in ({"state": 2, "strategy": 99}, {"state": -7, "strategy": -7}, {"frame": 2**62, "state": 1}):
        append(board.world.signals[1].messages, Message(to=-1, weight=9.0, **fields))
    assert board.weights(4) == UNCHANGED


# Strategies


def advice(strategy, shirt, carrier=None):
    board = Board(f"states: {{only: {{move: {{}}, triggers: [{{when: clock < 1, tell: {{{strategy}: 1}}}}]}}}}")
    board.world.opponents[4].position = Vec(-1.6, -1)  # Next to our shirt 2.
    if carrier:
        board.give_ball(*carrier)
    return board.think(shirt)


OUR_2, THEIR_4 = (2, Possession.OURS), (4, Possession.THEIRS)


@pytest.mark.parametrize(
    ("strategy", "shirt", "carrier", "action", "fits"),
    [
        ("dribble", 2, OUR_2, Action.DRIBBLE, lambda to: to.x > 3),
        ("dribble_to_gap", 2, OUR_2, Action.DRIBBLE, lambda to: to.x > 0 and to.y < -1),
        ("escape", 2, OUR_2, Action.DRIBBLE, lambda to: to.x < -2),
        ("chase", 2, None, Action.INTERCEPT, lambda to: to == (0, 0)),
        ("press", 2, THEIR_4, Action.INTERCEPT, lambda to: to == (-1.6, -1)),
        ("cut_off", 1, THEIR_4, Action.RUN, lambda to: to == (-1.6, -1)),
        ("mark", 1, THEIR_4, Action.MARK, lambda to: to == (-1, 1)),
        ("guard", 1, THEIR_4, Action.RUN, lambda to: to.x < -2 and to.y < 0),
        ("hold_shape", 3, OUR_2, Action.RUN, lambda to: to.x > -1 and to.y > 0),
        ("run", 3, OUR_2, Action.RUN, lambda to: to != (1, 2)),
        ("find_gap", 3, OUR_2, Action.RUN, lambda to: to.x > -1 and to.y > 1),
        ("poach", 4, OUR_2, Action.RUN, lambda to: 2 < to.x < 3.9 and to.y < 0),
        ("support", 1, OUR_2, Action.RUN, lambda to: distance(to, Vec(-2, -1)) < 4 and to.y > -1),
        ("shoot", 2, OUR_2, Action.SHOOT, lambda to: to.x == PITCH.length / 2),
        ("pass", 2, OUR_2, Action.PASS, lambda to: to.y > -1),
        ("clear", 2, OUR_2, Action.PASS, lambda to: to.x > 0),
        ("take_ball", 2, THEIR_4, Action.INTERCEPT, lambda to: distance(to, Vec(-1.6, -1)) < 0.2),
    ],
)
def test_each_strategy_pursues_its_goal(strategy, shirt, carrier, action, fits):
    intent = advice(strategy, shirt, carrier)
    assert (intent.action, intent.why) == (action, f"only: {strategy}")
    assert fits(intent.target)


@pytest.mark.parametrize("strategy", ["dribble", "escape", "chase", "press", "shoot", "pass_to_caller", "screen"])
def test_a_strategy_that_does_not_apply_recommends_nothing(strategy):
    assert advice(strategy, 4, THEIR_4).action == Action.NONE


def test_a_screen_stands_between_the_tackler_and_the_ball():
    board = Board("states: {only: {move: {}, act: {screen: 1}}}")
    board.world.teammates[1].position, board.world.opponents[4].position = Vec(-1.2, -0.7), Vec(-0.8, -1)
    board.give_ball(2)
    target = board.think(1).target
    assert -1.8 < target.x < -0.8 and target.y == pytest.approx(-1)


# The shipped playbook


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


# The file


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
