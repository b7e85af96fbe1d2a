# soccer match examples/trained.yaml+examples/trained.py chaser
name: trained
brain: swarm  # For its keeper.
players:
  outfield: Trained
