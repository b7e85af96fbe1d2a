"""One team in the VSSS league's simulator: the node that speaks its protocol, and a node for each player."""

from soccer_bringup.backends.vsss.conversions import side_of
from soccer_bringup.backends.vsss.network import Addresses, Network, stock_addresses
from soccer_bringup.launching.common import (
    COMMON,
    VISUALISATION,
    end_launch,
    launch_file,
    process,
    processes,
    team_nodes,
    visualisers,
)
from soccer_sim.match import MAX_DURATION

LEAGUE = ("colour", "travesim", "wait_for_referee", *Addresses._fields)
MATCH = ("team", "seed", "duration", "params_file", "one_process")


def actions(options):
    given = {name: options[name] for name in Addresses._fields}
    addresses = stock_addresses(options["colour"], options["travesim"]).changed("", **given)
    Network(addresses, options["network"], "network:=true").close()  # Refuse a bad address before anything starts.
    players = team_nodes(options, side_of(options["colour"]))
    return [process(options, ["vsss"], "vsss", on_exit=end_launch), *processes(options, players), *visualisers(options)]


def generate_launch_description():
    return launch_file(
        __file__, (*MATCH, *LEAGUE, *COMMON, *VISUALISATION), actions, pitch="firasim3", duration=MAX_DURATION
    )
