"""Drives one robot's wheels by typed topics alone: it imports nothing of swarm_soccer.

ros2 launch swarm_soccer match.launch.py outside:=red_4
python3 examples/outside_node.py red_4
"""

import math
import sys
from contextlib import suppress
from functools import partial

import rclpy
from nav_msgs.msg import Odometry
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from sensor_msgs.msg import JointState


class Forward(Node):
    def __init__(self, robot):
        super().__init__(robot)
        self.latest = {}
        self.commands = self.create_publisher(JointState, f"{robot}/command", 1)
        self.create_subscription(Odometry, "ball/odometry", partial(self.hear, "ball"), 1)
        self.create_subscription(Odometry, f"{robot}/odometry", partial(self.hear, "me"), 1)
        self.create_subscription(JointState, f"{robot}/game", partial(self.hear, "game"), 1)

    def hear(self, name, message):
        """Answer once a frame's three messages are here. The frame's stamp on the answer lets lock-step go on."""
        self.latest[name] = message
        if sum(each.header.stamp == message.header.stamp for each in self.latest.values()) == 3:
            ball, me, game = (self.latest.pop(name) for name in ("ball", "me", "game"))
            command = self.decide(
                ball.pose.pose.position, me.pose.pose, dict(zip(game.name, game.velocity, strict=True))
            )
            self.commands.publish(JointState(header=game.header, name=list(command), velocity=list(command.values())))

    def decide(self, ball, pose, game):
        """Drive at the ball, turn with it to the goal, and shoot."""
        here, turn = pose.position, pose.orientation
        x, y = (game["goal_x"], 0.0) if game["has_ball"] else (ball.x, ball.y)
        error = math.remainder(math.atan2(y - here.y, x - here.x) - 2 * math.atan2(turn.z, turn.w), math.tau)
        ahead, swing = 1.5 * max(math.cos(error), 0.0), 0.4 * error
        kick = 7.5 if game["has_ball"] and abs(error) < 0.03 else 0.0
        return {"left": ahead - swing, "right": ahead + swing, "kick": kick, "dribble": 1.0}


if __name__ == "__main__":
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Forward(sys.argv[1]))
