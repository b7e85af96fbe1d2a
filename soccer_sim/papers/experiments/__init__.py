"""The papers' experiments. Each plays its trials on a `soccer_sim.runner.Runner` and fills a `Report`."""
