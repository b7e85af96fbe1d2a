"""Draws a frame as an array of pixels, in the viewer's colours."""

import math

import numpy as np
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from soccer_brains.geometry import Vec
from soccer_brains.observation import Observation, RobotState
from soccer_brains.pitch import Pitch

SIZE = 640  # The picture's longer side, in pixels.
HEADER = 32  # The height of the score's line.
MARGIN = 8
FINER = 4  # Shapes are drawn this many times larger and then reduced, which smooths their edges.
SHIRTS, KEEPERS = ("#f0483e", "#2f7df6"), ("#ff9d3c", "#23c4dd")
BACKGROUND, GRASS, NET, CHALK, BALL = "#10151b", "#2b8547", "#17482a", "#d5e6da", "#ffd34d"


class Painter:
    def __init__(self, pitch: Pitch, red: str, blue: str) -> None:
        self._pitch, self._teams = pitch, (red[:20], blue[:20])
        extent = Vec(pitch.length + 2 * pitch.goal.depth, pitch.width)
        self._scale = (SIZE - 2 * MARGIN) / max(extent)
        width, height = (16 * math.ceil((side * self._scale + 2 * MARGIN) / 16) for side in extent)  # As codecs like.
        self.size, self._centre = (width, height + HEADER), Vec(width / 2, height / 2 + HEADER)
        self._empty = self._draw_pitch()
        self._robots = [self._draw_robot(side, shirt) for side in (0, 1) for shirt in range(pitch.players)]
        self._ball = self._draw_ball()
        self._header = "", self._empty

    def draw(self, seen: Observation) -> np.ndarray:
        """An array of height, width and RGB. A ball in the air is drawn larger."""
        picture = self._with_header(seen).copy()
        for robot, sprite in zip(seen.robots, self._robots, strict=True):
            self._paste(picture, self._posed(robot, sprite), robot.position)
        side = round(self._ball.width / FINER * (1.0 + min(seen.ball.height / self._pitch.goal.height, 1.0)))
        self._paste(picture, self._ball.resize((side, side)), seen.ball.position)
        return np.array(picture)

    def _with_header(self, seen: Observation) -> Image.Image:
        game, (red, blue) = seen.game, self._teams
        text = (
            f"{red}  {game.red_goals} - {game.blue_goals}  {blue}     {game.clock // 60:.0f}:{int(game.clock % 60):02}"
        )
        if text != self._header[0]:
            self._header = text, self._empty.copy()
            ImageDraw.Draw(self._header[1]).text((self._centre.x, HEADER / 2), text, "white", _font(16), "mm")
        return self._header[1]

    def _posed(self, robot: RobotState, sprite: Image.Image) -> Image.Image:
        """A keeper in a dive is drawn longer."""
        stretch = 1.0 + abs(math.sin(robot.lean)) * (self._pitch.diving.reach / self._pitch.builds[0].size - 1.0)
        sprite = sprite.resize((sprite.width, round(sprite.height * stretch))) if robot.lean else sprite
        return sprite.rotate(math.degrees(robot.heading), expand=True).reduce(FINER)

    def _paste(self, picture: Image.Image, sprite: Image.Image, position: Vec) -> None:
        x, y = self._pixel(position.x, position.y)
        picture.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)

    def _pixel(self, x: float, y: float, finer: int = 1) -> tuple[float, float]:
        return (self._centre.x + x * self._scale) * finer, (self._centre.y - y * self._scale) * finer

    def _draw_pitch(self) -> Image.Image:
        pitch, picture = self._pitch, Image.new("RGB", (self.size[0] * FINER, self.size[1] * FINER), BACKGROUND)
        pen, x, y, cut = ImageDraw.Draw(picture), pitch.length / 2, pitch.width / 2, pitch.corner_cut

        def shape(corners: list[tuple[float, float]], fill: str | None) -> None:
            points = [self._pixel(*corner, FINER) for corner in corners]
            if fill:
                pen.polygon(points, fill)
            pen.line([*points, points[0]], CHALK, round(1.5 * FINER))

        end = [(x - cut, -y), (x, cut - y), (x, y - cut), (x - cut, y)]
        shape([*end, *((-across, -along) for across, along in end)], GRASS)
        shape([(0.0, -y), (0.0, y)], None)
        shape([(pitch.centre_radius * math.cos(a), pitch.centre_radius * math.sin(a)) for a in _CIRCLE], None)
        for box, outwards, fill in ((pitch.penalty_area, -1, None), (pitch.goal, 1, NET)):
            back, half = x + outwards * box.depth, box.width / 2
            for way in (1, -1):
                shape([(way * x, half), (way * back, half), (way * back, -half), (way * x, -half)], fill)
        return picture.reduce(FINER)

    def _draw_robot(self, side: int, shirt: int) -> Image.Image:
        """It faces +x, where its white edge is."""
        size = max(round(self._pitch.builds[shirt].size * self._scale), 4) * FINER
        sprite = Image.new("RGBA", (size, size), (SHIRTS if shirt else KEEPERS)[side])
        pen = ImageDraw.Draw(sprite)
        pen.rectangle((0.85 * size, 0, size, size), "white")
        pen.text((0.42 * size, 0.5 * size), str(shirt), BACKGROUND, _font(round(0.7 * size)), "mm")
        return sprite

    def _draw_ball(self) -> Image.Image:
        size = max(round(2 * self._pitch.ball.radius * self._scale), 5) * FINER
        sprite = Image.new("RGBA", (size, size))
        ImageDraw.Draw(sprite).ellipse((0, 0, size - 1, size - 1), BALL)
        return sprite


def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(findfont("DejaVu Sans"), size)


_CIRCLE = np.linspace(0.0, math.tau, 64)
