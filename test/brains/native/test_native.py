import math
import os
import subprocess
import sys

import pytest
from command import ROOT

from soccer_brains.geometry import Vec, angle_of, polar
from soccer_brains.native import Plug, Record, Slots, append, compiled, slots
from soccer_brains.native.compiler import compiling

needs_numba = pytest.mark.skipif(not compiling(), reason="numba is not installed")
either_way = pytest.mark.parametrize("prepare", [compiled, lambda function: function], ids=["compiled", "interpreted"])


class Stride(Record):
    step: Vec


class Trail(Record):
    points: Slots[Vec] = slots(3)
    walker: Plug[Vec]


def onward(stride: Stride, trail: Trail) -> Vec:
    return trail.points[-1] + stride.step * 2.0


def walk(trail: Trail) -> None:
    append(trail.points, trail.walker(trail))


@either_way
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


def stretch(trail: Trail, count: int) -> None:
    trail.points.count = count


def point_at(trail: Trail, index: int) -> float:
    return trail.points[index].x


class Log(Record):
    before: int
    strides: Slots[Stride] = slots(20)
    after: int


class Logs(Record):
    original: Log
    duplicate: Log


def duplicate(logs: Logs) -> None:
    logs.duplicate = logs.original


@either_way
def test_slots_keep_to_their_bounds(prepare):
    trail = Trail()
    for count in (-1, 4):
        with pytest.raises(IndexError):
            prepare(stretch)(trail, count)
    assert len(trail.points) == 0
    append(trail.points, Vec(1, 0))
    append(trail.points, Vec(2, 0))
    assert [prepare(point_at)(trail, index) for index in (-2, -1, 0, 1)] == [1, 2, 1, 2]
    for index in (-(2**63), -3, 2, 2**63 - 1):
        with pytest.raises(IndexError):
            prepare(point_at)(trail, index)


@either_way
def test_a_copy_has_every_field_and_item(prepare):
    logs = Logs(original=Log(before=1, after=2))
    for count in (20, 3, 0):
        logs.original.strides.count = count
        for index in range(count):
            logs.original.strides[index].step = Vec(index, count)
        prepare(duplicate)(logs)
        assert repr(logs.duplicate) == repr(logs.original)


def test_our_trigonometry_agrees_with_the_c_library():
    for angle in (step / 100 for step in range(-2000, 2001)):
        exact = Vec(math.cos(angle), math.sin(angle))
        assert polar(angle) == pytest.approx(exact, abs=1e-9)
        assert angle_of(exact * 3.0) == pytest.approx(math.atan2(exact.y, exact.x), abs=1e-9)
    assert polar(0.0) == (1, 0)
    assert [angle_of(Vec(*way)) for way in ((0, 0), (2, 0), (0, -2), (-2, 0))] == [0, 0, -math.pi / 2, math.pi]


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
    paths = os.pathsep.join([str(tmp_path), str(ROOT), os.environ.get("PYTHONPATH", "")])
    environment = os.environ | {"PYTHONPATH": paths, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return lambda first="": subprocess.Popen([sys.executable, "-B", "-c", program, first], env=environment, **pipes)


@needs_numba
def test_an_edit_in_another_file_always_runs(start, tmp_path):
    assert start().communicate()[0] == "20\n"
    (tmp_path / "library/constant.py").write_text("FACTOR = 3\n")
    assert start().communicate()[0] == "30\n"


@needs_numba
def test_an_edit_behind_a_relative_import_runs(start, tmp_path):
    (tmp_path / "library/constant.py").write_text("from .deeper import FACTOR\n")
    for factor in (2, 3):
        (tmp_path / "library/deeper.py").write_text(f"FACTOR = {factor}\n")
        assert start().communicate()[0] == f"{factor}0\n"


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
