"""Compiled code is never stale and never damaged."""

import importlib.util
import os
import subprocess
import sys

import pytest

from soccer_brains.native.compiler import compiling

pytestmark = pytest.mark.skipif(not compiling(), reason="numba is not installed")

PROGRAM = """
import logging, sys, brain
from soccer_brains.native import compiled
logging.basicConfig(level="INFO")
exec(sys.argv[1])
print(compiled(brain.answer)())
"""
HEAD = """
import enum, os, types, typing, numba, numpy as np
from soccer_brains.native import Record, Slots, slots, value
N = int(os.environ["N"])
"""


@pytest.fixture
def run(tmp_path):
    def run(number, first=""):
        paths = os.pathsep.join([str(tmp_path), *sys.path])
        variables = os.environ | {"PYTHONPATH": paths, "XDG_CACHE_HOME": str(tmp_path / "cache"), "N": str(number)}
        done = subprocess.run([sys.executable, "-c", PROGRAM, first], env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return int(done.stdout), "compiling" in done.stderr

    (tmp_path / "brain.py").write_text(HEAD + "def read(): return N\ndef answer() -> int: return read()")
    return run


def test_a_value_that_is_read_at_import_is_played_as_it_is_now(run):
    assert [run(number) for number in (1, 2, 1)] == [(1, True), (2, True), (1, False)]


def test_a_value_that_changes_after_its_reader_was_compiled_does_not_reach_the_cache(run):
    run(1, "exec('def other() -> int: return read()', vars(brain)); compiled(brain.other); brain.N = 2")
    assert run(2)[0] == 2


@pytest.mark.parametrize(
    "source",
    [
        "A = np.array([0.0, N])\ndef f(): return A[1]",
        "A = (1, ('a', N))\ndef f(): return A[1][1]",
        "def g(x=N): return x\ndef f(): return g()",
        "f = (lambda n: lambda: n)(N)",
        "class E(enum.IntEnum):\n A = N\ndef f(): return E.A.value",
        "m = types.ModuleType('m'); m.X = N\ndef g(c): return c.X\ndef f(): return g(m)",
        "def g(): return 1\ndef h(): return 2\nk = (g, h)[N - 1]\ndef f(): return k()",
        "class R(Record):\n row: Slots[int] = slots(N)\ndef f(r: R): return 0",
        "@value\nclass V(typing.NamedTuple):\n x: float = N\ndef f(): return V().x",
        "@value\nclass V(typing.NamedTuple):\n x: float\n def __abs__(self): return N\ndef f(): return abs(V(0.0))",
        "def f():\n def g(): return N\n return g()",
    ],
    ids=["array", "tuple", "default", "closure", "enum", "module", "choice", "layout", "field", "operator", "inner"],
)
def test_the_key_has_every_kind_of_value(source, tmp_path, monkeypatch):
    from soccer_brains.native.dependencies import Dependencies

    def digest(number):
        monkeypatch.setenv("N", str(number))
        spec = importlib.util.spec_from_file_location("brain", tmp_path / "brain.py")
        spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
        return Dependencies(module.f).digest

    (tmp_path / "brain.py").write_text(HEAD + source)
    assert None is not digest(1) == digest(1) != digest(2)


def test_code_that_uses_what_the_key_cannot_describe_is_compiled_each_time(run, tmp_path):
    (tmp_path / "brain.py").write_text(HEAD + "read = numba.njit(lambda: N)\ndef answer() -> int: return read()")
    assert [run(number) for number in (1, 2)] == [(1, True), (2, True)]


def test_a_damaged_cache_is_compiled_again(run, tmp_path):
    run(1)
    for pattern, damage in [
        ("*.nbc", lambda content: content[:2000] + bytes(64) + content[2064:-1] + b"\0"),
        ("*.nbc", lambda content: content[:1000]),
        ("*.nbi", lambda content: b""),
    ]:
        (file,) = (tmp_path / "cache").rglob(pattern)
        file.write_bytes(damage(file.read_bytes()))
        assert run(1) == (1, True)
    assert run(1) == (1, False)


def test_it_plays_when_the_cache_cannot_be_written(run):
    assert run(1, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))") == (1, True)
    assert [run(1), run(1)] == [(1, True), (1, False)]
