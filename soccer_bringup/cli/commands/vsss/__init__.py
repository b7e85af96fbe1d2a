"""The two directions of play with the VSSS league."""

import sys

from soccer_bringup.cli.options import ModuleGroup

command = ModuleGroup(sys.modules[__name__], "vsss", "Play in the VSSS league's simulator, or host its programs.")
