"""The rig: rigid bodies in MuJoCo, on which tests try the brains and the edges away from the light simulator."""
