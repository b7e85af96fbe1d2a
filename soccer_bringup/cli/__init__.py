"""The `soccer` command. Each module of `commands` is one subcommand."""

import gc
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

import click

from soccer_brains.errors import BadInput
from soccer_bringup import __version__
from soccer_bringup.cli import commands
from soccer_bringup.cli.options import ModuleGroup
from soccer_bringup.cli.supervisor import supervised


def main() -> None:
    gc.set_threshold(100_000)  # Starting up makes many objects and little garbage.
    notices = logging.StreamHandler()
    for package in ("soccer_brains", "soccer_sim", "soccer_bringup"):
        logging.getLogger(package).addHandler(notices)
        logging.getLogger(package).setLevel(logging.INFO)
    sys.exit(supervised(_run))


def _run() -> int:
    soccer = ModuleGroup(commands, "soccer", "Soccer for two-wheeled robots.")
    click.version_option(__version__)(soccer)
    try:
        with _own_output():
            return soccer.main(prog_name="soccer", standalone_mode=False) or 0
    except BadInput as error:
        return _fail(str(error), 2)
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except ModuleNotFoundError as error:  # Extras, and what a machine set up by apt alone lacks.
        return _fail(f"this needs the Python package '{error.name}', which is not installed", 1)
    except BrokenPipeError:  # The reader, such as `head`, has closed the pipe.
        return 1
    except OSError as error:
        cause = error.strerror or str(error)
        return _fail(f"{error.filename}: {cause}" if error.filename else cause, 2 if error.filename else 1)
    except (click.Abort, KeyboardInterrupt):
        return 130


@contextmanager
def _own_output() -> Iterator[None]:
    """Keep standard output to the command: what a C library or a child process writes there goes to standard error."""
    if sys.stdout is None:
        raise BadInput("standard output is closed")
    with open(os.dup(1), "w", 1, sys.stdout.encoding, "backslashreplace") as own, redirect_stdout(own):
        os.dup2(2, 1)
        yield


def _fail(message: str, status: int) -> int:
    click.echo(f"soccer: {message}", err=True)
    return status
