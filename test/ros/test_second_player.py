"""Two nodes that claim one robot."""

import pytest

from soccer_brains.errors import BadInput


@pytest.mark.parametrize("name", ["red_1", "red_coach"])
def test_a_second_player_or_coach_is_refused_by_name_and_one_that_replaces_a_dead_one_is_not(harness, name):
    first, simulator = harness.add(name, red="coach"), harness.add("simulator", wait=0)
    harness.until(lambda: first.played)
    second = harness.add(name, red="coach")
    with pytest.raises(BadInput, match=f"{name}: refused, since it is already running as process"):
        harness.until(lambda: False)
    harness.executor.remove_node(second)
    harness.until(lambda: harness.said(f"a second {name} is refused"))  # An unread claim would die with its node.
    harness.remove(second)
    now = simulator.backend.controls.now
    harness.until(lambda: first.played > now)
    harness.remove(first)
    third = harness.add(name, red="coach")
    harness.until(lambda: third.played > simulator.backend.controls.now - 10**9 > now)
