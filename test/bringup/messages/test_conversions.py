"""The messages, through real CDR bytes and with no ROS installed."""

import math

import numpy as np
import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.observation import Command
from soccer_brains.pitch import Dive
from soccer_bringup.messages import conversions
from soccer_bringup.messages.json_records import plain
from soccer_sim.match import Match

typesys = pytest.importorskip("rosbags.typesys", reason="rosbags is not installed")
STORE = typesys.get_typestore(typesys.Stores.ROS2_JAZZY)
PITCH = load_pitch("aiwc")


def blank(name):
    def zero(node, detail):
        if node.name == "BASE":
            return {"string": "", "float64": 0.0}.get(detail[0], 0)
        if node.name == "NAME":
            return blank(detail)
        return np.zeros(0) if detail[0][1][0] == "float64" else []

    return STORE.types[name](*(zero(*kind) for _, kind in STORE.fielddefs[name][1]))


def sent(message):
    return STORE.deserialize_cdr(STORE.serialize_cdr(message, message.__msgtype__), message.__msgtype__)


WRITER = conversions.Writer(blank, PITCH)


def test_every_record_of_a_match_survives_its_message():
    events = 0
    for match in Match(load_team("swarm"), load_team("coach"), PITCH, seed=1, duration=10).frames():
        seen, happened = match.simulator.observation, list(match.simulator.scene.events)
        stamp = conversions.frame_stamp(PITCH, seen.game.frame)
        state, game = sent(WRITER.state(stamp, seen)), sent(WRITER.game(stamp, seen))
        assert conversions.stamp_of(state) == conversions.stamp_of(game) == stamp > 0
        assert plain(conversions.read_observation(PITCH, state, game)) == plain(seen)
        assert conversions.read_events(sent(WRITER.events(stamp, happened))) == happened
        events += len(happened)
        squad = match.squads[seen.game.frame % 2]
        player = squad.players[seen.game.frame % 5]
        assert plain(conversions.read_command(sent(WRITER.command(stamp, player.command)))) == plain(player.command)
        assert conversions.read_intent(sent(WRITER.intent(stamp, "red_1", player.intent, "1"))) == (player.intent, "1")
        for signal in (player.signal, squad.world.coach):
            sender, heard = conversions.read_signal(sent(WRITER.signal(stamp, "red_1", signal)))
            assert (sender, plain(heard)) == ("red_1", plain(signal))
    assert events


@pytest.mark.parametrize("heading", [-3.1415, -1.0, 0.0, 2.5, 3.1415])
@pytest.mark.parametrize("lean", [-1.5, 0.0, 0.75])
def test_a_robot_that_leans_left_has_its_top_to_its_left(heading, lean):
    from transforms3d.quaternions import rotate_vector

    q = blank("geometry_msgs/msg/Quaternion")
    conversions.set_rotation(q, heading, lean)
    left = np.array([-math.sin(heading), math.cos(heading), 0])
    assert rotate_vector([0, 0, 1], [q.w, q.x, q.y, q.z]) @ left == pytest.approx(math.sin(lean))
    assert conversions.heading_and_lean(q.x, q.y, q.z, q.w) == pytest.approx((heading, lean))


@pytest.mark.parametrize("bad", [math.nan, math.inf])
@pytest.mark.parametrize("index", range(4))
def test_a_quaternion_that_is_not_finite_has_no_heading(index, bad):
    assert math.isnan(conversions.heading_and_lean(*(bad if each == index else 0.5 for each in range(4)))[0])


@pytest.mark.parametrize(
    ("names", "numbers", "cause"),
    [
        (["left"], [math.nan], "left: expected a finite number"),
        (["kick"], [math.inf], "kick: expected a finite number"),
        (["dive"], [11.0], "dive: 11.0 is not a dive"),
        (["lift"], [1.0], "did you mean"),
        (["left", "right"], [1.0], "2 names but 1 numbers"),
    ],
)
def test_a_bad_command_is_refused_with_its_cause(names, numbers, cause):
    message = WRITER.command(1, Command(dive=Dive.HOP))
    message.name, message.velocity = names, np.array(numbers)
    with pytest.raises(BadInput, match=cause):
        conversions.read_command(message)


def test_a_state_that_is_not_finite_or_not_whole_is_refused():
    seen = Match(load_team("idle"), load_team("idle"), PITCH).simulator.observation
    state, game = sent(WRITER.state(1, seen)), sent(WRITER.game(1, seen))
    state.transforms[3].translation.x = math.nan
    with pytest.raises(BadInput, match="not nan"):
        conversions.read_observation(PITCH, state, game)
    state.transforms.pop()
    with pytest.raises(BadInput, match="10 robots"):
        conversions.read_observation(PITCH, state, game)
