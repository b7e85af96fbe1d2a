"""The table, and what it was measured on."""

import os
import platform
from importlib.metadata import version
from typing import NamedTuple

from soccer_sim.runner.runner import cores

HEADER = "| What | Ours | Beside | Figure | Target | |\n|---|--:|--:|--:|--:|---|"


class Unavailable(Exception):
    """This machine lacks what a row needs."""

    def __init__(self, name: str) -> None:
        self.name = name


class Target(NamedTuple):
    """How a figure is written, and the limit that it is to keep to, if any."""

    form: str = "{:.2f}×"
    least: float | None = None
    most: float | None = None


RATIO = Target()


class Row(NamedTuple):
    what: str
    ours: str = ""
    beside: str = ""
    figure: float | None = None
    target: Target = RATIO

    def markdown(self) -> str:
        form, least, most = self.target
        figure = "" if self.figure is None else form.format(self.figure)
        limit = outcome = ""
        if self.figure is not None and least is not None:
            limit, outcome = f"≥ {form.format(least)}", _outcome(self.figure >= least)
        elif self.figure is not None and most is not None:
            limit, outcome = f"≤ {form.format(most)}", _outcome(self.figure <= most)
        return f"| {' | '.join((self.what, self.ours, self.beside, figure, limit, outcome))} |"


def _outcome(met: bool) -> str:
    return "met" if met else "**missed**"


def rounded(number: float) -> str:
    """To three figures."""
    return f"{float(f'{number:.3g}'):,.10g}"


def pace(steps: float, step: float) -> str:
    """Steps a CPU second, and the simulated seconds that they make."""
    return f"{rounded(steps)} ({rounded(steps * step)} s)"


def machine() -> str:
    packages = ", ".join(f"{name} {version(name)}" for name in ("numba", "numpy"))
    system = f"{platform.system()} on {cores()} {platform.machine()} cores"
    return f"{system}, at a load of {os.getloadavg()[0]:.1f}; Python {platform.python_version()}, {packages}."
