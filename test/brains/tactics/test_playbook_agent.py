"""The playbook's state function, triggers and messages."""

import pytest
from brains.tactics.playbook_players import TELL, StaticSquad, two_states

from soccer_brains.geometry import Vec
from soccer_brains.intent import Action
from soccer_brains.native import append
from soccer_brains.observation import NOBODY
from soccer_brains.signals import Message, Signal
from soccer_brains.world import Possession

UNCHANGED = [("hold_shape", 1), ("poach", 0.5)]


@pytest.mark.parametrize(("weight", "winner"), [(1.1, "poach"), (1, "hold_shape"), (0, "hold_shape")])
def test_the_best_weighted_recommendation_wins_and_of_equals_the_first(weight, winner):
    squad = StaticSquad(f"states: {{only: {{move: {{dribble: 99, hold_shape: 1, poach: {weight}}}}}}}")
    assert squad.think(3).why == f"only: {winner}"


def test_weights_may_differ_by_role():
    squad = StaticSquad("states: {only: {move: {hold_shape: {defender: 3, forward: 1}, poach: {forward: 2}}}}")
    assert (squad.weights(1), squad.weights(4)) == ([("hold_shape", 3)], [("hold_shape", 1), ("poach", 2)])


@pytest.mark.parametrize(
    ("no_action", "action", "rivals"),
    [
        (1, Action.SHOOT, [("act shoot ×2", 2), ("act no_action ×1", 1), ("move dribble ×9", 9)]),
        (3, Action.DRIBBLE, [("move dribble ×9", 9), ("act no_action ×3", 3), ("act shoot ×2", 2)]),
    ],
)
def test_movement_and_action_are_chosen_apart_and_no_action_is_a_choice(no_action, action, rivals):
    squad = StaticSquad(
        f"states: {{only: {{move: {{dribble: 9, chase: 9}}, act: {{no_action: {no_action}, shoot: 2}}}}}}"
    )
    squad.world.teammates[4].position = Vec(3.5, 0)
    squad.give_ball(4)
    assert squad.think(4).action == action
    assert squad.agent(4).rivals() == rivals


def test_a_player_with_nothing_recommended_stands_still():
    assert StaticSquad("states: {only: {move: {dribble: 1}}}").think(2)[:2] == (Action.NONE, "only: no_action")


@pytest.mark.parametrize(
    ("watch", "expected"),
    [
        ("while: our_ball", "011010010"),
        ("when: our_ball", "010010010"),
        ("when: our_ball, after: their_ball", "000000010"),
    ],
)
def test_a_trigger_fires_on_a_condition_or_on_a_change(watch, expected):
    squad, fired = StaticSquad(two_states(f"{{{watch}, notify: 2, tell: {{run: 1}}}}")), ""
    for possession in "LOOLOTLOL":
        squad.world.possession = {each.name[0]: each for each in Possession}[possession]
        squad.think(1)
        fired += str(sum(each.frame == squad.world.frame for each in squad.world.signals[1].messages))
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
    squad = StaticSquad(two_states(f"{{when: shirt = 2, notify: {notify}, enter: second}}"))
    squad.give_ball(3)
    squad.think(2)
    assert [shirt for shirt in (1, 2, 3, 4) if squad.think(shirt).why.startswith("second")] == shirts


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
    squad = StaticSquad(two_states(f"{{when: '{condition}', enter: second}}"))
    squad.give_ball(2)
    assert squad.think(3).why.startswith("second") == truth


def test_a_states_own_triggers_start_afresh_with_it():
    squad = StaticSquad("""
    states:
      first: {move: {run: 1}, triggers: [{when: time_in_state > 0.99, enter: second}]}
      second: {move: {run: 1}, triggers: [{when: loose_ball, enter: first}]}
    """)
    assert "".join(squad.think(1, frames_later=10).why[0] for _ in range(6)) == "fsffsf"


TOLD = [("hold_shape", 1), ("poach", 5), ("support", 3)]


def test_a_message_replaces_a_weight_or_adds_its_strategy_and_a_transition_erases_it():
    squad = StaticSquad(two_states(TELL, "{when: their_ball, enter: second}", "{when: loose_ball, enter: first}"))
    squad.give_ball(1)
    assert squad.weights(1) == squad.weights(3) == UNCHANGED
    assert squad.weights(4) == TOLD
    assert squad.agent(4).rivals()[0] == ("move poach ×5 from 1", 5)
    squad.give_ball(1, Possession.THEIRS)
    assert squad.weights(4) == [("hold_shape", 2)]
    squad.world.possession = Possession.LOOSE
    assert squad.weights(4) == UNCHANGED


def test_a_message_outlasts_lost_frames_and_is_applied_once():
    squad = StaticSquad(two_states(TELL, "{when: shirt = 4 and lead > 0, tell: {poach: 7}}"))
    squad.give_ball(1)
    for _ in range(4):
        squad.think(1, frames_later=4)
    assert squad.weights(4) == TOLD
    squad.world.lead = 1
    assert squad.weights(4)[1] == squad.weights(4)[1] == ("poach", 7)
    assert len(squad.world.signals[1].messages) == 2
    squad.think(1, frames_later=10)
    assert not squad.world.signals[1].messages


def test_a_message_that_arrives_after_a_transition_is_erased_too():
    squad = StaticSquad(two_states(TELL, "{when: shirt = 4, enter: second}"))
    squad.give_ball(1)
    squad.think(1)
    late, squad.world.signals[1] = squad.world.signals[1].copy(), Signal(mark=NOBODY)
    squad.think(4)
    squad.world.signals[1] = late
    assert squad.weights(4) == [("hold_shape", 2)]


def test_a_message_survives_an_earlier_transition_that_is_read_with_it():
    squad = StaticSquad(two_states(TELL, "{when: shirt = 2, notify: 4, enter: second}"))
    squad.give_ball(1)
    squad.think(2)
    squad.think(1)
    assert squad.weights(4) == [("hold_shape", 2), *TOLD[1:]]


def test_messages_are_heard_again_after_time_jumps_back():
    squad = StaticSquad(two_states(TELL))
    squad.give_ball(1)
    for frame in (500, 0):
        squad.world.frame = frame
        squad.think(1)
        assert squad.weights(4) == TOLD


def test_a_message_that_means_nothing_is_passed_over():
    squad = StaticSquad(two_states())
    for fields in ({"state": 2, "strategy": 99}, {"state": -7, "strategy": -7}, {"frame": 2**62, "state": 1}):
        append(squad.world.signals[1].messages, Message(to=-1, weight=9.0, **fields))
    assert squad.weights(4) == UNCHANGED
