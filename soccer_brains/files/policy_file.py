"""Policy files: the weights of a feed-forward network in numpy's .npz format, which holds no code."""

import hashlib
import io
import os
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import voluptuous as vol

from soccer_brains.errors import BadInput
from soccer_brains.files.output import write_file
from soccer_brains.files.reader import header_keys, number, on_disk, one_of, section, validate
from soccer_brains.pitch import MAX_PLAYERS
from soccer_brains.policy.controls import CONTROLS, MAX_FRAME_SKIP, action_count
from soccer_brains.policy.features import feature_names
from soccer_brains.policy.network import MAX_LAYERS, MAX_WEIGHTS, MAX_WIDTH, Activation, as_blocks
from soccer_brains.team.saved_policy import SavedPolicy

FORMAT = 1
MAX_BYTES = 16 * 1024**2
LARGEST_WEIGHT = 1e6  # With this bound no sum can overflow.
CHECKS = {"controls": one_of(CONTROLS), "frame_skip": number(1, MAX_FRAME_SKIP, int)}

Layer = tuple[np.ndarray, np.ndarray]


def save_policy(
    path: Path | str,
    layers: Iterable[Sequence[Any]],
    *,
    controls: str = "wheels",
    frame_skip: int = 2,
    activation: str = "tanh",
    shirts: Iterable[int] | None = None,
) -> None:
    """Write a policy file. Each layer is (weights, biases), with a row of weights for each output, as in PyTorch."""
    entries: dict[str, Any] = {"format": FORMAT, "controls": controls, "frame_skip": frame_skip}
    entries |= {"activation": activation} | ({} if shirts is None else {"shirts": list(shirts)})
    for index, (weights, biases) in enumerate(layers):
        entries |= {f"weight_{index}": weights, f"bias_{index}": biases}
    np.savez(file := io.BytesIO(), **entries)
    _parse(Path(path), file.getvalue())
    write_file(path, file.getvalue())


def load_policy(name: Path | str) -> SavedPolicy:
    path = on_disk(str(name))
    if not path.is_file():
        raise BadInput(f"{name}: no such file")
    try:
        with path.open("rb") as file:
            return _parse(path, file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadInput(f"{name}: {error.strerror}") from None


def _parse(path: Path, content: bytes) -> SavedPolicy:
    arrays = _arrays(path, content)
    layers = validate(path, _take_layers, arrays)
    given = validate(path, _SETTINGS, {key: each.tolist() for key, each in arrays.items()})
    inputs, outputs = layers[0][0].shape[1], len(layers[-1][1])
    sizes = {len(feature_names(players)): players for players in range(2, MAX_PLAYERS + 1)}
    if inputs not in sizes:
        raise BadInput(f"{path}: weight_0: has {inputs} inputs, but observations have {', '.join(map(str, sizes))}")
    players = sizes[inputs]
    if outputs != (wanted := action_count(given["controls"], players)):
        raise BadInput(f"{path}: the last layer has {outputs} outputs, but '{given['controls']}' needs {wanted}")
    shirts = given.get("shirts", list(range(players)))
    shirts = validate(f"{path}: shirts", vol.Schema(vol.All([number(0, players - 1, int)], vol.Length(1))), shirts)
    return SavedPolicy(
        digest=hashlib.sha256(content).hexdigest(),
        controls=given["controls"],
        frame_skip=given["frame_skip"],
        activation=given["activation"],
        players=players,
        shirts=tuple(shirts),
        layers=layers,
        path=os.path.abspath(path),
        content=content,
    )


def _arrays(path: Path, content: bytes) -> dict[str, np.ndarray]:
    too_large = BadInput(f"{path}: larger than the limit of {MAX_BYTES // 1024**2} MiB")
    if len(content) > MAX_BYTES:
        raise too_large
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise too_large
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            return {key: np.asarray(arrays[key]) for key in arrays}
    except BadInput:
        raise
    except Exception as error:  # A damaged archive raises errors of many kinds.
        raise BadInput(f"{path}: not an .npz file of plain arrays: {error}") from None


def _take_layers(arrays: dict[str, np.ndarray]) -> tuple[Layer, ...]:
    """Remove the layers from the arrays, and give them."""
    layers: list[Layer] = []
    while not layers or f"weight_{len(layers)}" in arrays:
        key = f"weight_{len(layers)}"
        weights, biases = _take(arrays, key, 2), _take(arrays, f"bias_{len(layers)}", 1)
        shape = (len(biases), len(layers[-1][1]) if layers else weights.shape[1])
        if weights.shape != shape:
            raise vol.Invalid(f"expected the shape {shape}, which is (outputs, inputs), not {weights.shape}", [key])
        layers.append((weights, biases))
    if len(layers) > MAX_LAYERS or sum(as_blocks(*layer).size for layer in layers) > MAX_WEIGHTS:
        raise vol.Invalid(f"a network has at most {MAX_LAYERS} layers and {MAX_WEIGHTS:,} weights")
    return tuple(layers)


def _take(arrays: dict[str, np.ndarray], key: str, dimensions: int) -> np.ndarray:
    if key not in arrays:
        raise vol.Invalid("missing", [key])
    array = arrays.pop(key)
    if array.dtype.kind not in "iuf" or array.ndim != dimensions or not 0 < len(array) <= MAX_WIDTH:
        raise vol.Invalid(f"expected a {dimensions}-D array of numbers, for 1 to {MAX_WIDTH} outputs", [key])
    if not (np.abs(array := array.astype(float)) <= LARGEST_WEIGHT).all():
        raise vol.Invalid(f"expected finite numbers of at most {LARGEST_WEIGHT:g}; did the training diverge?", [key])
    return array


_SETTINGS = section(
    {
        **header_keys(FORMAT),
        **CHECKS,
        "activation": one_of([each.name.lower() for each in Activation]),
        "shirts": object,
    },
    required=[*CHECKS, "activation"],
)
