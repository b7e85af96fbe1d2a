# soccer match examples/striker_in_swarm.yaml+examples/striker.py coach
brain: swarm
players:
  4: Striker
