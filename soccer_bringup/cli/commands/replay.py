import os
from pathlib import Path

import click

from soccer_brains.errors import BadInput
from soccer_bringup.cli import match_data, options, viewing


@click.command("replay")
@click.argument("recording", type=click.Path(path_type=Path))
@click.option("--namespace", metavar="NS", help="Which match, if the recording holds several.")
@viewing.html
@match_data.outputs
@options.force
@viewing.port
@viewing.no_browser
def command(
    recording: Path,
    namespace: str | None,
    html: Path | None,
    data: Path | None,
    kind: str | None,
    report: Path | None,
    force: bool,
    port: int,
    no_browser: bool,
) -> None:
    """Show a recorded match, or a tournament's games, in the browser.

    RECORDING is a rosbag2 (its folder, or one .mcap or .db3 file), or the --out folder of a tournament, whose teams'
    code then runs. With --html, --data or --report, only write those.
    """
    wanted = match_data.Wanted(data, kind, report, force)
    if html:
        viewing.check_page(html, force, recording)
    wanted.check({"--html": html, "the recording": recording})
    if (recording / "run.json").is_file():
        if html or wanted or namespace:
            raise BadInput(
                f"{recording}: is a run's folder, but --html, --data, --report and --namespace need a recording"
            )
        _serve_tournament(recording, port, no_browser)
        return
    from soccer_bringup.recording.playback import read_data, read_recording

    if wanted:
        wanted.write(read_data(recording, namespace), recording=recording.name)
    if html:
        viewing.write_page(read_recording(recording, namespace), html, force)
    elif not wanted:
        viewing.serve(read_recording(recording, namespace), port, no_browser)


def _serve_tournament(folder: Path, port: int, no_browser: bool) -> None:
    from soccer_bringup.cli.tournament_server import TournamentServer

    os.chdir(folder)
    viewing.keep_serving(TournamentServer(folder, port), no_browser)
