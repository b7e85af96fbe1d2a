import click

from soccer_brains.files.reader import read_yaml, shipped
from soccer_brains.files.team_file import load_team
from soccer_brains.files.team_text import team_file_text
from soccer_brains.team.lineup import KEEPERS


@click.command("teams")
@click.argument("team", required=False)
def command(team: str | None) -> None:
    """List the shipped teams, or print one. TEAM is printed as a team file with all its parameters."""
    if team:
        click.echo(team_file_text(load_team(team)), nl=False)
        return
    teams = shipped("teams")
    width = max(map(len, teams)) + 2
    for name, path in teams.items():
        click.echo(f"{name:<{width}}{read_yaml(path).get('description') or ''}".rstrip())
    click.echo(f"\nKeepers: {', '.join(KEEPERS)}")
    click.echo(
        "Your own: a team file, FILE.py:Name, aiwc:PATH (an AI World Cup program) or vsss:PATH (a league program)"
    )
