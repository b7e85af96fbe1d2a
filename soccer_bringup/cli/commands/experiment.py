import importlib

import click
import voluptuous as vol

from soccer_brains.files.reader import one_of
from soccer_bringup.cli import experiments
from soccer_bringup.cli.options import ModuleGroup


class Experiments(ModuleGroup):
    """Its names have a hyphen where their modules have an underscore."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name.replace("_", "-") for name in super().list_commands(ctx)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        try:
            name = one_of(self.list_commands(ctx))(cmd_name)
        except vol.Invalid as error:
            raise click.UsageError(f"experiment: {error.msg}") from None
        return importlib.import_module(f"{experiments.__name__}.{name.replace('-', '_')}").command


command = Experiments(experiments, "experiment", "Repeat one of the papers' experiments.")
