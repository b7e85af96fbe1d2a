"""The back ends, one folder for each kind of body.

A folder's `NODES` maps each name that `soccer_node` takes to a class in that folder, as "module:Class".
"""

import importlib
import pkgutil
from typing import Any


def node_class(name: str) -> type[Any] | None:
    """The class that a back end lists under that name. Only its own module is imported."""
    for folder in pkgutil.iter_modules(__path__, f"{__name__}."):
        if path := getattr(importlib.import_module(folder.name), "NODES", {}).get(name):
            return pkgutil.resolve_name(f"{folder.name}.{path}")
    return None
