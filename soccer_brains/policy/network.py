"""A saved feed-forward policy, which plays compiled like a shipped tactic."""

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import ClassVar, NamedTuple

import numpy as np

from soccer_brains.geometry import NEVER
from soccer_brains.intent import Intent
from soccer_brains.native import Plug, Record, Slots, append, slots, value
from soccer_brains.player import Player
from soccer_brains.policy.controls import Controller, follow_policy
from soccer_brains.policy.features import Features, flatten, observe
from soccer_brains.world import World

MAX_LAYERS = 8
MAX_WIDTH = 512
MAX_WEIGHTS = 2**19
BLOCK = 4  # Outputs that are summed side by side, so that no addition waits for the one before.


class Activation(IntEnum):
    TANH = 0
    RELU = 1


@value
class Block(NamedTuple):
    """The weights from one input to four outputs, or those outputs' biases."""

    first: float
    second: float
    third: float
    fourth: float


class Network(Record):
    constant: ClassVar[bool] = True

    activation: Activation
    widths: Slots[int] = slots(MAX_LAYERS)  # Of each layer's output.
    blocks: Slots[Block] = slots(MAX_WEIGHTS // BLOCK)  # For each four outputs: their biases, then their weights.


class Neurons(Record):
    values: Slots[float] = slots(MAX_WIDTH)  # The network's input, and in the end its output.
    sums: Slots[float] = slots(MAX_WIDTH)


class NetworkPlayer(Record):
    controller: Controller
    network: Plug[None]  # All players of one policy share it.
    features: Features
    neurons: Neurons


def as_blocks(weights: np.ndarray, biases: np.ndarray) -> np.ndarray:
    """One layer's numbers in the order of `Network.blocks`. Outputs of zero fill up the last block."""
    rows = np.pad(np.column_stack([biases, weights]), ((0, -len(biases) % BLOCK), (0, 0)))
    return rows.reshape(-1, BLOCK, rows.shape[1]).transpose(0, 2, 1).ravel()


def new_network(layers: Sequence[tuple[np.ndarray, np.ndarray]], activation: Activation) -> Plug[None]:
    network = Network(activation=activation)
    for _, biases in layers:
        append(network.widths, len(biases))
    numbers = np.concatenate([as_blocks(*layer) for layer in layers])
    network.blocks.count = len(numbers) // BLOCK
    np.frombuffer(network.blocks.items)[: len(numbers)] = numbers
    return Plug(forward, network)


def follow_network(player: NetworkPlayer, me: Player, world: World) -> Intent:
    controller, outputs = player.controller, player.neurons.values
    if world.frame % controller.frame_skip == 0:
        observe(player.features, world, controller.shirt)
        flatten(player.features, player.neurons.values)
        player.network(player.neurons)
        action = controller.latest
        if controller.uses_skills:
            action.skill = _largest(outputs)
        else:
            action.speed, action.turn, action.kick, action.loft = outputs[0], outputs[1], outputs[2], outputs[3]
            action.dribble, action.jump, action.dive = outputs[4], outputs[5], outputs[6]
    return follow_policy(controller, me, world)


def forward(network: Network, neurons: Neurons) -> None:
    """Pass the values through the layers. The last has no activation."""
    values, sums, place = neurons.values, neurons.sums, 0
    for layer, width in enumerate(network.widths):
        sums.count = 0
        while len(sums) < width:
            place = _add_block(network, place, values, sums)
        values.count = width
        for index in range(width):
            values[index] = sums[index] if layer == len(network.widths) - 1 else _activate(network, sums[index])


def _add_block(network: Network, place: int, inputs: Slots[float], sums: Slots[float]) -> int:
    """Append the four sums whose biases are at that place, and give the place after their weights."""
    biases = network.blocks[place]
    first, second, third, fourth = biases.first, biases.second, biases.third, biases.fourth
    for each in inputs:
        place += 1
        weights = network.blocks[place]
        first += weights.first * each
        second += weights.second * each
        third += weights.third * each
        fourth += weights.fourth * each
    for total in (first, second, third, fourth):
        append(sums, total)
    return place + 1


def _activate(network: Network, total: float) -> float:
    return math.tanh(total) if network.activation == Activation.TANH else max(total, 0.0)


def _largest(values: Slots[float]) -> float:
    """The index of the largest value."""
    best, most = 0, -NEVER
    for index, each in enumerate(values):
        if each > most:
            best, most = index, each
    return float(best)
