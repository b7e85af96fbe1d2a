import contextlib
import importlib
import json
import os
import pickle
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from command import ROOT

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.geometry import Vec
from soccer_brains.native import Record, Slots, append, slots
from soccer_sim.report import Report
from soccer_sim.runner import Runner, Stopped, dispatch

# Workers import what they run, so the tasks live in a module of their own.
CHORES = """
import os, sys, time
from pathlib import Path
from typing import NamedTuple

from soccer_brains.custom.heartbeat import watched

class Trial(NamedTuple):
    seed: int

def trials(count):
    return [Trial(seed) for seed in range(count)]

def square(trial):
    print("chatter")
    return {"square": trial.seed**2, "pair": (trial.seed, 0.1 * trial.seed)}

def scaled(pitch, trial):
    return pitch.goal.width * trial.seed

def faulty(trial):
    if trial.seed == 5:
        sys.exit(1)
    return 1 / (trial.seed - 3)

def fatal(trial):
    return os._exit(1) if trial.seed == 7 else trial.seed

def stuck(trial):
    with watched():
        time.sleep(1e6 * (trial.seed == 30))
    return fatal(trial)

def gated(folder, trial):
    '''Notes whose worker began it. From seed 20 on, it waits for the file "open".'''
    with (folder / "begun").open("a") as begun:
        begun.write(f"{trial.seed} {os.getppid()}\\n")
    while trial.seed >= 20 and not (folder / "open").exists():
        time.sleep(0.01)
    return trial.seed**2

if __name__ == "__main__":
    import json, trials as module
    from functools import partial
    from soccer_sim.runner import Runner

    folder, cluster = Path(sys.argv[1]), "".join(sys.argv[2:]) or None
    try:
        with Runner(2, cluster, folder / "out") as runner:
            print(json.dumps([result for _, result in runner.map(partial(module.gated, folder), module.trials(40))]))
    except KeyboardInterrupt:
        sys.exit(130)
"""
SQUARES = [seed**2 for seed in range(40)]


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    (folder / "trials.py").write_text(CHORES)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setenv("PYTHONPATH", os.pathsep.join([str(folder), str(ROOT)]), prepend=os.pathsep)
        yield importlib.import_module("trials")


