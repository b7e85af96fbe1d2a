"""The settings that other people's programs read: diff_drive_controller's and RViz's."""

import pytest

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import config_folder, read_yaml
from soccer_bringup.backends.hardware.urdf import controllers

# From diff_drive_controller_parameter.yaml of each release. Kilted has neither switch, and acts as if both were on.
DEFAULT_SWITCHES = {
    "humble": {"use_stamped_vel": True, "linear.x.has_velocity_limits": False},
    "jazzy": {"linear.x.has_velocity_limits": True},
}
DOUBLES = ("wheel_separation", "wheel_radius", "cmd_vel_timeout", "linear.x.max_velocity", "linear.x.min_velocity")


def drive_settings(pitch, folder):
    (folder / "controllers.yaml").write_text(controllers(load_pitch(pitch).builds[1]))
    return read_yaml(folder / "controllers.yaml")["/**/diff_drive_controller"]["ros__parameters"]


@pytest.mark.parametrize("release", DEFAULT_SWITCHES)
def test_the_drive_takes_stamped_commands_and_limits_them(release, tmp_path):
    settings = DEFAULT_SWITCHES[release] | drive_settings("vsss3", tmp_path)
    assert all(settings[switch] is True for switch in DEFAULT_SWITCHES[release])
    assert (settings["linear.x.min_velocity"], settings["linear.x.max_velocity"]) == (-1.2, 1.2)


def test_a_whole_number_in_the_pitch_file_reaches_the_controller_as_a_double(tmp_path):
    (tmp_path / "pitch.yaml").write_text("robots: {defender: {top_speed: 2}}\n")
    settings = drive_settings(str(tmp_path / "pitch.yaml"), tmp_path)
    assert settings["linear.x.max_velocity"] == 2 and {type(settings[name]) for name in DOUBLES} == {float}


def test_rviz_is_told_to_show_its_docks():
    """RViz leaves the flags uninitialised when the file lacks them."""
    window = read_yaml(config_folder() / "match.rviz")["Window Geometry"]
    assert window["Hide Left Dock"] is False and window["Hide Right Dock"] is False
