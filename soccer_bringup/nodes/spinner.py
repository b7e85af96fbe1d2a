"""Spins nodes more cheaply than rclpy's executor, which builds two wait sets for every callback."""

from collections.abc import Sequence
from typing import Any

from rclpy.executors import SingleThreadedExecutor
from rclpy.impl.implementation_singleton import rclpy_implementation

from soccer_bringup.nodes.base import SoccerNode


class Spinner:
    """Keeps one wait set, and serves doorbells and timers itself. All else is rare, and left to rclpy's executor."""

    def __init__(self, nodes: Sequence[SoccerNode]) -> None:
        self._nodes, self._context = nodes, nodes[0].context
        self._executor = SingleThreadedExecutor(context=self._context)
        for node in nodes:
            self._executor.add_node(node)
        self._sizes = [0] * 5

    def spin_once(self) -> None:
        nodes = self._nodes
        bells = [(node, each) for node in nodes for each in node.subscriptions if each.callback_group.can_execute(each)]
        guards = [each for node in nodes for each in node.guards]
        timers = [each for node in nodes for each in node.timers]
        clients = [each for node in nodes for each in node.clients]
        services = [each for node in nodes for each in node.services]
        waiting = self._wait_set([len(each) for each in (bells, guards, timers, clients, services)])
        for add, entities in (
            (waiting.add_subscription, [each for _, each in bells]),
            (waiting.add_guard_condition, guards),
            (waiting.add_timer, timers),
            (waiting.add_client, clients),
            (waiting.add_service, services),
        ):
            for each in entities:
                add(each.handle)
        waiting.wait(-1)  # For as long as it takes.

        ready = waiting.get_ready_entities
        rung, due, triggered = ready("subscription"), ready("timer"), ready("guard_condition")
        rare = ready("service") or ready("client")
        for node, subscription in bells if rung else ():
            if subscription.handle.pointer in rung:
                if subscription.callback_group is node.doorbell:
                    node.answer_bell(subscription)
                else:
                    rare = True
        for guard in guards if triggered else ():
            if guard.handle.pointer in triggered:
                guard.callback()
        for node in nodes if due else ():
            for timer in list(node.timers):  # Afresh, since a callback may have destroyed one.
                if timer.handle.pointer in due and timer.is_ready():
                    timer.handle.call_timer()
                    timer.callback()
        if rare:
            self._executor.spin_once(timeout_sec=0)

    def _wait_set(self, sizes: list[int]) -> Any:
        """An empty one with room for that many of each kind."""
        sizes = list(map(max, sizes, self._sizes))
        if sizes != self._sizes:
            self._sizes, self._waiting = sizes, rclpy_implementation.WaitSet(*sizes, 0, self._context.handle)
        self._waiting.clear_entities()
        return self._waiting
