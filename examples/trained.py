"""The policy that train.py wrote, as a brain: soccer match examples/trained.yaml+examples/trained.py chaser"""

import numpy as np

from soccer_brains.policy import Policy

WEIGHTS = "policy.npy"


def odds(weights, observations):
    """Each action's probability. The weights' last row is the bias."""
    scores = observations @ weights[:-1] + weights[-1]
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def choose(chances, draws):
    """The actions that draws from 0 to 1 fall on."""
    return (chances.cumsum(axis=-1)[..., :-1] < np.expand_dims(draws, -1)).sum(axis=-1)


class Trained(Policy):
    controls = "skills"
    frame_skip = 4

    def __init__(self):
        self.weights = np.load(WEIGHTS)

    def decide(self, observation):
        return choose(odds(self.weights, observation), self.random.random())
