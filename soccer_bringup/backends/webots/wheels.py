"""The controller of one robot's motors. Webots runs a copy of this file for each robot, so it needs only Python.

A supervisor cannot reach another robot's motors. It writes `command_text` to the robot's field `customData` instead.
"""

import math

MOTORS = ("left wheel", "right wheel")
TIMEOUT = 0.25  # The robot halts when its command is this old, in seconds of Webots' time.


def command_text(time: float, left: float, right: float) -> str:
    """Wheel speeds in rad/s, given at that time."""
    return f"{time:.3f} {left:.4f} {right:.4f}"


def speeds(text: str, now: float) -> tuple[float, float]:
    """The command's wheel speeds, or zeros if it is stale, from before a reset or malformed."""
    try:
        time, left, right = map(float, text.split())
    except ValueError:
        return 0.0, 0.0
    return (left, right) if -0.001 < now - time < TIMEOUT and math.isfinite(left + right) else (0.0, 0.0)


def main() -> None:
    from controller import Robot

    robot = Robot()
    motors = [robot.getDevice(name) for name in MOTORS]
    top, period = motors[0].getMaxVelocity(), int(robot.getBasicTimeStep())
    while True:
        for motor, speed in zip(motors, speeds(robot.getCustomData(), robot.getTime()), strict=True):
            motor.setPosition(math.inf)  # This selects velocity control, which a reset undoes.
            motor.setVelocity(min(max(speed, -top), top))
        if robot.step(period) == -1:
            return


if __name__ == "__main__":
    main()
