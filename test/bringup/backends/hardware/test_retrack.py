"""A real match's recording, run through the tracker again."""

import json

import pytest

pytest.importorskip("mujoco", reason="the simulated hardware needs MuJoCo")
pytest.importorskip("rosbags", reason="recordings need rosbags")

from click.testing import CliRunner
from doubles.hardware import MujocoMatch

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import shipped
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.vision.journal import journal_text, read_journal
from soccer_bringup.cli.commands.retrack import command
from soccer_bringup.messages import topics
from soccer_bringup.messages.cdr import blank, serialized
from soccer_bringup.messages.conversions import Writer, frame_stamp
from soccer_bringup.recording.bag import recording


@pytest.fixture(scope="module")
def bag(tmp_path_factory):
    path, match = tmp_path_factory.mktemp("match") / "match.mcap", MujocoMatch(load_hardware("vsss3"), "swarm", "idle")
    game, writer = match.game, Writer(blank, match.game.pitch)
    game.vision.journal = []
    with recording(path, [topics.SIGHTINGS, topics.STATE, topics.GAME]) as bag:
        for frame in range(200):
            match.step()
            if frame == 20:
                game.play_on(match.physical.now)
            stamp, text = frame_stamp(game.pitch, frame), journal_text(game.vision.journal)
            game.vision.journal.clear()
            bag.write(topics.SIGHTINGS, stamp, serialized(writer.text(text)))
            bag.write(topics.GAME, stamp, serialized(writer.game(stamp, game.seen)))
            bag.write(topics.STATE, stamp, serialized(writer.state(stamp, game.seen)))
    return path


def retrack(bag, pitch="vsss3", *words):
    (file := bag.with_name("lab.yaml")).write_text(
        shipped("hardware")["vsss3"].read_text().replace("pitch: vsss3", f"pitch: {pitch}")
    )
    given = [str(bag), "--hardware", str(file), "--json", *words]
    return json.loads(CliRunner().invoke(command, given, catch_exceptions=False).output.splitlines()[-1])


def test_the_same_tracker_gives_the_same_states_and_a_worse_one_shows(bag):
    robots = "{keeper: &slow {acceleration: 0.5, top_speed: 0.25}, defender: *slow, forward: *slow}"
    bag.with_name("slow.yaml").write_text(f"base: vsss3\nrobots: {robots}")
    same, worse = retrack(bag, "vsss3", "--html", str(bag.with_name("page.html"))), retrack(bag, "slow.yaml")
    assert same["frames"] == 200 and bag.with_name("page.html").stat().st_size > 0
    assert same["retracked"] == pytest.approx(same["recorded"], abs=1e-4) and same["recorded"]["robots"] < 0.01
    assert worse["recorded"] == same["recorded"] and worse["retracked"]["robots"] > 1.5 * same["retracked"]["robots"]


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": 2, "entries": []}', '{"format": 1, "entries": [["drive", 1, 0, NaN, 0, 0, 0]]}']
)
def test_a_damaged_journal_is_bad_input(text):
    with pytest.raises(BadInput, match="not a journal"):
        read_journal(text)
