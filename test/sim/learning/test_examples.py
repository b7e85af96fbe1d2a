"""The training example, and the manual's examples of learning."""

import json
import os
import re
import subprocess
import sys

import pytest
from command import ROOT, soccer

pytest.importorskip("pettingzoo", reason="needs the learning extra")
pytest.importorskip("numba", reason="thousands of frames take too long uncompiled")


def run(folder, *arguments):
    variables = os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run([sys.executable, *arguments], cwd=folder, env=variables, capture_output=True, text=True)


def test_the_example_learns_and_its_policy_plays(tmp_path):
    team, leads = f"{ROOT}/examples/trained.yaml+{ROOT}/examples/trained.py", []
    for rounds in ("0", "60"):
        (folder := tmp_path / rounds).mkdir()
        assert run(folder, ROOT / "examples/train.py", rounds).returncode == 0
        match = soccer("match", team, "chaser", "--duration", "1200", "--json", cwd=folder)
        ours, theirs = json.loads(match.stdout)["score"]
        leads.append(ours - theirs)
    assert leads[1] > leads[0] + 10
    assert "exists" in run(folder, ROOT / "examples/train.py", "1").stderr


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/learning.md").read_text(), re.DOTALL)
    for block in blocks:
        exec(block, {})
    assert len(blocks) == 4 and (tmp_path / "episode.html").stat().st_size > 10_000
