"""A player's trees, and the paper's procedures Select_Task and Ranking.

An AND/OR tree is stored in disjunctive normal form, so that compiled code can read it as data.

A task's value is the sum of the heuristic values in its cheapest true conjunction, plus Imp divided by the number of
attributes in that conjunction. The lowest value wins, and then the lowest task number. A player with no solvable task
stands idle.
"""

from soccer_brains.native import Record, Slots, append, setting, slots
from soccer_brains.pitch import Role
from soccer_brains.tactics.roles import Roles
from soccer_brains.tactics.trees.enums import Attribute, Task

MAX_BRANCHES = 256  # For each role.


class Distances(Record):
    """The distances that the paper gives no number for, in pixels: 598 to the pitch's length."""

    view_angle: float = setting(1, 180, "how far to either side a player sees, in degrees")
    sight: float = setting(0, 1000, "a goal this near is in view")
    earshot: float = setting(0, 1000, "a player this near can be heard")
    close: float = setting(0, 1000, "an opponent this near is close")
    beside: float = setting(0, 1000, "a teammate this near is close")
    kicking_range: float = setting(0, 1000, "an opponent this near can get a kick in")
    near_ball: float = setting(0, 1000, "a player this near the ball is near it")
    near_goal: float = setting(0, 1000, "this near the centre of a goal is near it")
    near_line: float = setting(0, 1000, "this near the halfway line or a quarter line is near it")
    near_post: float = setting(0, 1000, "an opponent this near the way to their more open post covers it")
    risk: float = setting(0, 1000, "a ball this near our goal is a risk")
    catching: float = setting(0, 1000, "a ball bound for our goal can be caught from this far")
    intercepting: float = setting(0, 1000, "an opponent this near, before the ball, would block a kick")
    reaching: float = setting(0, 1000, "a teammate this near the ball could intercept it")
    marked: float = setting(0, 1000, "a teammate with an opponent this near is marked")
    support: float = setting(0, 1000, "a player helps a pressed teammate who is this near")
    shortest_pass: float = setting(0, 1000, "the shortest pass, kick or throw to a teammate")
    passing: float = setting(0, 1000, "the longest pass")
    kicking: float = setting(0, 1000, "the longest kick to a teammate")
    throwing: float = setting(0, 1000, "the longest throw to a teammate")
    lead: float = setting(0, 300, "how far ahead of its receiver a pass is aimed")
    offer: float = setting(0, 300, "how far to the side of the carrier a helper runs")
    offer_ahead: float = setting(-300, 300, "how far ahead of the carrier a helper runs")
    back_up: float = setting(0, 300, "how far behind a challenge a helper waits")
    forward_ahead: float = setting(-598, 598, "how far ahead of the ball an idle forward waits")
    forward_wide: float = setting(0, 300, "how far from the middle an idle forward waits")
    forward_gap: float = setting(0, 598, "an idle forward's least distance from their goal line")
    defender_behind: float = setting(-598, 598, "how far behind the ball an idle defender waits")
    defender_wide: float = setting(0, 300, "an idle defender's offset from the ball's way to our goal")
    keeper_out: float = setting(0, 100, "how far from its goal line the keeper waits")


class Branch(Record):
    """One conjunction that makes a task solvable."""

    task: Task
    needs: int  # The attributes that must be true, as bits,
    forbids: int  # and those that must be false.
    value: float
    why: str


class Tree(Record):
    """One role's branches, task by task, and each task's in order of the sum of their heuristic values."""

    branches: Slots[Branch] = slots(MAX_BRANCHES)


class Trees(Roles):
    roles: Slots[Tree] = slots(len(Role))
    distances: Distances
    solvable: Slots[Branch] = slots(len(Task))  # In the last decision.
    idle: Branch  # What is left when no task is solvable.
    running: bool  # The player's last task was a run to a spot.
    passed: bool  # Our pass is being lined up, or is on its way.

    MEANING = "Each solvable task's cost by its tree. The lowest wins."

    def rivals(self) -> list[tuple[str, float]]:
        """The tasks that competed in the last decision, best first. The lowest value wins."""
        return sorted(((each.task.name.lower(), each.value) for each in self.solvable), key=lambda pair: pair[1])


def fact(attribute: Attribute, true: bool) -> int:
    """The attribute's bit if it is true. Facts are joined with `|`."""
    return int(true) << attribute.value


def select_task(play: Trees, role: Role, facts: int) -> Branch:
    """The solvable task of lowest value, by its cheapest true branch. The first in Table 2 wins a tie."""
    play.solvable.count = 0
    best, solved = play.idle, 0
    for branch in play.roles[role.value].branches:
        if facts & branch.needs == branch.needs and not facts & branch.forbids and branch.task.value != solved:
            append(play.solvable, branch)
            solved = branch.task.value
            if branch.value < best.value:
                best = branch
    return best
