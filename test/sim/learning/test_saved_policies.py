"""Policy files, which play compiled."""

import copy
import io
import re
import zipfile
from itertools import pairwise

import numpy as np
import pytest
from command import soccer

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.policy_file import load_policy, save_policy
from soccer_brains.files.team_file import load_team, with_players
from soccer_brains.policy import Policy, feature_names
from soccer_sim.match import Match

INPUTS = len(feature_names())


def layers(*widths):
    random = np.random.default_rng(0)
    return [
        (random.normal(0, 0.3, (after, before)), random.normal(0, 0.3, after)) for before, after in pairwise(widths)
    ]


@pytest.mark.parametrize(
    ("controls", "outputs", "activation"), [("wheels", 7, "tanh"), ("wheels", 7, "relu"), ("skills", 18, "tanh")]
)
def test_a_saved_policy_acts_as_its_network_does_in_numpy(tmp_path, controls, outputs, activation):
    network = layers(INPUTS, 9, 6, outputs)
    save_policy(file := tmp_path / "net.npz", network, controls=controls, frame_skip=3, activation=activation)

    def decide(self, values):
        for weights, biases in network[:-1]:
            values = weights @ values + biases
            values = np.tanh(values) if activation == "tanh" else np.maximum(values, 0)
        values = network[-1][0] @ values + network[-1][1]
        return values.argmax() if controls == "skills" else values

    plain = type("Plain", (Policy,), {"controls": controls, "frame_skip": 3, "decide": decide})
    ends = []
    for brain in (plain, load_policy(file)):
        match = Match(with_players("swarm", {"outfield": brain}), load_team("chaser"), load_pitch("aiwc"), 1)
        match.advance(10)
        (match := copy.deepcopy(match)).advance(20)
        ends.append(np.array([body.position for body in match.simulator.scene.bodies]))
    start = Match(load_team("swarm"), load_team("chaser"), load_pitch("aiwc"), 1).simulator.scene.bodies
    assert ends[1] == pytest.approx(ends[0], abs=2e-3)
    assert np.abs(ends[1] - [body.position for body in start])[1:5].max() > 0.1


def test_a_tournament_keeps_the_policies_of_its_teams(tmp_path):
    (tmp_path / "nets").mkdir()
    save_policy(file := tmp_path / "nets/net.npz", layers(INPUTS, 18), controls="skills", shirts=[4])
    (tmp_path / "nets/mixed.yaml").write_text("brain: chaser\nplayers: {outfield: net.npz}\n")
    options = ["--games", "2", "--duration", "20", "--jobs", "1", "--out", "run"]
    assert soccer("tournament", "nets/net.npz", "nets/mixed.yaml", *options, cwd=tmp_path).returncode == 0
    digest = load_policy(file).digest
    file.unlink()
    kept = [load_team(str(each)) for each in sorted((tmp_path / "run/teams").glob("*.yaml"))]
    assert [{place: each.digest for place, each in team.players.items()} for team in kept] == [
        {4: digest},
        {"outfield": digest},
    ]


GOOD = {
    "controls": "wheels",
    "frame_skip": 2,
    "activation": "tanh",
    "weight_0": np.ones((7, INPUTS)),
    "bias_0": [0] * 7,
}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"bias_0": np.array([print], object)}, "not an .npz file of plain arrays"),
        ({"bias_0": [np.nan] * 7}, "bias_0: expected finite numbers"),
        ({"weight_0": np.ones((INPUTS, 7))}, "weight_0: expected the shape (7, 7), which is (outputs, inputs)"),
        ({"weight_0": np.ones((7, 10))}, "weight_0: has 10 inputs"),
        ({"weight_1": np.ones((2, 2))}, "bias_1: missing"),
        ({"weight_2": np.ones((2, 2))}, "weight_2: unknown key"),
        ({"controls": "skills"}, "the last layer has 7 outputs, but 'skills' needs 18"),
        ({"shirts": [5]}, "shirts: 0: must be from 0 to 4"),
        ({"format": 2}, "format: this release reads format 1, not 2"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, changes, message):
    np.savez(file := tmp_path / "net.npz", **GOOD | changes)
    with pytest.raises(BadInput, match=re.escape(f"net.npz: {message}")):
        load_team(str(file))


def test_a_file_that_is_cut_short_or_unpacks_too_large_is_refused(tmp_path):
    np.savez(whole := io.BytesIO(), **GOOD)
    (file := tmp_path / "net.npz").write_bytes(whole.getvalue()[:-30])
    with pytest.raises(BadInput, match=r"not an \.npz file"):
        load_policy(file)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("weight_0.npy", bytes(17 * 1024**2))
    with pytest.raises(BadInput, match="larger than the limit"):
        load_policy(file)


def test_a_policy_for_another_number_of_players_is_refused(tmp_path):
    np.savez(file := tmp_path / "net.npz", **GOOD)
    with pytest.raises(BadInput, match="is for 5 a side, and this pitch has 3"):
        Match(load_team(str(file)), load_team("idle"), load_pitch("vsss3"))
