"""The nodes. They only translate between topics and the brains or the simulator."""
