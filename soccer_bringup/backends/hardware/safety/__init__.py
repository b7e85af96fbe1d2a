"""The guard, through which every command passes, and the emergency stop."""
