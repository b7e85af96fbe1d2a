"""The page that shows a match: `film(match).write(path)`, or a `Reel` filled frame by frame."""

from soccer_sim.viewer.capture import Capture, capture_match, film
from soccer_sim.viewer.reel import MAX_FRAMES, Reel

__all__ = ["MAX_FRAMES", "Capture", "Reel", "capture_match", "film"]
