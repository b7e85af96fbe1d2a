"""A failed write leaves the old output whole, and a folder of other files is refused."""

import resource
from functools import partial
from pathlib import Path

import command
import pytest

from soccer_brains.files.output import write_file

MATCH = "match swarm chaser --duration 1"
TOURNAMENT = "tournament swarm chaser --games 1 --duration 1 --jobs 1"
TUNE = "tune swarm --against idle --generations 1 --population 4 --games 1 --confirm 1 --duration 0.1 --jobs 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def soccer(line, largest_file=resource.RLIM_INFINITY):
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (largest_file, largest_file))
    return command.soccer(line, env=command.UNCOMPILED | {"PYTHONDONTWRITEBYTECODE": "1"}, preexec_fn=limit)


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    "line",
    [
        f"{MATCH} --html game.html",
        f"{MATCH} --record game.mcap",
        f"{MATCH} --record bag",
        f"{TOURNAMENT} --html report.html",
        f"{TOURNAMENT} --record videos",
        f"{TOURNAMENT} --out run",
        f"{TUNE} --save tuned.yaml",
        "participant swarm --write team.py",
        "webots-world world",
    ],
)
def test_a_failed_write_leaves_the_old_output_whole(line):
    assert soccer(line).returncode == 0
    before = everything()
    run = soccer(f"{line} --force", largest_file=200)
    assert run.returncode and "File too large" in run.stderr and "Traceback" not in run.stderr
    assert everything() == before


@pytest.mark.parametrize("line", [f"{MATCH} --record", f"{TOURNAMENT} --record", f"{TOURNAMENT} --out", "webots-world"])
def test_every_command_refuses_a_folder_of_other_files(line):
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("mine")
    before = everything()
    run = soccer(f"{line} mine --force")
    assert run.returncode == 2 and "mine: holds other files, such as notes.txt" in run.stderr
    assert everything() == before


def test_a_replaced_file_keeps_its_links_and_permissions():
    Path("real").write_text("old")
    Path("real").chmod(0o640)
    Path("link").symlink_to("real")
    write_file("link", "new")
    assert Path("link").is_symlink() and Path("real").read_text() == "new"
    assert Path("real").stat().st_mode & 0o777 == 0o640
