"""Pictures and videos of play."""

import numpy as np
import pytest
from command import soccer
from PIL import ImageColor

from soccer_sim.scenario import Scenario
from soccer_sim.video.painter import BALL, SHIRTS, Painter


def spot(picture, colour):
    """The middle of the pixels of that colour, as (column, row)."""
    return np.argwhere((picture == ImageColor.getrgb(colour)).all(axis=-1)).mean(axis=0)[::-1]


@pytest.mark.parametrize("pitch", ["aiwc", "vsss3"])
def test_a_picture_has_x_to_the_right_and_y_up(pitch):
    play = Scenario(pitch=pitch)
    play.only("red_1")
    painter, pictures = Painter(play.pitch, "a", "b"), []
    for share in (0.0, 0.25):
        play.place_ball(share * play.pitch.length, 0.0)
        play.place("red_1", -0.3, share * play.pitch.width)
        pictures.append(painter.draw(play.match.simulator.observation))
    ball, robot = (spot(pictures[1], colour) - spot(pictures[0], colour) for colour in (BALL, SHIRTS[0]))
    assert ball[0] > 100 and abs(ball[1]) < 1
    assert robot == pytest.approx([0, -ball[0] * play.pitch.width / play.pitch.length], abs=2)


@pytest.mark.parametrize("name", ["match.mp4", "-match é.GIF"])
def test_a_video_lasts_as_long_as_its_match_and_replaces_nothing(tmp_path, name):
    ffmpeg = pytest.importorskip("imageio_ffmpeg", reason="needs the video extra")
    assert soccer("match --duration 3 --video", name, cwd=tmp_path).returncode == 0
    about, *pictures = ffmpeg.read_frames(str(tmp_path / name))
    assert about["duration"] == pytest.approx(3, abs=0.11) and len(set(pictures)) > 50
    assert "already exists" in soccer("match --video", name, cwd=tmp_path).stderr
