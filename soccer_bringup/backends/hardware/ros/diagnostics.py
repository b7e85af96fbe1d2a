"""The health of the robots, the camera and the emergency stop, for `/diagnostics`."""

from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue

from soccer_bringup.backends.hardware.game.health import camera_health, robot_health
from soccer_bringup.backends.hardware.game.match import HardwareMatch
from soccer_bringup.messages.topics import FIELDS, Topic
from soccer_bringup.nodes.base import SoccerNode

DIAGNOSTICS = Topic("/diagnostics", FIELDS)
OK, WARN, ERROR = DiagnosticStatus.OK, DiagnosticStatus.WARN, DiagnosticStatus.ERROR


def diagnostics(node: SoccerNode, game: HardwareMatch, hazards: list[str], now: float) -> Any:
    def status(part: str, level: bytes, message: str, values: dict[str, Any]) -> Any:
        pairs = [KeyValue(key=key, value=str(value)) for key, value in values.items() if key not in ("name", "fault")]
        name = f"{node.get_fully_qualified_name().lstrip('/')}: {part}"
        return DiagnosticStatus(level=level, name=name, message=message, hardware_id=part, values=pairs)

    camera, guard = camera_health(game, now), game.guard
    settings = {"latched": guard.latched, "speed_cap": guard.speed_cap}
    statuses = [
        status("guard", ERROR if hazards or guard.latched else OK, "; ".join([game.stage, *hazards]), settings),
        status(
            "camera", ERROR if not camera.rate else WARN if camera.fault else OK, camera.fault or "OK", camera._asdict()
        ),
    ]
    for robot in robot_health(game, now):
        state = "armed" if robot.armed else "disarmed"
        statuses.append(status(robot.name, ERROR if robot.fault else OK, robot.fault or state, robot._asdict()))
    message = DiagnosticArray(status=statuses)
    message.header.stamp = node.get_clock().now().to_msg()
    return message
