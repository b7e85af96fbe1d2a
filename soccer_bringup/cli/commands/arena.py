from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.team_file import load_team
from soccer_bringup.cli import options, viewing
from soccer_sim.arena import Game, load_model

MAX_TURNS = 10**9

constants = click.option(
    "--constants", type=click.Path(path_type=Path), metavar="F", help="A file that changes the arena's constants."
)


@click.command("arena")
@options.teams
@options.seed
@click.option("--turns", type=options.Number(1, MAX_TURNS, int), default=20_000, help="Length of the game (20000).")
@click.option("--formations", type=options.Number(1, 2, int), nargs=2, metavar="R B", help="1 or 2, for each team.")
@constants
@viewing.html
@options.force
@options.as_json
def command(
    red: str,
    blue: str,
    seed: int,
    turns: int,
    formations: tuple[int, int] | None,
    constants: Path | None,
    html: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play one game in the Swarm AI thesis's arena."""
    teams = [load_team(red), load_team(blue)]
    if formations:
        teams = [replace(team, formation=formation) for team, formation in zip(teams, formations, strict=True)]
    game = Game(teams[0], teams[1], load_model(constants), seed, turns)
    if html:
        from soccer_sim.arena.replay import record_replay
        from soccer_sim.viewer import MAX_FRAMES

        viewing.check_page(html, force, None)
        if turns > MAX_FRAMES:
            raise BadInput(f"--html: a page holds {MAX_FRAMES} turns at most, and --turns is {turns}")
        viewing.write_page(record_replay(game), html, force)
    result = game.play()
    if as_json:
        options.print_json(result)
    else:
        click.echo(_summary(result))


def _summary(result: dict[str, Any]) -> str:
    (red, blue), (red_goals, blue_goals), (red_shots, blue_shots) = result["teams"], result["goals"], result["shots"]
    lines = [f"{red} {red_goals} - {blue_goals} {blue}", f"  {'shots':<14}{red_shots:>5} {blue_shots:>5}"]
    for name in ("possession", "ball_in_third"):
        shares = " ".join(f"{turns / result['turns']:>5.0%}" for turns in result[name])
        lines.append(f"  {name.replace('_', ' '):<14}{shares}")
    return "\n".join(lines)
