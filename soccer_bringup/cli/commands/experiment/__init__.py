"""One experiment a module, named `command` and built as `soccer_bringup.cli.runs` shows.

The module `swarm_ideas` is `soccer experiment swarm-ideas`. Heavy imports wait until it runs, so that help is quick.
"""

import sys

from soccer_bringup.cli.options import ModuleGroup

command = ModuleGroup(sys.modules[__name__], "experiment", "Repeat one of the papers' experiments.")
