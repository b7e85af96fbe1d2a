"""The options and command groups that the subcommands share."""

import importlib
import json
import pkgutil
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import Any

import click
import voluptuous as vol

from soccer_brains.custom.watchdog import TIMEOUT
from soccer_brains.files.guest import REPLY_LIMIT, load_guest
from soccer_brains.files.reader import number, one_of
from soccer_brains.files.team_file import GUESTS, load_team
from soccer_brains.team.lineup import Team
from soccer_bringup.cli import supervisor
from soccer_sim.match import MAX_DURATION, MAX_SEED

Decorator = Callable[[Any], Any]


class Group(click.Group):
    """A group that suggests the nearest name for an unknown subcommand, and shows its help when given none."""

    def __init__(self, name: str, summary: str) -> None:
        settings = {"help_option_names": ["-h", "--help"]}
        super().__init__(name, help=summary, context_settings=settings, invoke_without_command=True)
        self.callback = self._help_if_bare

    @staticmethod
    def _help_if_bare() -> None:
        context = click.get_current_context()
        if context.invoked_subcommand is None:
            click.echo(context.get_help())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        try:
            return self.load(one_of(self.list_commands(ctx))(cmd_name))
        except vol.Invalid as error:
            raise click.UsageError(f"{self.name}: {error.msg}" if ctx.parent else error.msg) from None

    def load(self, name: str) -> click.Command:
        return self.commands[name]


class ModuleGroup(Group):
    """A group whose subcommands are the modules of a package, with a hyphen for each underscore."""

    def __init__(self, package: ModuleType, name: str, summary: str) -> None:
        super().__init__(name, summary)
        self.package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(self.package.__path__))

    def load(self, name: str) -> click.Command:
        return importlib.import_module(f"{self.package.__name__}.{name.replace('-', '_')}").command


def combined(*decorators: Decorator) -> Decorator:
    """One decorator that has the effect of these, written one above the other."""
    return lambda function: reduce(lambda inner, decorate: decorate(inner), reversed(decorators), function)


class Number(click.ParamType):
    """A number within limits, checked as in a file."""

    def __init__(self, low: float, high: float, kind: type = float) -> None:
        self.name, self.check = "n" if kind is int else "x", number(low, high, kind)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.check(value)
        except vol.Invalid as error:
            self.fail(error.msg, param, ctx)


def _reserve_output(context: click.Context, _: click.Parameter, wanted: bool) -> bool:
    """With --json, all that anyone prints goes to standard error, and only `print_json` reaches standard output."""
    if wanted:
        context.meta["output"] = sys.stdout
        context.with_resource(redirect_stdout(sys.stderr))
    return wanted


def print_json(result: Any) -> None:
    click.echo(json.dumps(result), click.get_current_context().meta["output"])


OUTPUT = click.Path(path_type=Path)

seed = click.option("--seed", type=Number(0, MAX_SEED, int), default=0, help="Seed of all that is random.")
duration = click.option(
    "--duration", type=Number(0.1, MAX_DURATION), default=600, metavar="S", help="Playing time in seconds (600)."
)
pitch = click.option("--pitch", default="aiwc", metavar="P", help="A shipped pitch (aiwc) or a pitch file.")
senses = click.option(
    "--senses", default="perfect", metavar="X", help="perfect (the default), camera, lab, onboard or a file."
)
force = click.option("--force", is_flag=True, help="Replace files that exist.")
as_json = click.option(
    "--json", "as_json", is_flag=True, callback=_reserve_output, help="Print one JSON object and nothing else."
)
reply_limit = click.option(
    "--reply-limit",
    type=Number(0.05, 3600),
    default=REPLY_LIMIT,
    metavar="S",
    help=f"Longest wait for an outside program's answer to a frame ({REPLY_LIMIT:g}).",
)
brain_timeout = click.option(
    "--brain-timeout",
    type=Number(0, MAX_DURATION),
    default=TIMEOUT,
    metavar="S",
    expose_value=False,
    callback=lambda _context, _option, seconds: setattr(supervisor.shared, "timeout", seconds),
    help=f"Longest that one call of a brain of yours may take ({TIMEOUT:g}). 0 is no limit.",
)
# Its default is None, as in the settings of a run that was stored without it.
real_time = click.option(
    "--real-time", is_flag=True, default=None, help="Play vsss: programs by the clock, and not in lock-step."
)
show_output = click.option("--show-output", is_flag=True, help="Show what outside programs print, on standard error.")
teams = combined(click.argument("red", default="swarm"), click.argument("blue", default="coach"))
match = combined(teams, seed, duration, pitch, senses, brain_timeout, reply_limit, real_time, show_output)


def team_or_guest(name: str) -> Team:
    """Load a team, for the commands that can also host an outside program."""
    return load_guest(name) if name.startswith(GUESTS) else load_team(name)
