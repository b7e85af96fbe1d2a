"""Plays one robot with our senses, signals and skills, by topics alone: it imports nothing of swarm_soccer.

ros2 launch swarm_soccer match.launch.py outside:=red_4 senses:=camera
python3 examples/outside_striker.py red_4
"""

import sys
from contextlib import suppress
from functools import partial

import rclpy
from nav_msgs.msg import Odometry
from rclpy.executors import ExternalShutdownException
from rclpy.node import Node
from sensor_msgs.msg import JointState


def numbers(message):
    return dict(zip(message.name, message.velocity, strict=True))


class Striker(Node):
    def __init__(self, robot):
        super().__init__(robot)
        self.latest = {}
        self.signals = self.create_publisher(JointState, f"{robot}/set_signal", 1)
        self.intents = self.create_publisher(JointState, f"{robot}/set_intent", 1)
        self.create_subscription(Odometry, f"{robot}/estimate/ball", partial(self.hear, "ball"), 1)
        self.create_subscription(JointState, f"{robot}/game", partial(self.hear, "game"), 1)
        self.create_subscription(JointState, f"{robot}/team_signals", partial(self.hear, "team"), 1)

    def hear(self, name, message):
        """Answer once a frame's three messages are here: the signal first, since the intent ends the frame."""
        self.latest[name] = message
        if sum(each.header.stamp == message.header.stamp for each in self.latest.values()) == 3:
            ball, game, team = (self.latest.pop(name) for name in ("ball", "game", "team"))
            answers = self.decide(ball.pose.pose.position, numbers(game), numbers(team))
            for publisher, answer in zip((self.signals, self.intents), answers, strict=True):
                publisher.publish(JointState(header=game.header, name=list(answer), velocity=list(answer.values())))

    def decide(self, ball, game, team):
        """Shoot when it can. Leave the ball to a teammate who claims it, and wait upfield as open for a pass."""
        if game["has_ball"] or game["is_taker"]:
            return {}, {"shoot": 1}
        if any(claims for name, claims in team.items() if name.endswith("/claim")):
            return {"openness": 3}, {"run": 1, "x": (ball.x + game["goal_x"]) / 2, "y": -ball.y / 2}
        return {}, {"intercept": 1}


if __name__ == "__main__":
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Striker(sys.argv[1]))
