from typing import TYPE_CHECKING

import click

from soccer_bringup.cli import adaptation, options, runs

if TYPE_CHECKING:
    from soccer_sim.papers.experiments.adaptation.arms import Setup
    from soccer_sim.runner import Runner

SWITCHES = ("walls", "denies_poachers", "learns_poaching", "maps_loose_balls", "snap_kicks", "traps")


@click.command("adaptations")
@click.option(
    "--switch",
    "switches",
    multiple=True,
    type=click.Choice(SWITCHES),
    default=SWITCHES,
    help="Try only this one; repeat it for more.",
)
@options.senses
@adaptation.experiment(games=100)
def command(runner: "Runner", setup: "Setup", switches: tuple[str, ...]) -> runs.Outcome:
    """Switch each of adaptive's mechanisms on and off alone."""
    from soccer_sim.papers.experiments.adaptation.switches import run

    return run(runner, setup, switches)
