"""What `soccer vsss play` and `soccer vsss host` share."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from soccer_bringup.backends.vsss.network import Addresses, Network
from soccer_bringup.backends.vsss.play import league_result
from soccer_bringup.cli import options, viewing
from soccer_sim.match import Match
from soccer_sim.viewer import capture_match
from soccer_sim.viewer.server import Server

_STOCK = Addresses()
# A command passes the options that it does not use itself to `Session`.
shared_options = options.combined(
    click.option("--pitch", default="firasim3", metavar="P", help="firasim3 (the default), firasim5 or another pitch."),
    options.seed,
    options.brain_timeout,
    click.option("--vision", metavar="A", help=f"Address of the states ({_STOCK.vision})."),
    click.option("--commands", metavar="A", help=f"Address of the wheel commands ({_STOCK.commands})."),
    click.option("--referee", metavar="A", help=f"Address of the referee's commands ({_STOCK.referee})."),
    click.option("--placements", metavar="A", help=f"Address of the placements ({_STOCK.placements})."),
    click.option("--network", is_flag=True, help="Send to other machines, and listen to them."),
    click.option("--watch", is_flag=True, help="Show the game live in the browser."),
    viewing.port,
    viewing.no_browser,
    viewing.html,
    viewing.record,
    options.force,
    options.as_json,
)


class Session(ExitStack):
    """The network and the outputs of one game. Their options are checked before any work is done."""

    def __init__(self, given: dict[str, Any], defaults: Addresses = _STOCK) -> None:
        super().__init__()
        self._given = given
        addresses = defaults.changed("--", **{name: given[name] for name in Addresses._fields})
        self.network = self.enter_context(Network(addresses, given["network"]))
        viewing.check_outputs(given["html"], given["record"], given["force"])

    def play(self, match: Match, start: Callable[[], None], abandon: Callable[[], None]) -> None:
        """Play to the end, or until a signal comes and `abandon` makes the last frame. Then report the result."""
        given = self._given
        live = capture_match(match) if given["watch"] else None
        if live:
            viewing.show_url(self.enter_context(Server(lambda: live.reel, given["port"])).url, given["no_browser"])
        with viewing.capturing(match, given["html"], given["record"], given["force"], live) as capture:
            try:
                with _interrupted_by(signal.SIGTERM, signal.SIGHUP):
                    start()
                    for _ in match.frames():
                        capture()
            except KeyboardInterrupt:
                abandon()
                capture()
        result = league_result(match.result(), self.network)
        if given["as_json"]:
            options.print_json(result)
        else:
            click.echo(viewing.summary(result))


@contextmanager
def _interrupted_by(*numbers: signal.Signals) -> Iterator[None]:
    """Have those signals act as Ctrl-C does, unless they are ignored, as under nohup."""
    usual = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in usual:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in usual:
            signal.signal(number, signal.SIG_DFL)
