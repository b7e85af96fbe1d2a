"""The content of the latched `match` topic: all that is needed to play in a match, or to show a recording of it."""

import json
from typing import Any, NamedTuple

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import for_setting, validate
from soccer_brains.pitch import Pitch
from soccer_bringup.messages.json_records import plain, restorer

FORMAT = 1  # The version of this description and of the messages of every other topic.


class Description(NamedTuple):
    teams: tuple[str, str]
    seed: int
    duration: float
    pitch: Pitch
    lockstep: bool = False


def description_text(match: Description) -> str:
    return json.dumps({"format": FORMAT, **match._asdict(), "pitch": plain(match.pitch)})


def read_description(text: str) -> Description:
    try:
        data = json.loads(text)
        if data["format"] > FORMAT:
            raise ValueError(f"format {data['format']} needs a newer swarm_soccer")
        red, blue = map(str, data["teams"])
        pitch = restorer(Pitch)(data["pitch"])
        match = Description((red, blue), int(data["seed"]), float(data["duration"]), pitch, bool(data["lockstep"]))
    except KeyError as error:
        raise BadInput(f"match: {error.args[0]}: missing") from None
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise BadInput(f"match: not a description of a match: {error}") from None
    for name in ("players", "frame", "length", "width"):
        validate(f"match: pitch.{name}", for_setting(Pitch.kinds[name], Pitch.settings[name]), getattr(pitch, name))
    if len(pitch.builds) != pitch.players:
        raise BadInput(f"match: pitch.builds: expected {pitch.players}, not {len(pitch.builds)}")
    return match


def difference(ours: Any, theirs: Any, place: str = "") -> str:
    """The first field in which two records' `plain` data differ, in words, or "" if they are alike."""
    if isinstance(ours, list) and len(ours) == len(theirs):
        ours, theirs = dict(enumerate(ours)), dict(enumerate(theirs))
    if isinstance(ours, dict):
        found = (difference(ours[key], theirs[key], f"{place}.{key}".lstrip(".")) for key in ours)
        return next(filter(None, found), "")
    alike = abs(ours - theirs) < 1e-9 if isinstance(ours, float) else ours == theirs
    return "" if alike else f"{place} is {ours} here and {theirs} in the match"
