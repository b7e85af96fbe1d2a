"""Drives one robot by the match's topics alone: it imports nothing of swarm_soccer.

python3 examples/outside_node.py red_4
"""

import math
import sys
from contextlib import suppress

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from sensor_msgs.msg import JointState, MultiDOFJointState

GOAL_LINE = 5.07  # Of the aiwc pitch. The `match` topic describes any other.


class Forward(Node):
    def __init__(self, robot):
        super().__init__(robot)
        self.robot, self.latest = robot, {}
        self.commands = self.create_publisher(JointState, f"{robot}/command", 1)
        self.create_subscription(MultiDOFJointState, "state", lambda message: self.hear("state", message), 1)
        self.create_subscription(DiagnosticArray, "game", lambda message: self.hear("game", message), 1)

    def hear(self, topic, message):
        """Answer once a frame's two messages are here. The frame's stamp on the answer lets lock-step go on."""
        self.latest[topic] = message
        state, game = self.latest.get("state"), self.latest.get("game")
        if state and game and state.header.stamp == game.header.stamp:
            self.latest.clear()
            command = self.decide(state, {pair.key: pair.value for pair in game.status[0].values})
            self.commands.publish(JointState(header=state.header, name=list(command), velocity=list(command.values())))

    def decide(self, state, game):
        """Drive at the ball, turn with it to the goal, and shoot."""
        index = state.joint_names.index(self.robot)  # The ball comes first, then the robots.
        ball, pose = state.transforms[0].translation, state.transforms[index]
        here, turn = pose.translation, pose.rotation
        has_ball = int(game["holder"]) == index - 1
        attacks_right = self.robot.startswith("red") == (game["half"] == "1")
        x, y = (GOAL_LINE if attacks_right else -GOAL_LINE, 0.0) if has_ball else (ball.x, ball.y)
        error = math.remainder(math.atan2(y - here.y, x - here.x) - 2 * math.atan2(turn.z, turn.w), math.tau)
        ahead, swing = 1.5 * max(math.cos(error), 0.0), 0.4 * error
        kick = 7.5 if has_ball and abs(error) < 0.03 else 0.0
        return {"left": ahead - swing, "right": ahead + swing, "kick": kick, "dribble": 1.0}


if __name__ == "__main__":
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Forward(sys.argv[1]))