@pytest.fixture
def start(work):
    """Starts Python processes, and ends them after the test."""
    with contextlib.ExitStack() as stack:

        def python(*arguments, output=subprocess.PIPE):
            command = [sys.executable, *map(str, arguments)]
            process = subprocess.Popen(command, stdout=output, stderr=output, text=True, start_new_session=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield python


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def lines(path):
    return path.read_text().splitlines() if path.exists() else []


def begun(folder):
    return [tuple(map(int, line.split())) for line in lines(folder / "begun")]


def held_at_gate(folder):
    return [pid for seed, pid in begun(folder) if seed >= 20]


def run(function, tasks, jobs=1, **options):
    with Runner(jobs, **options) as runner:
        return runner.map(function, tasks)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


def test_results_and_rows_do_not_depend_on_the_number_of_jobs(work, tmp_path, capfd):
    alone, together = (list(run(work.square, work.trials(300), jobs, out=tmp_path / str(jobs))) for jobs in (1, 3))
    assert alone == together
    assert alone[4] == (work.Trial(4), {"square": 16, "pair": [4, 0.4]})
    assert contents(tmp_path / "1") == contents(tmp_path / "3")
    output = capfd.readouterr()
    assert output.out == ""
    assert "games: 300/300" in output.err


class Note(Record):
    text: str
    path: Slots[Vec] = slots(3)


def test_records_are_pickled_whole():
    pitch, note = load_pitch("aiwc"), Note(text="far post")
    append(note.path, Vec(1.0, 2.0))
    assert bytes(pickle.loads(pickle.dumps(pitch))) == bytes(pitch)
    assert b"far post" in pickle.dumps(note)
    assert repr(pickle.loads(pickle.dumps(note))) == repr(note)


def test_workers_serve_several_maps_and_receive_records(work):
    pitch = load_pitch("aiwc")
    with Runner(2) as runner:
        assert len(runner.map(work.square, [], "none")) == 0
        results = runner.map(partial(work.scaled, pitch), work.trials(3), "widths")
    assert [result for _, result in results] == [0, pitch.goal.width, 2 * pitch.goal.width]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_task_that_throws_is_reported_with_its_seed_and_the_rest_go_on(work, jobs, caplog):
    results = run(work.faulty, work.trials(10), jobs)
    assert [trial.seed for trial, _ in results] == [0, 1, 2, 4, 6, 7, 8, 9]
    assert [failure.task for failure in results.failures] == [{"seed": 3}, {"seed": 5}]
    assert "(seed 3): ZeroDivisionError" in caplog.text


def assert_only_the_bad_tasks_fail(work, **options):
    results = run(work.stuck, work.trials(60), timeout=1, **options)
    assert [result for _, result in results] == [seed for seed in range(60) if seed not in (7, 30)]
    died, stuck = results.failures
    assert (died.task, died.error) == ({"seed": 7}, "the process that ran it died with status 1")
    assert (stuck.task, "has not returned for 1 s" in stuck.error) == ({"seed": 30}, True)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_task_that_hangs_or_kills_its_process_is_the_only_one_to_fail(work, jobs):
    assert_only_the_bad_tasks_fail(work, jobs=jobs)


def test_rows_cut_short_anywhere_resume_to_the_same_files(work, tmp_path):
    task, tasks, out = partial(work.gated, tmp_path), work.trials(3), tmp_path / "out"
    expected = list(run(task, tasks, out=out))
    whole = contents(out)
    for length in range(0, len(whole["games.jsonl"]), 5):
        cut = whole["games.jsonl"][:length]
        (out / "games.jsonl").write_bytes(cut)
        (tmp_path / "begun").write_text("")
        assert list(run(task, tasks, out=out)) == expected
        assert contents(out) == whole
        assert len(begun(tmp_path)) == 3 - (cut + b"\n").count(b"}\n")


@pytest.mark.parametrize("ending", ["kill", "ctrl-c"])
def test_a_run_that_is_ended_keeps_its_rows_leaves_no_worker_and_resumes(work, start, tmp_path, ending):
    first = start(work.__file__, tmp_path)
    until(lambda: held_at_gate(tmp_path) and lines(tmp_path / "out/games.jsonl"))
    if ending == "kill":
        first.kill()
    else:
        os.killpg(first.pid, signal.SIGINT)
    _, errors = first.communicate(timeout=120)  # The pipes close when the last worker has gone.
    assert "Traceback" not in errors
    kept = {json.loads(line)["number"] for line in lines(tmp_path / "out/games.jsonl")}
    (tmp_path / "begun").write_text("")
    (tmp_path / "open").touch()
    assert json.loads(start(work.__file__, tmp_path).communicate(timeout=120)[0]) == SQUARES
    assert sorted(seed for seed, _ in begun(tmp_path)) == sorted(set(range(40)) - kept)


def test_the_folder_of_a_different_run_is_refused_and_left_as_it_was(work, tmp_path, monkeypatch):
    pitch, wider = load_pitch("aiwc"), load_pitch("aiwc")
    wider.goal.width += 0.01
    task, tasks, settings = partial(work.scaled, pitch), work.trials(4), {"seed": 1}
    run(task, tasks, out=tmp_path, settings=settings)
    before = contents(tmp_path)
    with pytest.raises(BadInput, match="seed was 1 and is now 2"):
        run(task, tasks, out=tmp_path, settings={"seed": 2})
    for other in [(partial(work.scaled, wider), tasks), (work.square, tasks), (task, tasks[::-1])]:
        with pytest.raises(BadInput, match="the input has changed"):
            run(*other, out=tmp_path, settings=settings)
    monkeypatch.setattr("soccer_sim.runner.folder.code_digest", lambda: "edited")
    with pytest.raises(BadInput, match="the code"):
        run(task, tasks, out=tmp_path, settings=settings)
    assert contents(tmp_path) == before


def test_a_folder_serves_one_run_at_a_time(work, tmp_path):
    with Runner(1, out=tmp_path) as first:
        first.map(work.square, work.trials(1))
        with pytest.raises(BadInput, match="another run is using it"):
            run(work.square, work.trials(1), out=tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "out", "complaint"),
    [
        ("report.html", "mine", ".", "holds other files"),
        ("file", "mine", "file", "cannot be used as a folder"),
        ("run.json", "{", ".", "damaged"),
        ("run.json", '{"format": 99}', ".", "format"),
    ],
)
def test_other_files_are_never_overwritten(work, tmp_path, name, content, out, complaint):
    (tmp_path / name).write_text(content)
    with pytest.raises(BadInput, match=complaint):
        run(work.square, work.trials(1), out=tmp_path / out)
    assert contents(tmp_path) == {name: content.encode()}


