from pathlib import Path

import click

from soccer_brains.errors import BadInput
from soccer_bringup.cli import hardware as shared
from soccer_bringup.cli import options, viewing


@click.command("retrack")
@click.argument("recording", type=click.Path(path_type=Path))
@shared.file
@viewing.html
@options.force
@options.as_json
def command(recording: Path, hardware: str, html: Path | None, force: bool, as_json: bool) -> None:
    """Run the raw sightings of a real match through the tracker again.

    The tracker is today's code, with the hardware file's delay, noise and pitch. It prints how far the recorded states
    and the new ones are from what the camera saw one delay later. The page shows the new ones.
    """
    from soccer_bringup.backends.hardware.file import load_hardware
    from soccer_bringup.backends.hardware.recorded import read_frames, read_sightings
    from soccer_bringup.backends.hardware.vision.retrack import Retracker
    from soccer_sim.viewer import Reel

    described = load_hardware(hardware)
    if html:
        viewing.check_page(html, force, recording)
    journal, (teams, frames) = read_sightings(recording), read_frames(recording, described.pitch)
    retracker, reel, old, new = Retracker(described), Reel(described.pitch, *teams), [], []
    for tick, seen in retracker.frames(journal):
        if recorded := frames.get(tick.frame):
            old.append((tick.at, recorded.observation))
            new.append((tick.at, seen))
            seen.game = recorded.observation.game
            reel.add(seen, recorded.events)
    if not new:
        raise BadInput(f"{recording}: holds no match")
    errors = {name: retracker.errors(each) for name, each in (("recorded", old), ("retracked", new))}
    if html:
        viewing.write_page(reel, html, force)
    if as_json:
        return options.print_json({"frames": len(new), **errors})
    click.echo(f"{len(new)} frames; median error of moving bodies, {retracker.horizon:g} s ahead of the camera")
    for name, each in errors.items():
        cells = (
            f"{body} {'none moved' if error is None else f'{1000 * error:.1f} mm'}" for body, error in each.items()
        )
        click.echo(f"  {name:<11}{', '.join(cells)}")
