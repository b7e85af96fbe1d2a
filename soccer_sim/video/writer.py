"""Writes a match as an MP4 or a GIF. It needs the `video` extra."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from imageio_ffmpeg import read_frames, write_frames

from soccer_brains.files.output import replacing
from soccer_brains.observation import Observation
from soccer_sim.video.painter import Painter

MOST_PICTURES = 32  # A second.
# The first picture has every colour, so a GIF takes its palette from that and need not hold the others in memory.
PALETTE = "split[all][first];[first]trim=end_frame=1,palettegen[colours];[all][colours]paletteuse=dither=none"
ENCODERS: dict[str, dict[str, Any]] = {
    ".mp4": {"codec": "libx264", "output_params": ["-preset", "veryfast", "-movflags", "+faststart"]},
    ".gif": {"codec": "gif", "pix_fmt_out": "pal8", "output_params": ["-vf", PALETTE]},
}


@contextmanager
def filming(path: Path, painter: Painter, seen: Observation, frame: float) -> Iterator[Callable[[], None]]:
    """Give the function to call on each frame of `seen`. The video plays in real time."""
    stride, calls = math.ceil(1.0 / (frame * MOST_PICTURES)), 0

    def add_frame() -> None:
        nonlocal calls
        if calls % stride == 0:
            encoder.send(painter.draw(seen))
        calls += 1

    options = ENCODERS[path.suffix.lower()] | {"fps": 1.0 / (frame * stride), "quality": None}
    with replacing(path) as draft:
        with closing(write_frames(str(draft), painter.size, **options)) as encoder:
            encoder.send(None)
            yield add_frame
        with closing(read_frames(str(draft))) as reader:  # The writer does not say whether ffmpeg ended well.
            next(reader)
