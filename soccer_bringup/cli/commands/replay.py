from pathlib import Path

import click

from soccer_bringup.cli import options, showing


@click.command("replay")
@click.argument("recording", type=click.Path(path_type=Path))
@click.option("--namespace", metavar="NS", help="Which match, if the recording holds several.")
@showing.html
@options.force
@showing.port
@showing.no_browser
def command(
    recording: Path, namespace: str | None, html: Path | None, force: bool, port: int, no_browser: bool
) -> None:
    """Show a recorded match in the browser.

    RECORDING is a rosbag2: its folder, or one .mcap or .db3 file. With --html, only write the page.
    """
    if html:
        showing.check_page(html, force, recording)
    from soccer_bringup.recording.playback import read_reel

    reel = read_reel(recording, namespace)
    if html:
        showing.write_page(reel, html, force)
    else:
        showing.serve(reel, port, no_browser)
