"""The `soccer` command. Each module of `commands` is one subcommand."""

import logging
import sys

import click

from soccer_brains.files.reader import BadInput
from soccer_bringup.cli import commands
from soccer_bringup.cli.options import ModuleGroup


def main() -> None:
    notices = logging.StreamHandler()
    for package in ("soccer_brains", "soccer_sim", "soccer_bringup"):
        logging.getLogger(package).addHandler(notices)
        logging.getLogger(package).setLevel(logging.INFO)
    soccer = ModuleGroup(commands, "soccer", "Soccer for two-wheeled robots.")
    try:
        sys.exit(soccer.main(prog_name="soccer", standalone_mode=False))
    except BadInput as error:
        _fail(str(error), 2)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except click.Abort:
        sys.exit(130)


def _fail(message: str, status: int) -> None:
    click.echo(f"soccer: {message}", err=True)
    sys.exit(status)
