"""The back end of docs/architecture.md, in a folder of its own."""

import json
import re
from pathlib import Path

from soccer_bringup import backends
from soccer_bringup.messages import topics

MANUAL = Path(__file__).parents[2] / "docs/architecture.md"


def test_a_new_folder_is_found_and_plays_a_match_to_its_result(harness, tmp_path, monkeypatch):
    section = MANUAL.read_text().partition("## Add a back end")[2]
    (tmp_path / "minimal").mkdir()
    (tmp_path / "minimal/__init__.py").write_text(re.search(r"`(NODES = .*?)`", section)[1])
    (tmp_path / "minimal/backend.py").write_text(re.search(r"```python\n(.*?)```", section, re.DOTALL)[1])
    monkeypatch.setattr(backends, "__path__", [*backends.__path__, str(tmp_path)])
    harness.add("red_1", red="chaser")
    node = harness.add("minimal", duration=3.0, result=str(tmp_path / "result.json"))
    results = harness.hear(topics.RESULT)
    harness.until(lambda: abs(node.backend.simulator.observation.robots[1].speed) > 0.1)
    harness.until(lambda: node.finished and results)
    result = json.loads(results[0].data)
    assert (result["teams"], result["frames"]) == (["chaser", "blue"], 60)
    assert json.loads((tmp_path / "result.json").read_text()) == result
