"""From what a body reports to the `World`: `tracker` for the true state, and `estimator` for imperfect senses."""
