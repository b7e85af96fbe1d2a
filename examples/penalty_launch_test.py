"""A launch_testing test to copy: your node takes a penalty, late in a match that it is losing, and must score.

launch_test examples/penalty_launch_test.py
"""

import json
import sys
import unittest
from pathlib import Path

import rclpy
from ament_index_python import get_package_share_directory
from launch.actions import ExecuteProcess, IncludeLaunchDescription, SetEnvironmentVariable
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch_testing.actions import ReadyToTest
from rcl_interfaces.srv import SetParametersAtomically
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.task import Future
from sensor_msgs.msg import JointState
from std_msgs.msg import String
from std_srvs.srv import Trigger

from launch import LaunchDescription

NAMESPACE = "penalty_test"
YOUR_NODE = [sys.executable, str(Path(__file__).with_name("outside_striker.py")), "red_4"]
MATCH = {"outside": "red_4", "blue": "idle", "paused": "true", "lockstep": "true", "stay": "true"}
MATCH |= {"namespace": NAMESPACE, "one_process": "true", "viewer": "false", "markers": "false"}
PATIENCE = 300.0  # Real seconds. The first launch may have to compile.


def generate_test_description():
    ours = PythonLaunchDescriptionSource(f"{get_package_share_directory('swarm_soccer')}/launch/match.launch.py")
    return LaunchDescription(
        [
            SetEnvironmentVariable("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST"),
            IncludeLaunchDescription(ours, launch_arguments=MATCH.items()),
            ExecuteProcess(cmd=[*YOUR_NODE, "--ros-args", "-r", f"__ns:=/{NAMESPACE}"], output="screen"),
            ReadyToTest(),
        ]
    )


class PenaltyTest(unittest.TestCase):
    def setUp(self):
        rclpy.init()
        self.addCleanup(rclpy.shutdown)
        self.node = rclpy.create_node("test", namespace=NAMESPACE)

    def wait(self, future):
        rclpy.spin_until_future_complete(self.node, future, timeout_sec=PATIENCE)
        self.assertTrue(future.done(), "nothing came in time")
        return future.result()

    def next_message(self, kind, topic, **qos):
        message = Future()
        subscription = self.node.create_subscription(kind, topic, message.set_result, QoSProfile(depth=1, **qos))
        self.wait(message)
        self.node.destroy_subscription(subscription)
        return message.result()

    def call(self, service, kind, **request):
        client = self.node.create_client(kind, service)
        self.assertTrue(client.wait_for_service(PATIENCE), f"there is no service {service}")
        return self.wait(client.call_async(kind.Request(**request)))

    def arrange(self, service, **values):
        named = [rclpy.Parameter(name, value=each).to_parameter_msg() for name, each in values.items()]
        result = self.call(service, SetParametersAtomically, parameters=named).result
        self.assertTrue(result.successful, result.reason)

    def test_the_striker_equalises(self):
        self.next_message(JointState, "red_4/command")  # Your node has joined, so lock-step will wait for it.
        self.arrange("set_game", clock=595.0, blue_goals=1)
        self.arrange("award", restart="penalty", side="red")
        self.arrange("place", blue_0=[-4.8, 0.8])  # The keeper stands well to one side.
        self.call("resume", Trigger)
        result = self.next_message(String, "result", durability=DurabilityPolicy.TRANSIENT_LOCAL)
        self.assertEqual(json.loads(result.data)["score"], [1, 1])
