"""The description of a match on its topic."""

import json

import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_bringup.messages.description import Description, description_text, difference, read_description
from soccer_bringup.messages.json_records import plain

PITCH = load_pitch("aiwc")


def test_the_description_carries_the_whole_pitch():
    match = read_description(description_text(Description(("Bärs", "coach"), 2**63 - 1, 60.0, PITCH)))
    assert (match.teams, match.seed, bytes(match.pitch)) == (("Bärs", "coach"), 2**63 - 1, bytes(PITCH))
    assert difference(plain(PITCH), plain(match.pitch)) == ""
    match.pitch.builds[2].mass = 9.0
    assert difference(plain(PITCH), plain(match.pitch)).startswith("builds.2.mass is ")


@pytest.mark.parametrize(
    ("change", "cause"), [({"format": 99}, "newer"), ({"pitch": {}}, "pitch.players"), ({"teams": 3}, "not a desc")]
)
def test_a_bad_description_is_refused(change, cause):
    data = json.loads(description_text(Description(("a", "b"), 0, 60.0, PITCH)))
    with pytest.raises(BadInput, match=cause):
        read_description(json.dumps(data | change))
