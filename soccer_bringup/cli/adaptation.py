"""The options that the experiments on `adaptive` share."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team
from soccer_bringup.cli import options, runs

if TYPE_CHECKING:
    from soccer_sim.runner import Runner


def experiment(games: int) -> Callable[[Callable[..., runs.Outcome]], Callable[..., None]]:
    """Add the options, and call the command with a `Runner` and a `Setup`. A command's --senses goes into that."""

    def decorate(command: Callable[..., runs.Outcome]) -> Callable[..., None]:
        @runs.count("--games", games, "Games for each version against each opponent")
        @click.option("--team", default="adaptive", metavar="TEAM", help="A team with the brain adaptive (adaptive).")
        @options.seed
        @options.duration
        @runs.reported
        @functools.wraps(command)
        def run(
            runner: "Runner", games: int, team: str, seed: int, duration: float, senses: str = "perfect", **own: Any
        ) -> runs.Outcome:
            from soccer_sim.papers.experiments.adaptation.arms import Setup

            side, pitch = load_team(team), load_pitch("aiwc")
            if side.brain != "adaptive" or side.players.keys() - {0, "keeper"}:
                raise BadInput(f"--team: {team}: every outfield player must have the brain adaptive")
            return command(runner, Setup(side, pitch, load_senses(senses, pitch), senses, games, seed, duration), **own)

        return run

    return decorate
