"""Each node has its own sensors and tracker, and learns the rest from signals."""

import json

import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.observation import robot_names
from soccer_sim.match import Match


@pytest.mark.parametrize("senses", ["camera", "lab", "onboard"])
def test_lock_step_with_imperfect_senses_gives_the_match_of_one_process(full_ros, harness, tmp_path, senses):
    file = tmp_path / "result.json"
    for name in (*robot_names(2), "blue_coach"):
        harness.add(name, senses=senses)
    simulator = harness.add("simulator", senses=senses, lockstep=True, seed=3, duration=6, result=str(file))
    harness.until(lambda: simulator.finished)
    match = load_team("swarm"), load_team("coach"), load_pitch(harness.pitch), 3, 6
    assert json.loads(file.read_text()) == Match(*match, senses).play() != Match(*match).play()
