"""The times on which the safety of real robots rests, in s."""

STALE = 0.15  # The timeout of a sighting or a command. With a frame, it is 0.05 s inside the limit of 0.25 s.
DISARM_AFTER = 1.0  # A robot drives on by itself after a fault shorter than this.
SETTLING = 1.5  # A connection is new for this long: enough to disarm its robot, and to discover other publishers.
REPEAT = 0.03  # An unchanged command is sent again when it is this old, so that the robot's own timeout does not trip.
