"""A team's parameters in a ROS parameter file."""

import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.team_file import load_team
from soccer_bringup.messages import topics
from soccer_bringup.nodes.parameters import read_params_file


def params(tmp_path, text):
    path = tmp_path / "mes paramètres.yaml"
    path.write_bytes(text.encode())
    teams = {"red_1": load_team("swarm"), "red_2": load_team("swarm")}
    return read_params_file(path, {"namespace": "lab", "pitch": "aiwc"}, teams, topics.node_names(5))


@pytest.mark.parametrize("key", ["red_1", "/red_1", "/**/red_1", "/lab/red_1"])
def test_a_parameter_file_as_windows_saves_it_reaches_a_player_in_a_namespace(tmp_path, key):
    text = f"""\ufeff# Réglages
{key}:
  ros__parameters: {{top_spin: 3, shot_tolerance: 1e-2, runs: no}}
/**: {{ros__parameters: {{top_spin: 9, use_sim_time: true}}}}
/another/red_2: {{ros__parameters: {{top_spin: 1}}}}
blue_1: {{ros__parameters: {{top_spin: 2}}}}
"""
    assert params(tmp_path, text.replace("\n", "\r\n")) == {
        "red_1": {"top_spin": 3, "shot_tolerance": 0.01, "runs": False},
        "red_2": {"top_spin": 9},
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("/**/red1: {ros__parameters: {top_spin: 3}}", "did you mean 'red_1'"),
        ("/**: {ros__parameters: {top_spn: 3}}", "did you mean 'top_spin'"),
        ("/**: {ros__parameters: {top_spin: .nan}}", "top_spin: expected a number"),
        ("/**: {ros__parameters: {top_spin: 3, top_spin: 4}}", "duplicate key"),
        ("/**: {ros_parameters: {top_spin: 3}}", "then ros__parameters"),
        ("simulator: {ros__parameters: {seed: 3}}", "seed: only the players take parameters from this file"),
        ("red_1: {ros__parameters: {pitch: vsss3}}", "pitch: vsss3 here and aiwc in the launch"),
        ("/lob/red_1: {ros__parameters: {top_spin: 3}}", "no key is for a node in the namespace /lab"),
    ],
)
def test_a_bad_parameter_file_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(BadInput, match=message):
        params(tmp_path, text)
