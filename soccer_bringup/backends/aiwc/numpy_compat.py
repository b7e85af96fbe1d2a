"""`python numpy_compat.py PROGRAM.py ARGUMENT...` runs a program that was written for the numpy of 2021.

The platform's own example team takes `fsolve`'s arrays of one number for numbers, which numpy 2.4 refuses.
"""

import importlib.machinery
import os
import runpy
import sys
from typing import Any


def restore_aliases(numpy: Any) -> None:
    for kind in (bool, int, float, complex, str, object):
        vars(numpy).setdefault(kind.__name__, kind)
    vars(numpy).update(Inf=numpy.inf, NaN=numpy.nan)


def restore_fsolve(optimize: Any) -> None:
    import numpy as np

    class Lenient(np.ndarray):
        def __float__(self) -> float:
            return float(self.item())

    def fsolve(func: Any, *arguments: Any, **keywords: Any) -> Any:
        found = strict(lambda x, *rest: func(x.view(Lenient), *rest), *arguments, **keywords)
        return (found[0].view(Lenient), *found[1:]) if isinstance(found, tuple) else found.view(Lenient)

    strict, optimize.fsolve = optimize.fsolve, fsolve


PATCHES = {"numpy": restore_aliases, "scipy.optimize": restore_fsolve}


class PatchingFinder:
    """Patches a module as it is imported, so that a program pays only for those that it uses."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path) if name in PATCHES else None
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_patch(module: Any) -> None:
                load(module)
                PATCHES[name](module)

            spec.loader.exec_module = load_and_patch
        return spec


if __name__ == "__main__":
    del sys.argv[0]
    sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[0]))
    sys.meta_path.insert(0, PatchingFinder())
    runpy.run_path(sys.argv[0], run_name="__main__")
