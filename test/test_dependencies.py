"""Uses each library as the product does. `make test-lowest` runs these on the lowest versions that setup.py allows."""

import base64
import json
import os
import re

import pytest
from command import ROOT, UNCOMPILED, environment, soccer

from soccer_brains.native.compiler import OLDEST_NUMBA
from soccer_sim.report import Report
from soccer_sim.report.style import legend_below

MATCH = ("match", "swarm", "chaser", "--duration", 5, "--json")


@pytest.fixture(scope="module")
def uncompiled():
    return json.loads(soccer(*MATCH, env=UNCOMPILED, check=True).stdout)


def test_a_match_is_compiled_and_then_loaded_from_the_cache(uncompiled):
    pytest.importorskip("numba")
    first, second = soccer(*MATCH, check=True), soccer(*MATCH, check=True)
    assert json.loads(first.stdout) == json.loads(second.stdout) == uncompiled
    assert "numba" not in first.stderr
    assert "compiling" not in second.stderr


@pytest.mark.parametrize(
    ("package", "cause"),
    [
        ("class version_info: short = (0, 55)\n__version__ = '0.55.1'", "version 0.55.1 is older than 0.57"),
        ("raise SystemError('initialization of _internal failed')", "initialization of _internal failed"),
        ("class version_info: short = (9, 0)\n__version__ = '9.0'", "cannot import name"),
    ],
    ids=["old", "broken", "changed"],
)
def test_with_an_unusable_numba_it_plays_uncompiled_and_says_so_once(tmp_path, uncompiled, package, cause):
    (tmp_path / "numba.py").write_text(package)
    env = {"PYTHONPATH": os.pathsep.join([str(tmp_path), environment()["PYTHONPATH"]]), "NUMBA_DISABLE_JIT": "0"}
    done = soccer(*MATCH, env=env, check=True)
    assert json.loads(done.stdout) == uncompiled
    assert done.stderr.count("uncompiled") == done.stderr.count(cause) == 1


def test_pip_and_the_product_ask_for_the_same_numba():
    assert '"numba>={}.{}"'.format(*OLDEST_NUMBA) in (ROOT / "setup.py").read_text()


def test_a_tournament_writes_its_report(tmp_path):
    done = soccer("tournament swarm chaser --games 2 --duration 5 --jobs 1 --out", tmp_path / "a", check=True)
    assert "chaser" in done.stdout
    assert "<img" in (tmp_path / "a/report.html").read_text()


def test_a_plot_shows_names_as_they_are_written():
    def draw(figure):
        axes = figure.subplots()
        axes.plot([0, 1], label=r"$\line$")
        axes.set_yticks([0], [r"$\left$"])
        axes.secondary_yaxis("right").set_yticks([0], [r"$\right$"])
        legend_below(figure)

    report = Report("Names")
    report.plot("Names", draw)
    svg = base64.b64decode(re.search(r"base64,([^\"]+)", report.html())[1]).decode()
    assert all(rf">$\{name}$<" in svg for name in ("line", "left", "right"))


def test_a_recording_is_replayed(tmp_path):
    pytest.importorskip("rosbags")
    soccer(*MATCH, "--record", tmp_path / "bag", check=True)
    soccer("replay", tmp_path / "bag", "--html", tmp_path / "page.html", check=True)
    assert "chaser" in (tmp_path / "page.html").read_text()


def test_the_environments_step():
    pytest.importorskip("pettingzoo")
    from soccer_sim.learning import BatchedEnv, env

    batch, turns = BatchedEnv(2, learners="red_4"), env(learners="red_4")
    before, _ = batch.reset(seed=1)
    turns.reset(seed=1)
    actions = batch.action_space.sample()
    after = batch.step(actions)[0]
    turns.step(actions[0])
    assert turns.last()[0].tolist() == after[0].tolist() != before[0].tolist()
