"""One player whose decisions are made elsewhere, between its perception and its skills."""

from soccer_brains.custom.remote import take_over
from soccer_brains.intent import Intent
from soccer_brains.observation import Command, Observation
from soccer_brains.senses import Picture, Senses
from soccer_brains.team.squad import Squad
from soccer_sim.sensors.sensed_squad import LocalSquad, SensedSquad, in_two_steps, world_of


class RemotePlayer:
    """Call `perceive` and then `act` in each frame. The squad has this one player."""

    estimate: Observation  # The state as its tracker has it, in the pitch's frame.
    picture: Picture | None = None  # What its camera has detected, unless its senses are exact.

    def __init__(self, senses: Senses | None, squad: Squad, seed: int) -> None:
        self.squad, self._perceive, self._decide = in_two_steps(senses, squad, seed)
        self.me = self.squad.players[0]
        self.world, self._remote = world_of(self._perceive, self.me.shirt), take_over(self.me)

    def perceive(self, seen: Observation) -> None:
        self._perceive(seen)
        self._seen = self.estimate = seen
        if isinstance(sensed := self._perceive.state, SensedSquad):
            sensor, estimator = sensed.sensor, sensed.estimator
            if isinstance(sensed, LocalSquad):
                own = sensed.players[self.me.shirt]
                sensor, estimator = own.sensor, own.local_view.estimator
            self.picture = sensor.percept.picture
            self.estimate = (estimator.now if estimator.delay else estimator.past).state

    def act(self, intent: Intent, command: Command) -> None:
        """The command counts only with the action DRIVE. Afterwards `me` has its own command and signal."""
        self._remote.intent, self._remote.command = intent, command
        self._decide(self._seen)
