"""Where brains are tried: physics, referee, matches and the viewer."""
