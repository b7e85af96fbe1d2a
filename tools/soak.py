"""Audit many matches, across all shipped teams, pitches and senses and with random commands."""

import sys
from itertools import cycle, product

import click

from soccer_brains.files.reader import shipped
from soccer_sim.audit import LIMITS, RANDOM, Fixture, audit_match, broken
from soccer_sim.runner import Runner


@click.command(help=__doc__)
@click.option("--matches", default=10_000, show_default=True)
@click.option("--duration", default=120.0, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--jobs", type=int)
def main(matches: int, duration: float, seed: int, jobs: int | None) -> None:
    teams = [*shipped("teams"), RANDOM]
    kinds = cycle(product(teams, teams, shipped("pitches"), shipped("senses")))
    fixtures = [Fixture(*next(kinds), duration, seed + number) for number in range(matches)]
    with Runner(jobs) as runner:
        rows = list(runner.map(audit_match, fixtures, "matches"))
    for name in LIMITS.kinds:
        fixture, worst = max(rows, key=lambda row: row[1][name])
        over = sum(name in broken(each) for _, each in rows)
        click.echo(f"{name:<13}worst {worst[name]:<10.3g}limit {getattr(LIMITS, name):<6g}{over:>5} over  {fixture}")
    sys.exit(bool(runner.failures) or any(broken(worst) for _, worst in rows))


if __name__ == "__main__":
    main()
