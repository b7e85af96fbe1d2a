"""What a learned policy sees and does: the same code in training and in a match."""

from soccer_brains.policy.brain import Policy
from soccer_brains.policy.controls import WHEELS, Skill
from soccer_brains.policy.features import feature_names

__all__ = ["WHEELS", "Policy", "Skill", "feature_names"]
