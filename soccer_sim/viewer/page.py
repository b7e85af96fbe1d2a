"""Puts the page together from its files."""

import json
from importlib.resources import files
from string import Template
from typing import Any

SCRIPTS = (
    "clips.js",
    "pitch.js",
    "bodies.js",
    "overlay.js",
    "panels.js",
    "events.js",
    "player.js",
    "playback.js",
    "address.js",
    "main.js",
)


def page(match: dict[str, Any]) -> str:
    folder = files(__package__)
    return Template((folder / "page.html").read_text("utf-8")).substitute(
        style=(folder / "page.css").read_text("utf-8"),
        script="\n".join((folder / name).read_text("utf-8") for name in SCRIPTS),
        match=json.dumps(match, separators=(",", ":")).replace("<", "\\u003c"),  # A name must not close the <script>.
    )
