from pathlib import Path

import click

from soccer_bringup.cli import options, viewing


@click.command("replay")
@click.argument("recording", type=click.Path(path_type=Path))
@click.option("--namespace", metavar="NS", help="Which match, if the recording holds several.")
@viewing.html
@options.force
@viewing.port
@viewing.no_browser
def command(
    recording: Path, namespace: str | None, html: Path | None, force: bool, port: int, no_browser: bool
) -> None:
    """Show a recorded match in the browser.

    RECORDING is a rosbag2: its folder, or one .mcap or .db3 file. With --html, only write the page.
    """
    if html:
        viewing.check_page(html, force, recording)
    from soccer_bringup.recording.playback import read_recording

    reel = read_recording(recording, namespace)
    if html:
        viewing.write_page(reel, html, force)
    else:
        viewing.serve(reel, port, no_browser)
