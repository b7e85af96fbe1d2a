"""Two-wheeled robots in the plane, and a ball with height."""
