"""Calls a user's brain on copies of the player and the world, and validates its answer."""

from soccer_brains.custom.heartbeat import Call
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Callback, Plug, Record, Slots, slots
from soccer_brains.observation import NOBODY
from soccer_brains.player import Player
from soccer_brains.world import ZONE, World

LARGEST = 1e6  # No number in an intent or a command is larger.
MEMORY_WORDS = 8192


class Adapter(Record):
    player: Player
    world: World
    intent: Intent
    call: Call
    beat: Plug[None]  # Publishes the `call` to the watchdog.
    think: Callback  # Runs the brain in Python, and stores its answer in `intent`.
    error: str
    raise_error: Callback  # Raises the `error` as an exception.
    compiled: bool  # The brain is run by `tactic`, not by `think`.
    tactic: Plug[Intent]
    memory: Slots[int] = slots(MEMORY_WORDS)  # The bytes of that tactic's state,
    before: Slots[int] = slots(MEMORY_WORDS)  # and what they were before this call.


def run_brain(adapter: Adapter, me: Player, world: World) -> Intent:
    adapter.player, adapter.world = me, world
    adapter.call.running, adapter.call.frame = True, world.frame
    adapter.beat(adapter.call)
    if not adapter.compiled:
        adapter.think()
    elif not _run_compiled(adapter):  # Compiled code has no traceback, so the call is repeated in Python.
        adapter.player, adapter.world, adapter.memory = me, world, adapter.before
        adapter.think()
        adapter.error = "it raised an exception when compiled, but not when run again in Python"
        adapter.raise_error()
    adapter.call.running = False
    adapter.beat(adapter.call)
    if not _is_valid(adapter, world.pitch.players):
        adapter.raise_error()
    me.command, me.rng = adapter.player.command, adapter.player.rng
    me.signal.mark, me.signal.openness = adapter.player.signal.mark, adapter.player.signal.openness
    return adapter.intent


def _run_compiled(adapter: Adapter) -> bool:
    for index, word in enumerate(adapter.memory):
        adapter.before[index] = word
    try:
        adapter.intent = adapter.tactic(adapter.player, adapter.world)
    except Exception:
        return False
    return True


def _is_valid(adapter: Adapter, players: int) -> bool:
    """Check the brain's answer, and set `error` if it is invalid. A sum with NaN fails its comparison too."""
    intent, command, signal = adapter.intent, adapter.player.command, adapter.player.signal
    places = abs(intent.target.x) + abs(intent.target.y) + abs(intent.facing.x) + abs(intent.facing.y)
    amounts = abs(command.left) + abs(command.right) + abs(command.kick) + abs(command.loft) + abs(command.jump)
    if not places + abs(intent.speed) + abs(intent.loft) + abs(intent.jump) < LARGEST:
        adapter.error = "its intent has NaN or a huge number: {intent}"
    elif not amounts < LARGEST:
        adapter.error = "its command has NaN or a huge number: {command}"
    elif not (0 if intent.action == Action.MARK else NOBODY) <= intent.other < players:
        adapter.error = "its intent is about shirt {intent.other}, which nobody wears: {intent}"
    elif not (ZONE <= signal.mark < players and 0 <= signal.openness <= 3):
        adapter.error = "its signal is out of range: mark {signal.mark}, openness {signal.openness}"
    else:
        return True
    return False