def test_workers_with_other_code_stop_the_run(work, monkeypatch):
    monkeypatch.setattr(dispatch, "code_digest", lambda: "edited")
    with pytest.raises(Stopped, match="other code"):
        run(work.square, work.trials(4), 2)


@pytest.fixture
def cluster(start, tmp_path):
    """A Dask scheduler's address and process, and a function that starts a worker for it."""
    pytest.importorskip("distributed", reason="needs Dask distributed")
    local, card = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"], tmp_path / "card"
    quiet = partial(start, "-m", output=subprocess.DEVNULL)
    scheduler = quiet("distributed.cli.dask_scheduler", *local, "--port", 0, "--scheduler-file", card)
    until(lambda: lines(card)[-1:] == ["}"])
    address = json.loads(card.read_text())["address"]
    worker = ["distributed.cli.dask_worker", address, *local, "--nthreads", 1]
    return address, scheduler, partial(quiet, *worker, "--local-directory", tmp_path)


def test_a_cluster_that_loses_a_worker_gives_the_same_results(work, start, cluster, tmp_path):
    address, _, add_worker = cluster
    workers = {worker.pid: worker for worker in (add_worker("--no-nanny"), add_worker("--no-nanny"))}
    client = start(work.__file__, tmp_path, address)
    victim = until(lambda: held_at_gate(tmp_path))[0]
    workers[victim].kill()
    workers[victim].wait()
    (tmp_path / "open").touch()
    assert json.loads(client.communicate(timeout=120)[0]) == SQUARES
    assert {pid for _, pid in begun(tmp_path)} == set(workers)
    run(partial(work.gated, tmp_path), work.trials(40), out=tmp_path / "alone")
    assert contents(tmp_path / "out") == contents(tmp_path / "alone")


def test_on_a_cluster_too_a_bad_task_is_the_only_one_to_fail(work, cluster):
    address, _, add_worker = cluster
    add_worker("--nanny", "--nthreads", 2)
    assert_only_the_bad_tasks_fail(work, cluster=address)


def test_a_run_that_loses_its_scheduler_stops_and_resumes_without_it(work, start, cluster, tmp_path):
    address, scheduler, add_worker = cluster
    add_worker("--no-nanny")
    client = start(work.__file__, tmp_path, address)
    until(lambda: held_at_gate(tmp_path))
    scheduler.kill()
    assert "lost the scheduler" in client.communicate(timeout=120)[1]
    (tmp_path / "open").touch()
    results = run(partial(work.gated, tmp_path), work.trials(40), out=tmp_path / "out")
    assert [result for _, result in results] == SQUARES


def test_a_worker_that_lacks_the_code_stops_the_run(work, cluster, monkeypatch):
    address, _, add_worker = cluster
    monkeypatch.setenv("PYTHONPATH", os.environ["PYTHONPATH"].partition(os.pathsep)[2])
    add_worker("--no-nanny")
    with pytest.raises(Stopped, match="No module named 'trials'"):
        run(work.square, work.trials(4), cluster=address)


def test_text_stays_text_in_a_report(capsys):
    pytest.importorskip("jinja2", reason="needs jinja2")
    pytest.importorskip("matplotlib", reason="needs matplotlib")
    name = r"<script>[bold]:smile: $\oops$ 猫"
    report = Report(name)
    report.text(name)
    report.table(name, [name], [[name]])
    report.plot(name, lambda figure: figure.subplots().set_title(name))
    report.print()
    assert capsys.readouterr().out.count(name) == 4
    page = report.html()
    assert "<script>" not in page
    assert page.count("&lt;script&gt;") == 9
    assert page == report.html()
