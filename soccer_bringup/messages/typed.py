"""Messages that a node in any language reads without a parser: odometry, detections and named numbers."""

from collections.abc import Callable, Mapping
from typing import Any

from soccer_brains.observation import Observation, Side, attack_direction, robot_names
from soccer_brains.pitch import Pitch
from soccer_brains.senses import Picture
from soccer_bringup.messages import topics
from soccer_bringup.messages.conversions import put_numbers, put_vector, set_rotation, stamped


class TypedWriter:
    """Like `Writer`, it reuses its messages: publish each before the next call."""

    def __init__(self, blank: Callable[[str], Any], pitch: Pitch) -> None:
        self._blank, self._pitch, self._names = blank, pitch, robot_names(pitch.players)
        self._numbers = blank(topics.NUMBERS)
        self._ball, self._robot = blank(topics.ODOMETRY), blank(topics.ODOMETRY)
        self._ball.header.frame_id = self._robot.header.frame_id = topics.MAP
        self._ball.child_frame_id, self._ball.pose.pose.orientation.w = topics.link(topics.BALL), 1.0

    def odometry(self, body: str, stamp: int, seen: Observation) -> Any:
        """The twist is in the body's own frame. The ball's frame has the axes of the map."""
        if body == topics.BALL:
            message, ball = self._ball, seen.ball
            put_vector(message.pose.pose.position, *ball.position, ball.height + self._pitch.ball.radius)
            put_vector(message.twist.twist.linear, *ball.velocity, ball.climb)
        else:
            message, robot = self._robot, seen.robots[self._names.index(body)]
            message.child_frame_id = topics.link(body)
            put_vector(message.pose.pose.position, *robot.position, robot.height)
            set_rotation(message.pose.pose.orientation, robot.heading, robot.lean)
            message.twist.twist.linear.x, message.twist.twist.angular.z = robot.speed, robot.spin
        return stamped(message, stamp)

    def robot_game(self, robot: str, stamp: int, seen: Observation) -> Any:
        """The game as it concerns one robot."""
        index, game, pitch = self._names.index(robot), seen.game, self._pitch
        side, goals = Side(index // pitch.players), (game.red_goals, game.blue_goals)
        numbers = {
            "phase": game.phase,
            "half": game.half,
            "clock": game.clock,
            "side": side,
            "our_goals": goals[side],
            "their_goals": goals[1 - side],
            "goal_x": attack_direction(pitch, side, game.half) * pitch.length / 2,
            "may_move": seen.robots[index].active,
            "busy": seen.robots[index].busy,
            "has_ball": game.holder == index,
            "is_taker": game.taker == index,
        }
        return self.numbers(stamp, numbers)

    def numbers(self, stamp: int, numbers: Mapping[str, float]) -> Any:
        self._numbers.name = list(numbers)
        put_numbers(self._numbers, numbers.values())
        return stamped(self._numbers, stamp)

    def detections(self, stamp: int, picture: Picture) -> Any:
        """The poses in a picture, which may hold any number of balls."""
        message, radius = self._blank(topics.STATE.type), self._pitch.ball.radius
        message.header.frame_id = topics.MAP
        message.joint_names = [topics.BALL] * len(picture.balls) + [self._names[blob.robot] for blob in picture.robots]
        balls = [self._transform(*blob.position, blob.height + radius) for blob in picture.balls]
        robots = [self._transform(*blob.position, blob.height, blob.heading, blob.lean) for blob in picture.robots]
        message.transforms = balls + robots
        return stamped(message, stamp)

    def _transform(self, x: float, y: float, z: float, heading: float = 0.0, lean: float = 0.0) -> Any:
        transform = self._blank("geometry_msgs/msg/Transform")
        put_vector(transform.translation, x, y, z)
        set_rotation(transform.rotation, heading, lean)
        return transform
