"""The launch files as other ROS users expect to use them: included, and with `use_sim_time`."""

import json

import pytest
from ros.test_launch import BARE, alone, launch, pytestmark, setup_script  # noqa: F401

SHORT = {"lockstep": True, "duration": 1, "one_process": True, "result": "r.json"} | BARE
USERS_FILE = """
from ament_index_python import get_package_share_directory
from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch_ros.actions import SetParameter


def generate_launch_description():
    ours = PythonLaunchDescriptionSource(get_package_share_directory("swarm_soccer") + "/launch/match.launch.py")
    match = IncludeLaunchDescription(ours, launch_arguments={"seed": "3"}.items())
    return LaunchDescription([DeclareLaunchArgument("lab"), SetParameter("use_sim_time", True), match])
"""


@pytest.fixture
def ros2_launch(start, setup_script, harness, tmp_path):  # noqa: F811
    def ros2_launch(*words, **arguments):
        given = {"namespace": harness.namespace, "pitch": harness.pitch} | arguments
        command = ["ros2", "launch", *words, *(f"{name}:={value}" for name, value in given.items())]
        return start("bash", "-c", '. "$0" && exec "$@"', setup_script, *command, cwd=tmp_path)

    return ros2_launch


@pytest.mark.parametrize("words", [["match.launch.py"], ["lab", "match.launch.py"]], ids=["by path", "by package"])
def test_a_file_of_the_same_name_includes_ours(ros2_launch, harness, tmp_path, monkeypatch, words):
    index, share = tmp_path / "share/ament_index/resource_index/packages", tmp_path / "share/lab"
    for folder in (index, share):
        folder.mkdir(parents=True)
    (index / "lab").touch()
    ((share if "lab" in words else tmp_path) / "match.launch.py").write_text(USERS_FILE)
    monkeypatch.setenv("AMENT_PREFIX_PATH", str(tmp_path), prepend=":")
    ros2_launch(*words, lab="b12", **SHORT).ends()
    assert json.loads((tmp_path / "r.json").read_text()) == alone("swarm", "coach", harness.pitch, 3, 1)


def test_our_file_still_refuses_an_unknown_argument_when_it_is_named_by_path(ros2_launch, setup_script):  # noqa: F811
    [ours] = setup_script.parent.rglob("sim.launch.py")
    assert "lab: unknown argument" in ros2_launch(ours, lab="b12").ends(2)


def test_use_sim_time_is_taken_and_leaves_the_match_as_it_is(launch, harness, tmp_path):  # noqa: F811
    launch("match", use_sim_time=True, **SHORT).ends()
    assert json.loads((tmp_path / "r.json").read_text()) == alone("swarm", "coach", harness.pitch, 0, 1)
    assert "use_sim_time: expected" in launch("team", use_sim_time="soon").ends(2)
