import re
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.output import same_place
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import GUESTS, MAX_NAME, load_team
from soccer_brains.team.lineup import check_shirts
from soccer_bringup.backends.hosting import hosted
from soccer_bringup.cli import options, runs, viewing
from soccer_sim.runner import Runner
from soccer_sim.tournament.round_robin import by_label
from soccer_sim.tuning import output

LISTS = ("--against", "--only", "--fix")
MAX_POPULATION = 2_000
MAX_GENERATIONS = 10_000
MAX_ROUNDS = 100
CONFIRM, CONFIRM_GUESTS = 400, 20  # A game against an outside program takes hundreds of times as long.


class ListsCommand(click.Command):
    """Reads `--against a b` as `--against a --against b`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelled: list[str] = []
        option = ""
        for word in args:
            if word.startswith("-"):
                option = word.partition("=")[0]
            elif option in LISTS and spelled[-1] != option:
                spelled.append(option)
            spelled.append(word)
        return super().parse_args(ctx, spelled)


def _confirming(context: click.Context, _: click.Parameter, given: int | None) -> int:
    """Click reads the options that are given before the others, so `--against` is known when this one is missing."""
    return given or (CONFIRM_GUESTS if any(each.startswith(GUESTS) for each in context.params["against"]) else CONFIRM)


@click.command("tune", cls=ListsCommand)
@click.argument("team")
@click.option("--against", multiple=True, metavar="TEAM...", help="The opponents. Self-play needs none.")
@click.option(
    "--self-play",
    type=options.Number(1, MAX_ROUNDS, int),
    metavar="ROUNDS",
    help="Learn against itself too. Each round of --generations adds its champion and a best reply to the opponents.",
)
@click.option("--only", multiple=True, metavar="GENE...", help="Tune only these, such as 'shot_*' or formation.")
@click.option("--fix", multiple=True, metavar="GENE...", help="Leave these as they are.")
@click.option("--generations", type=options.Number(1, MAX_GENERATIONS, int), default=25, help="Generations (25).")
@click.option("--population", type=options.Number(4, MAX_POPULATION, int), default=64, help="Members of each (64).")
@runs.count("--games", 4, "Games for each member of a generation")
@click.option(
    "--confirm",
    type=options.Number(1, runs.MAX_COUNT, int),
    callback=_confirming,
    help=f"Fresh games for each of the tuned team and the start ({CONFIRM}, or {CONFIRM_GUESTS} against a program).",
)
@click.option("--save", type=options.OUTPUT, metavar="F", help="The team file (NAME-tuned.yaml, in any --out folder).")
@options.force
@options.seed
@options.duration
@options.pitch
@click.option(
    "--senses", multiple=True, default=["perfect"], metavar="X", help="As for a match (perfect). Repeat it for several."
)
@options.reply_limit
@options.real_time
@partial(runs.reported, free=("generations", "self_play", "save", "force"))
def command(
    runner: Runner,
    team: str,
    against: tuple[str, ...],
    self_play: int | None,
    only: tuple[str, ...],
    fix: tuple[str, ...],
    save: Path | None,
    force: bool,
    duration: float,
    pitch: str,
    senses: tuple[str, ...],
    reply_limit: float,
    real_time: bool,
    **plan: Any,
) -> runs.Outcome:
    """Evolve a team's parameters and formation into a team file."""
    from soccer_sim.tuning.plan import Plan
    from soccer_sim.tuning.pool import Pool
    from soccer_sim.tuning.team_genes import TeamGenes
    from soccer_sim.tuning.tuner import tune

    if not against and not self_play:
        raise BadInput("--against: missing; name the opponents, or give --self-play ROUNDS")
    start, ground = load_team(team), load_pitch(pitch)
    opponents = by_label((each.name, each) for each in map(options.team_or_guest, against))
    check_shirts([start, *opponents.values()], ground)
    conditions = by_label((Path(each).stem, load_senses(each, ground)) for each in senses)
    pool = Pool(opponents, conditions, ground, duration, partial(hosted, reply_limit=reply_limit, real_time=real_time))
    genome = TeamGenes(start, ground.players, only, fix)
    name = f"{start.name.removesuffix('-tuned')[: MAX_NAME - len('-tuned')]}-tuned"
    path = save or (runner.out or Path()) / ("-".join(re.findall(r"\w+", name)) + ".yaml")
    _check_place(path, runner.out, force)
    tuned, summary = tune(runner, genome, pool, Plan(rounds=self_play or 0, **plan))
    summary["team_file"] = output.save(replace(tuned, name=name), summary, path, force)
    return summary, output.report(summary)


def _check_place(path: Path, out: Path | None, force: bool) -> None:
    """The run's own folder may not exist yet, or may hold the team of a run that is now resumed."""
    if path.suffix.lower() not in (".yaml", ".yml") or path.is_dir():
        raise BadInput(f"--save: {path}: expected the name of a .yaml file")
    if out is None or not same_place(path.parent, out):
        viewing.check_new("--save", path, force)
