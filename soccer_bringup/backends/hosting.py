"""Starts the programs of a match's guests."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from soccer_brains.files.guest import REPLY_LIMIT, Guest, LeagueGuest
from soccer_brains.observation import Side
from soccer_brains.team.lineup import Team
from soccer_bringup.backends.aiwc.host import AiwcAdapter
from soccer_bringup.backends.guests.match import HostedMatch
from soccer_sim.match import Match


@contextmanager
def hosted(
    red: Team,
    blue: Team,
    *settings: Any,
    reply_limit: float = REPLY_LIMIT,
    show_output: bool = False,
    real_time: bool = False,
) -> Iterator[Match]:
    """`Match(red, blue, *settings)`, in which either team may be a guest. Its program runs until the `with` ends."""
    guests = {side: team for side, team in zip(Side, (red, blue), strict=True) if isinstance(team, Guest)}
    if not guests:
        yield Match(red, blue, *settings)
        return
    match = HostedMatch(red, blue, *settings)
    with ExitStack() as stack:
        league = {side: guest for side, guest in guests.items() if isinstance(guest, LeagueGuest)}
        if league:
            from soccer_bringup.backends.vsss.host import Timing, VsssAdapter  # Protobuf is slow to import.

            host = stack.enter_context(VsssAdapter(match, Timing(real_time, reply_limit)))
            host.launch(league, show_output)
            match.adapters.append(host)
        for side, guest in guests.items():
            if side not in league:
                match.adapters.append(stack.enter_context(AiwcAdapter(match, side, guest, reply_limit, show_output)))
        for adapter in match.adapters:
            adapter.start()
        yield match
