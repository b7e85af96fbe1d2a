"""A team: which brain and keeper play, in what formation and with what parameters."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from soccer_brains.custom import Custom, CustomPlug, is_override, state_of
from soccer_brains.errors import BadInput
from soccer_brains.intent import Intent
from soccer_brains.keepers import pushing as pushing_keepers
from soccer_brains.keepers.arc import Arc, keep_arc
from soccer_brains.keepers.ball_handling import Keeper
from soccer_brains.keepers.basic import keep_centre
from soccer_brains.keepers.line import Line, keep_line
from soccer_brains.keepers.predictive import Predictive, keep_ahead, screen_far_post
from soccer_brains.keepers.teamwork import Teamwork, cover_far_angle, keep_corner
from soccer_brains.native import Plug, Record, Setting, append
from soccer_brains.native.rng import new_rng
from soccer_brains.observation import Side
from soccer_brains.pitch import Build, Pitch, Role
from soccer_brains.player import Player, Skills, Stateless
from soccer_brains.restarts import Placer
from soccer_brains.signals import silence
from soccer_brains.skills.kicking.perform import perform as perform_kicking
from soccer_brains.skills.pushing.perform import perform as perform_pushing
from soccer_brains.skills.pushing.planner import Planner
from soccer_brains.tactics.adaptive.priority import follow_priorities
from soccer_brains.tactics.adaptive.state import Adaptive
from soccer_brains.tactics.baselines import chase, stand
from soccer_brains.tactics.coach import Coach, assign_marks
from soccer_brains.tactics.foundation import Foundation
from soccer_brains.tactics.goal_setting import GoalSetting, set_goal
from soccer_brains.tactics.placement import place_team
from soccer_brains.tactics.playbook.agent import follow_playbook
from soccer_brains.tactics.playbook.records import Agent
from soccer_brains.tactics.pushing.set_pieces import Penalties
from soccer_brains.tactics.pushing.teams import push_adaptive, push_chaser, push_goal_setting, push_playbook
from soccer_brains.tactics.pushing.trees import push_trees
from soccer_brains.tactics.roles import line_up
from soccer_brains.tactics.trees.brain import follow_trees
from soccer_brains.tactics.trees.tree import Trees
from soccer_brains.team.saved_policy import SavedPolicy
from soccer_brains.team.squad import Squad
from soccer_brains.world import new_world

THINKS_EVERY = 4  # Frames: one for each outfield player of five to paint in.


class Brain(NamedTuple):
    """A tactic, and the record of its parameters and memory."""

    tactic: Callable[..., Intent]
    state: type[Record]
    pushing: Callable[..., Intent] | None = None  # The tactic of a robot that only pushes, if that differs.
    defender: Callable[..., Intent] | None = None  # A keeper's: the part that each outfield player plays for it.
    data: str = ""  # The key of the data file that it plays by.
    line_up: Callable[[Any, list[Role]], None] | None = None  # Tells a new state its team's roles, by shirt.
    ignores: tuple[str, ...] = ()  # Parameters that its state inherits and its tactic never reads.
    place: Callable[..., None] | None = None  # Chooses the spots at a set piece, as `place_team` does, by a new state.

    def plug(self, team: "Team", build: Build) -> Plug[Intent]:
        """The tactic for that build, with a new state, filled from a team's data."""
        state = self.state()
        if self.data:
            team.loaders[self.data](state, team.data[self.data])
        return Plug(self.pushing if build.pushes and self.pushing else self.tactic, state)


