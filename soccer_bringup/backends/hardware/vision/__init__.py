"""From camera packets and pose topics to a tracked scene."""
