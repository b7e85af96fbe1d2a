"""The options of nodes and launch files."""

import math

import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.team_file import load_team
from soccer_bringup.nodes.options import checked, refuse_unknown
from soccer_bringup.nodes.outputs import result_path, write_result
from soccer_bringup.nodes.parameters import retuned


def test_numbers_may_come_as_text():
    assert (checked("speed", "1e-3"), checked("seed", "1e3"), checked("seed", str(2**63 - 1))) == (
        1e-3,
        1000,
        2**63 - 1,
    )
    assert retuned(load_team("swarm"), {"shot_tolerance": "1e-2"}, "red_1").parameters["shot_tolerance"] == 0.01


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("duration", "-5", "duration: must be from 0.1 to 86400, not -5"),
        ("duration", "nan", "duration: expected a number"),
        ("wait", math.inf, "wait: must be from"),
        ("seed", "1.5", "seed: expected a whole number"),
        ("lockstep", "ture", "lockstep: expected true or false"),
        ("side", "bleu", "did you mean 'blue'"),
        ("namespace", "équipe", "namespace: expected letters"),
        ("namespace", "a__b", "single underscores"),
        ("result", 7, "result: expected text, but ROS has read it as 7"),
    ],
)
def test_a_bad_option_is_named_with_its_cause(name, given, message):
    with pytest.raises(BadInput, match=message):
        checked(name, given)


def test_an_argument_is_given_once():
    with pytest.raises(BadInput, match="seed: given twice"):
        refuse_unknown(["seed", "red", "seed"], ["red", "seed"], "argument")


def test_a_result_replaces_another_only_by_force(tmp_path):
    path = result_path(str(tmp_path / "Bärs 1.json"), force=False)
    written = [write_result(path, text, force=False) for text in "abc"]
    assert [(each.name, each.read_text()) for each in written[1:]] == [
        ("Bärs 1-2.json", "b\n"),
        ("Bärs 1-3.json", "c\n"),
    ]
    assert path.read_text() == "a\n"
    assert write_result(path, "d", force=True).read_text() == path.read_text() == "d\n"
    for bad in (path, tmp_path, tmp_path / "no/r.json", tmp_path / ("x" * 300), "~nobody at all/r.json"):
        with pytest.raises(BadInput, match=r"^result: "):
            result_path(str(bad), force=False)