_CARRYING = ("close_range", "desperation", "foresight", "clearing_depth")
_PASSING = ("pass_speed", "pass_margin", "ample_margin", "forward_bias", "wall_pass")
_TREES = Brain(
    follow_trees, Trees, data="trees", line_up=line_up, ignores=(*_CARRYING, "pressure", "shot_width", "shot_angle")
)
BRAINS = {
    "swarm": Brain(set_goal, GoalSetting, push_goal_setting),
    "coach": Brain(set_goal, GoalSetting, push_goal_setting),
    "playbook": Brain(follow_playbook, Agent, push_playbook, data="playbook", line_up=line_up, ignores=_CARRYING),
    "trees": _TREES._replace(pushing=push_trees),
    "adaptive": Brain(follow_priorities, Adaptive, push_adaptive, line_up=line_up),
    "chaser": Brain(chase, Foundation, push_chaser, ignores=(*_PASSING, "guard_depth", "clearing_depth")),
    "idle": Brain(stand, Stateless),
}
KEEPERS = {
    "basic": Brain(keep_centre, Keeper, pushing_keepers.keep_centre),
    "arc": Brain(keep_arc, Arc, pushing_keepers.keep_arc),
    "line": Brain(keep_line, Line, pushing_keepers.keep_line),
    "teamwork": Brain(keep_corner, Teamwork, pushing_keepers.keep_corner, cover_far_angle),
    "predictive": Brain(keep_ahead, Predictive, pushing_keepers.keep_ahead, screen_far_post),
    "trees": _TREES._replace(pushing=pushing_keepers.keep_ahead),  # Its tasks all need hands or a kick.
    "idle": Brain(stand, Stateless),
}


class Position(NamedTuple):
    role: Role
    lane: float  # A share of the pitch's width, left of the centre.


@dataclass(frozen=True)
class Team:
    name: str
    brain: str
    keeper: str
    formation: int | tuple[Position, ...] = 1
    parameters: Mapping[str, Any] = field(default_factory=dict)
    data: Mapping[str, Any] = field(default_factory=dict)  # The content of each data file, by its key.
    players: Mapping[int | str, Custom | SavedPolicy] = field(default_factory=dict)  # By shirt, keeper or outfield.
    # For each data file, the function that puts its content into a brain's new state.
    loaders: Mapping[str, Callable[[Any, Any], None]] = field(default_factory=dict, repr=False, compare=False)

    @property
    def coached(self) -> bool:
        """Whether the players take their marks from a coach."""
        return not self.parameters.get("paint_defence", True)

    @property
    def code(self) -> list[Custom]:
        """The users' brains that play in this team."""
        return [brain for brain in self.players.values() if not isinstance(brain, SavedPolicy)]

    def custom(self, shirt: int) -> Custom | SavedPolicy | None:
        """The user's brain or override for that shirt."""
        return self.players.get(shirt, self.players.get("outfield" if shirt else "keeper"))

    def replaces(self, shirt: int) -> bool:
        """Whether a user's brain plays that shirt instead of the team's own."""
        custom = self.custom(shirt)
        return isinstance(custom, SavedPolicy) or (custom is not None and not is_override(custom))

    def declared(self) -> dict[str, tuple[type, Setting]]:
        """Every parameter that this team has, with its type."""
        others: list[type[Record]] = [Skills, *map(state_of, self.code)]
        records = [(brain.state, brain.ignores) for brain in (BRAINS[self.brain], KEEPERS[self.keeper])]
        records += [(kept, ()) for kept in others]
        return {
            name: (kept.kinds[name], each)
            for kept, ignored in records
            for name, each in kept.settings.items()
            if name not in ignored
        }

    def data_keys(self) -> list[str]:
        """The kinds of file that this team plays by."""
        return [brain.data for brain in (BRAINS[self.brain], KEEPERS[self.keeper]) if brain.data]

    def positions(self, outfield: int, keepers: int = 1) -> list[Position]:
        """The outfield players' positions. Formation 1 has two forwards in five and formation 2 has three;
        a keeper counts as a defender."""
        if not isinstance(self.formation, int):
            return [self.formation[index % len(self.formation)] for index in range(outfield)]
        forwards = min(outfield, round((outfield + keepers) * (0.4 if self.formation == 1 else 0.6)))
        return _across(Role.DEFENDER, outfield - forwards) + _across(Role.FORWARD, forwards)


def _across(role: Role, count: int) -> list[Position]:
    """From the middle of the left third to that of the right."""
    return [Position(role, (1 - 2 * index / (count - 1)) / 3 if count > 1 else 0.0) for index in range(count)]


