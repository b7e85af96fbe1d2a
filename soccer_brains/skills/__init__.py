"""Skills say how: they turn an intent into wheel speeds, a kick and a dive."""
