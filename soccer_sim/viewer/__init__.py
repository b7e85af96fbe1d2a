"""The page that shows a match: `film(match).write(path)`, or a `Reel` filled frame by frame."""

from soccer_sim.viewer.camera import Camera, film, match_camera
from soccer_sim.viewer.reel import MAX_FRAMES, Reel, Thought

__all__ = ["MAX_FRAMES", "Camera", "Reel", "Thought", "film", "match_camera"]