def tune(player: Player, parameters: Mapping[str, Any]) -> None:
    """Set those of the parameters that the player's tactic, skills, help for the keeper and override have."""
    plugs = [player.tactic]
    plugs += [player.keeper_help] if player.helps_keeper else []
    plugs += [player.override] if player.overridden else []
    for record in (player.skills, *(plug.memory if isinstance(plug, CustomPlug) else plug.state for plug in plugs)):
        for name in record.settings.keys() & parameters.keys():
            setattr(record, name, parameters[name])


def new_player(team: Team, position: Position, build: Build, side: Side, shirt: int, seed: int) -> Player:
    in_goal = position.role == Role.KEEPER
    brain = KEEPERS[team.keeper] if in_goal else BRAINS[team.brain]
    custom = team.custom(shirt) if team.replaces(shirt) else None
    player = Player(
        shirt=shirt,
        role=position.role,
        lane=position.lane,
        thinks_every=1 if in_goal or custom else THINKS_EVERY,
        rng=new_rng(seed, f"{side.name} {shirt}"),
        skills=Skills(),
        signal=silence(),
    )
    if isinstance(custom, SavedPolicy):
        player.tactic = custom.plug(shirt)
    else:
        player.tactic = CustomPlug(custom, player, side, seed) if custom else brain.plug(team, build)
    keeper = KEEPERS[team.keeper]
    if keeper.defender and not in_goal and not custom and not build.pushes and not team.replaces(0):
        player.helps_keeper, player.keeper_help = True, Plug(keeper.defender, keeper.state())
    override = None if custom else team.custom(shirt)
    if override and not isinstance(override, SavedPolicy):
        player.overridden, player.override = True, CustomPlug(override, player, side, seed)
    tune(player, team.parameters)
    return player


def new_placer(team: Team | None, pitch: Pitch) -> Placer:
    """What chooses the team's spots at set pieces, if there is a team and the rules let it."""
    if team is None or pitch.rules.placement_gap == 0.0:
        return Placer()
    brain = BRAINS[team.brain]
    if brain.place is None:
        return Placer(chooses=True, choose=Plug(place_team, Penalties()))
    state = brain.state(**{name: each for name, each in team.parameters.items() if name in brain.state.settings})
    return Placer(chooses=True, choose=Plug(brain.place, state))


def check_shirts(teams: Iterable[Team], pitch: Pitch) -> None:
    """Refuse a team with a brain for a shirt that nobody wears on this pitch, or a policy for another pitch."""
    for team in teams:
        for shirt, brain in team.players.items():
            if isinstance(brain, SavedPolicy) and brain.players != pitch.players:
                raise BadInput(f"{brain.path}: is for {brain.players} a side, and this pitch has {pitch.players}")
            if isinstance(shirt, int) and shirt >= pitch.players:
                raise BadInput(f"{team.name}: players.{shirt}: this pitch has shirts 0 to {pitch.players - 1}")


def new_squad(
    team: Team, pitch: Pitch, side: Side, seed: int, shirts: Iterable[int] | None = None, coach: bool = True
) -> Squad:
    """The whole team, or those of its players and its coach that one process is to run."""
    check_shirts([team], pitch)
    squad = Squad(world=new_world(pitch, side), coached=coach and team.coached)
    positions = [Position(Role.KEEPER, 0.0), *team.positions(pitch.players - 1)]
    for shirt in range(pitch.players) if shirts is None else shirts:
        build = pitch.builds[shirt]
        append(squad.players, new_player(team, positions[shirt], build, side, shirt, seed))
        squad.players[-1].perform = (
            Plug(perform_pushing, Planner()) if build.pushes else Plug(perform_kicking, Stateless())
        )
        tactic, line_up = squad.players[-1].tactic, (KEEPERS[team.keeper] if shirt == 0 else BRAINS[team.brain]).line_up
        if line_up and not team.replaces(shirt):
            line_up(tactic.state, [position.role for position in positions])
    if squad.coached:
        squad.coach = Plug(assign_marks, Coach())
    return squad
