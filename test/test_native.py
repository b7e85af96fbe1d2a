import os
import subprocess
import sys
from pathlib import Path

import pytest

from soccer_brains.geometry import Vec
from soccer_brains.native import Plug, Record, Slots, append, compiled, slots
from soccer_brains.native.compiler import compiling

needs_numba = pytest.mark.skipif(not compiling(), reason="numba is not installed")


class Stride(Record):
    step: Vec


class Trail(Record):
    points: Slots[Vec] = slots(3)
    walker: Plug[Vec]


def onward(stride: Stride, trail: Trail) -> Vec:
    return trail.points[-1] + stride.step * 2.0


def walk(trail: Trail) -> None:
    append(trail.points, trail.walker(trail))


@pytest.mark.parametrize("prepare", [compiled, lambda function: function], ids=["compiled", "interpreted"])
def test_records_behave_alike_either_way(prepare):
    trail = Trail(walker=Plug(onward, Stride(step=Vec(1, 2))))
    with pytest.raises(IndexError):
        prepare(walk)(trail)
    append(trail.points, Vec(0, 0))
    prepare(walk)(trail)
    prepare(walk)(trail)
    assert list(trail.points) == [(0, 0), (2, 4), (4, 8)]
    with pytest.raises(IndexError):
        prepare(walk)(trail)


def test_a_misspelt_field_is_an_error():
    with pytest.raises(AttributeError):
        Stride().stepp = Vec(1, 1)


@pytest.fixture
def start(tmp_path):
    """Starts a program that compiles `outer.answer`, which uses a constant and a function of other files."""
    (tmp_path / "library").mkdir()
    (tmp_path / "library/constant.py").write_text("FACTOR = 2\n")
    (tmp_path / "inner.py").write_text("from library.constant import FACTOR\ndef scaled(x):\n    return x * FACTOR\n")
    (tmp_path / "outer.py").write_text("from inner import scaled\ndef answer(x: int) -> int:\n    return scaled(x)\n")
    program = (
        "import logging, sys, outer; from soccer_brains.native import compiled; exec(sys.argv[1]);"
        "logging.basicConfig(level='INFO'); print(compiled(outer.answer)(10))"
    )
    paths = os.pathsep.join([str(tmp_path), str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")])
    environment = os.environ | {"PYTHONPATH": paths, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return lambda first="": subprocess.Popen([sys.executable, "-B", "-c", program, first], env=environment, **pipes)


@needs_numba
def test_an_edit_in_another_file_always_runs(start, tmp_path):
    assert start().communicate()[0] == "20\n"
    (tmp_path / "library/constant.py").write_text("FACTOR = 3\n")
    assert start().communicate()[0] == "30\n"


@needs_numba
def test_an_edit_under_a_running_process_runs_in_the_next(start, tmp_path):
    edit = f"import time; time.sleep(0.05); open({str(tmp_path / 'library/constant.py')!r}, 'w').write('FACTOR = 3')"
    assert start(edit).communicate()[0] == "20\n"
    assert start().communicate()[0] == "30\n"


@needs_numba
def test_it_runs_without_a_cache_folder(start, tmp_path):
    (tmp_path / "cache").touch()
    printed, logged = start().communicate()
    assert printed == "20\n"
    assert "XDG_CACHE_HOME" in logged


@needs_numba
def test_processes_that_start_together_compile_once(start):
    outputs = [process.communicate() for process in [start() for _ in range(3)]]
    assert [printed for printed, _ in outputs] == ["20\n"] * 3
    assert sum("compiling" in logged for _, logged in outputs) == 1
