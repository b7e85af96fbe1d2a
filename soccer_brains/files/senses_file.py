"""Senses files. One holds what differs from its `base`, a shipped file, or else from a faultless overhead camera."""

from pathlib import Path
from typing import Any

from soccer_brains.errors import BadInput
from soccer_brains.files.reader import header_keys, locate, one_of, read_yaml, section, settings_of, shipped, validate
from soccer_brains.pitch import Pitch
from soccer_brains.senses import MAX_DELAY, Senses

FORMAT = 1
OVERHEAD, ONBOARD = {"camera_height"}, {"sight", "field_of_view", "distance_noise"}

_FILE = section({**header_keys(FORMAT), **settings_of(Senses), "base": object})


def load_senses(name: str, pitch: Pitch | None = None) -> Senses:
    """The shipped senses or senses file of that name, checked against the pitch if one is given."""
    path = locate("senses", name)
    data = _with_base(path)
    senses = Senses(**{key: data[key] for key in Senses.settings if key in data})
    if senses.exact and (others := sorted(Senses.settings.keys() & data.keys() - {"exact"})):
        raise BadInput(f"{path}: {others[0]}: has no effect with exact senses; use another base, or none")
    if unused := sorted(data.keys() & (OVERHEAD if senses.onboard else ONBOARD)):
        raise BadInput(f"{path}: {unused[0]}: has no effect {'with' if senses.onboard else 'without'} onboard: true")
    if pitch is not None and round(senses.delay / pitch.frame) > MAX_DELAY:
        raise BadInput(f"{path}: delay: {senses.delay:g} is more than {MAX_DELAY} of this pitch's frames")
    return senses


def _with_base(path: Path) -> dict[str, Any]:
    data, known = validate(path, _FILE, read_yaml(path)), shipped("senses")
    return _with_base(known[validate(f"{path}: base", one_of(known), data["base"])]) | data if "base" in data else data
