"""The papers' experiments, and the shot trials that the goalkeeper paper's are made of."""
