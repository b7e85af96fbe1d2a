"""What the tests of playbooks share."""

from dataclasses import replace

from ruamel.yaml import YAML

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.playbook_file import check_playbook
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec
from soccer_brains.observation import Phase, Side
from soccer_brains.signals import Signal
from soccer_brains.tactics.playbook.agent import follow_playbook
from soccer_brains.team.lineup import new_squad
from soccer_brains.world import Possession
from soccer_bringup.messages.json_records import plain, restorer

PITCH = load_pitch("aiwc")
TEAM = load_team("playbook")


def team_with(text):
    return replace(TEAM, data={"playbook": check_playbook(YAML(typ="safe").load(text))})


class StaticSquad:
    """Players that think when told to, in a world that stands still. Shirts 1 and 2 are defenders."""

    def __init__(self, text):
        self.squad = new_squad(team_with(text), PITCH, Side.RED, seed=0)
        self.world = world = self.squad.world
        world.phase, world.ball_rolls_for = Phase.PLAY, PITCH.ball.travel_time
        for shirt, (x, y) in enumerate([(-4.9, 0), (-3, 1), (-2, -1), (1, 2), (2, -2)]):
            world.teammates[shirt].position, world.opponents[shirt].position = Vec(x, y), Vec(-x, y / 2)

    def agent(self, shirt):
        return self.squad.players[shirt].tactic.state

    def give_ball(self, shirt, side=Possession.OURS):
        robot = (self.world.teammates if side == Possession.OURS else self.world.opponents)[shirt]
        self.world.possession, self.world.carrier = side, shirt
        self.world.ball.position = robot.position + robot.facing * PITCH.dribbler.carry

    def think(self, shirt, frames_later=1):
        """The player's intent. Its signal reaches the others as it would over ROS."""
        self.world.frame += frames_later
        self.world.race.known = False
        me = self.squad.players[shirt]
        intent = follow_playbook(me.tactic.state, me, self.world)
        self.world.signals[shirt] = restorer(Signal)(plain(me.signal))
        return intent

    def weights(self, shirt):
        self.think(shirt)
        return [(each.strategy.name.lower(), each.weight) for each in self.agent(shirt).preferences]


def two_states(*triggers):
    return f"""
    triggers: [{", ".join(triggers)}]
    states:
      first: {{move: {{hold_shape: 1, poach: 0.5}}}}
      second: {{move: {{hold_shape: 2}}}}
    """


TELL = "{when: has_ball, notify: 4, tell: {poach: 5, support: 3}}"
