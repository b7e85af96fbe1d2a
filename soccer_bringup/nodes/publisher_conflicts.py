"""Publishers that must not share a topic with a launch that drives real robots.

Each function takes the full node name of every publisher of the topic, and gives the fault in words, or "".
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from soccer_bringup.messages import topics

UNKNOWN = "_NODE_NAME_UNKNOWN_"  # What ROS calls a node that it has only begun to discover.


def second_driver(topic: str, publishers: Sequence[str], ours: Iterable[str]) -> str:
    """Each of `ours` may publish once: a second launch in the same namespace has the same names."""
    others = Counter(publishers) - Counter(ours)
    return f"{topic} is also driven by {_listed(others)}" if others else ""


def second_source(topic: str, publishers: Sequence[str]) -> str:
    """Robots must never be driven on the states or poses of a simulator, a bag or another launch."""
    if len(publishers) < 2:
        return ""
    return f"a simulator, a bag or another launch is on {topic}, which is published by {_listed(publishers)}"


def second_player(topic: str, publishers: Sequence[str]) -> str:
    """Players of one name settle it by their claims, and one that was killed stays in the graph for a while.

    A bridge sends commands only for its outside node."""
    names = {name for name in publishers if UNKNOWN not in name and not name.endswith(topics.bridge(""))}
    return f"{topic} has more than one player: {_listed(names)}" if len(names) > 1 else ""


def _listed(names: Iterable[str]) -> str:
    return " and ".join(sorted(names))
