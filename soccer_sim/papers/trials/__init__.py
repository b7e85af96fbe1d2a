"""Single shots at a keeper, on the simulator's physics."""
