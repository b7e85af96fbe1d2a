"""The names and types of the topics, relative to the match's namespace."""

from typing import NamedTuple

from soccer_brains.observation import Side, robot_names

FIELDS = "diagnostic_msgs/msg/DiagnosticArray"  # A stamp, and records as keys and values.
NUMBERS = "sensor_msgs/msg/JointState"  # A stamp, and named numbers in `name` and `velocity`.
ODOMETRY = "nav_msgs/msg/Odometry"
TEXT = "std_msgs/msg/String"

MAP = "map"  # The pitch's frame: origin on the centre spot, red attacking +x in the first half.
BALL = "ball"


class Topic(NamedTuple):
    name: str
    type: str
    latched: bool = False  # A late subscriber gets the last message.


CLOCK = Topic("clock", "rosgraph_msgs/msg/Clock")
MATCH = Topic("match", TEXT, latched=True)
STATE = Topic("state", "sensor_msgs/msg/MultiDOFJointState")
GAME = Topic("game", FIELDS)
EVENTS = Topic("events", FIELDS)
RESULT = Topic("result", TEXT, latched=True)
PLACE_BALL = Topic("place_ball", "geometry_msgs/msg/PointStamped")
SIGHTINGS = Topic("sightings", TEXT)  # What the camera of a real pitch sent, and what its robots were sent.
TF = Topic("tf", "tf2_msgs/msg/TFMessage")
SCENERY = Topic("scenery", "visualization_msgs/msg/MarkerArray", latched=True)
MARKERS = Topic("markers", "visualization_msgs/msg/MarkerArray")


def coach_name(side: int) -> str:
    return f"{Side(side).name.lower()}_coach"


def placeholder(member: str) -> str:
    return f"{member}_placeholder"


def bridge(robot: str) -> str:
    return f"{robot}_bridge"


def node_names(players: int) -> list[str]:
    """The name of every node that a simulated match may have."""
    return ["simulator", *robot_names(players), *map(coach_name, Side), "viewer", "markers", "recorder"]


def link(body: str) -> str:
    """The TF frame of the ball or of a robot."""
    return body if body == BALL else f"{body}/base_link"


def command(robot: str) -> Topic:
    return Topic(f"{robot}/command", NUMBERS)


def odometry(body: str) -> Topic:
    return Topic(f"{body}/odometry", ODOMETRY)


def robot_game(robot: str) -> Topic:
    return Topic(f"{robot}/game", NUMBERS)


def detections(robot: str) -> Topic:
    """This and the next five are between an outside node and its bridge."""
    return Topic(f"{robot}/detections", STATE.type)


def estimate(robot: str) -> Topic:
    return Topic(f"{robot}/estimate", STATE.type)


def estimated_odometry(robot: str, body: str) -> Topic:
    return Topic(f"{robot}/estimate/{body}", ODOMETRY)


def team_signals(robot: str) -> Topic:
    return Topic(f"{robot}/team_signals", NUMBERS)


def set_signal(robot: str) -> Topic:
    return Topic(f"{robot}/set_signal", NUMBERS)


def set_intent(robot: str) -> Topic:
    return Topic(f"{robot}/set_intent", NUMBERS)


def intent(robot: str) -> Topic:
    """What the player is doing and why. It is published when it changes."""
    return Topic(f"{robot}/intent", FIELDS, latched=True)


def belief(robot: str) -> Topic:
    """Where the player believes the ball and the robots are, if that can differ from the state."""
    return Topic(f"{robot}/belief", "sensor_msgs/msg/PointCloud2")


def claim(member: str) -> Topic:
    """Which process plays that robot, or coaches that team."""
    return Topic(f"{member}/claim", TEXT, latched=True)


def teleop(robot: str) -> Topic:
    """The topic for driving by hand. Unlike `cmd_vel`, no real robot listens to it."""
    return Topic(f"{robot}/teleop", "geometry_msgs/msg/Twist")


def by_hand(robot: str) -> list[Topic]:
    return [teleop(robot), cmd_vel(robot), cmd_vel_stamped(robot)]


def cmd_vel(robot: str) -> Topic:
    return Topic(f"{robot}/cmd_vel", "geometry_msgs/msg/Twist")


def cmd_vel_stamped(robot: str) -> Topic:
    return Topic(f"{robot}/cmd_vel_stamped", "geometry_msgs/msg/TwistStamped")


def signals(side: int) -> Topic:
    """The topic that a team's players and coach share."""
    return Topic(f"{Side(side).name.lower()}/signals", FIELDS, latched=True)


def team(side: int) -> Topic:
    """The name of the team that plays on that side."""
    return Topic(f"{Side(side).name.lower()}/team", TEXT, latched=True)


def recorded(players: int, beliefs: bool = True) -> list[Topic]:
    """The topics that a recording holds. That of a launch has any `SIGHTINGS` too."""
    by_side = [kind(side) for kind in (team, signals) for side in Side]
    kinds = (command, intent, belief) if beliefs else (command, intent)
    by_robot = [kind(name) for kind in kinds for name in robot_names(players)]
    return [CLOCK, MATCH, STATE, GAME, EVENTS, RESULT, *by_side, *by_robot]
