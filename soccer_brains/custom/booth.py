"""Where a user's brain thinks: it is given copies, and nothing that it decides leaves unchecked."""

from soccer_brains.custom.heartbeat import Call
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Callback, Plug, Record, Slots, slots
from soccer_brains.observation import NOBODY
from soccer_brains.player import Player
from soccer_brains.world import ZONE, World

LARGEST = 1e6  # No number in an intent or a command is larger.
MEMORY_WORDS = 8192


class Booth(Record):
    player: Player
    world: World
    intent: Intent
    call: Call
    beat: Plug[None]  # Shows the `call` to the watchdog.
    think: Callback  # Runs the brain in Python, and leaves its `intent`.
    flaw: str
    refuse: Callback  # Raises, for the `flaw`.
    quick: bool  # It is run by `tactic` instead.
    tactic: Plug[Intent]
    memory: Slots[int] = slots(MEMORY_WORDS)  # The bytes of that tactic's state,
    before: Slots[int] = slots(MEMORY_WORDS)  # and what they were before this thought.


def consult(booth: Booth, me: Player, world: World) -> Intent:
    booth.player, booth.world = me, world
    booth.call.running, booth.call.frame = True, world.frame
    booth.beat(booth.call)
    if not booth.quick:
        booth.think()
    elif not _think_quickly(booth):  # Compiled code has no traceback, so the same thought is had again in Python.
        booth.player, booth.world, booth.memory = me, world, booth.before
        booth.think()
        booth.flaw = "it raised an exception when compiled, but not when run again in Python"
        booth.refuse()
    booth.call.running = False
    booth.beat(booth.call)
    if not _sound(booth, world.pitch.players):
        booth.refuse()
    me.command, me.dice = booth.player.command, booth.player.dice
    me.signal.mark, me.signal.openness = booth.player.signal.mark, booth.player.signal.openness
    return booth.intent


def _think_quickly(booth: Booth) -> bool:
    for index, word in enumerate(booth.memory):
        booth.before[index] = word
    try:
        booth.intent = booth.tactic(booth.player, booth.world)
    except Exception:
        return False
    return True


def _sound(booth: Booth, players: int) -> bool:
    """The sums catch NaN too, which is not less than anything."""
    intent, command, signal = booth.intent, booth.player.command, booth.player.signal
    if not abs(intent.target.x) + abs(intent.target.y) + abs(intent.speed) + abs(intent.loft) < LARGEST:
        booth.flaw = "its intent has NaN or a huge number: {intent}"
    elif (
        not abs(command.left) + abs(command.right) + abs(command.kick) + abs(command.loft) + abs(command.jump) < LARGEST
    ):
        booth.flaw = "its command has NaN or a huge number: {command}"
    elif not (0 if intent.action == Action.MARK else NOBODY) <= intent.other < players:
        booth.flaw = "its intent is about shirt {intent.other}, which nobody wears: {intent}"
    elif not (ZONE <= signal.mark < players and 0 <= signal.openness <= 3):
        booth.flaw = "its signal is out of range: mark {signal.mark}, openness {signal.openness}"
    else:
        return True
    return False
