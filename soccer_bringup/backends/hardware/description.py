"""What a hardware file describes: the robots, how they are seen and how they are driven."""

from typing import NamedTuple

from soccer_brains.pitch import Build, Pitch, Spot
from soccer_bringup.backends.hardware.radio.packet import Layout
from soccer_bringup.backends.hardware.trim import Trim

MAX_ID = 255
SLOWEST_CAP = 0.05
COLOURS = ("yellow", "blue")
DRIVES = {
    "twist_stamped": "geometry_msgs/msg/TwistStamped",
    "twist": "geometry_msgs/msg/Twist",
    "wheels": "std_msgs/msg/Float64MultiArray",
}
RADIOS = ("serial", "udp")
POSES = {
    "pose_stamped": "geometry_msgs/msg/PoseStamped",
    "pose_with_covariance_stamped": "geometry_msgs/msg/PoseWithCovarianceStamped",
    "transform_stamped": "geometry_msgs/msg/TransformStamped",
}


class Camera(NamedTuple):
    """The address on which SSL-Vision's packets arrive."""

    address: str = "224.5.23.2"
    port: int = 10006
    interface: str = "0.0.0.0"  # The address of the network card on which to join a multicast group.
    red: str = "yellow"  # The colour that red wears.


class Poses(NamedTuple):
    """Pose topics in place of a camera."""

    ball: str
    type: str = "pose_stamped"


class Robot(NamedTuple):
    name: str
    index: int  # type: ignore[assignment]  # In an observation.
    build: Build
    marker: str  # Its id in the vision system: a colour and an id, such as "yellow 2", or a pose topic.
    turned: float  # The angle from its front to the marker's, anticlockwise.
    topic: str  # The topic of its commands. It is empty for a robot on a radio, or one that is only tracked.
    drive: str
    address: str  # Of its radio's base station, if it has one.
    radio_id: int
    trim: Trim
    drive_axle: float  # The axle with which its commands are turned into a forward speed and a spin.


class Hardware(NamedTuple):
    pitch_name: str  # As `load_pitch` takes it.
    pitch: Pitch
    robots: tuple[Robot, ...]
    camera: Camera | None
    poses: Poses | None
    origin: Spot  # The centre spot, and the way that red attacks first, in the frame of the camera or the poses.
    speed_cap: float = 0.5
    kick_cap: float = 2.0
    delay: float = 0.06
    position_noise: float = 0.002
    heading_noise: float = 0.02
    buttons: tuple[str, ...] = ()  # Topics of emergency stop buttons that must never fall silent.
    baud: int = 115200
    packet: Layout | None = None
    referee: str = ""  # The address of VSSReferee's commands, if it referees.

    @property
    def driven(self) -> list[Robot]:
        return [robot for robot in self.robots if robot.topic or robot.address]

    @property
    def driven_sides(self) -> list[int]:
        return sorted({robot.index // self.pitch.players for robot in self.driven})
