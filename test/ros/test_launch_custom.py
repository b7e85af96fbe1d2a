"""A user's brain under `ros2 launch` and `ros2 run`, as in the guide. This needs a full ROS 2."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_sim.match import Match

ROOT = Path(__file__).parents[2]
RED, BLUE = "examples/striker.py:Striker", "examples/striker_in_swarm.yaml+examples/striker.py"


@pytest.mark.skipif(not (shutil.which("ros2") and shutil.which("colcon")), reason="needs a full ROS 2, with colcon")
def test_a_python_brain_plays_under_launch_and_in_the_guides_live_scenario(start, harness, tmp_path, monkeypatch):
    subprocess.run(["colcon", "build", "--paths", ROOT], cwd=tmp_path, check=True, capture_output=True)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    arguments = (
        f"red:={RED} blue:={BLUE} seed:=2 duration:=10 lockstep:=true result:=r.json viewer:=false markers:=false"
    )
    command = f"ros2 launch swarm_soccer match.launch.py {arguments} namespace:={harness.namespace}"
    start("bash", "-c", f". install/local_setup.bash && exec {command}").ends()
    alone = Match(load_team(RED), load_team(BLUE), load_pitch("aiwc"), 2, 10).play()
    assert json.loads(Path("r.json").read_text()) == alone

    for name, text in re.findall(r"```python\n# (\S+)\n(.*?)```", (ROOT / "docs/guide.md").read_text(), re.DOTALL):
        Path(name).write_text(text)
    tests = start("bash", "-c", '. install/local_setup.bash && exec "$0" -m pytest test_node.py', sys.executable)
    assert "1 passed" in tests.ends()
