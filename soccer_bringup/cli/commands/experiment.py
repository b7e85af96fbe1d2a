from soccer_bringup.cli import experiments
from soccer_bringup.cli.options import ModuleGroup

command = ModuleGroup(experiments, "experiment", "Repeat one of the papers' experiments.")
