"""`soccer calibrate`, on robots in MuJoCo whose true values the hardware file does not know."""

import json
import math

import pytest

pytest.importorskip("mujoco", reason="the simulated hardware needs MuJoCo")
pytest.importorskip("rosbags", reason="recordings need rosbags")

from click.testing import CliRunner
from doubles.calibration import TRUTH, cleared, drive_routine, hidden, roll_ball
from doubles.hardware import MujocoMatch

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.reader import shipped
from soccer_bringup.backends.hardware.calibration.ball_fit import _restitution
from soccer_bringup.backends.hardware.calibration.log import Log
from soccer_bringup.backends.hardware.calibration.robot_fit import fit_robot
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_bringup.backends.hardware.recorded import write_sightings
from soccer_bringup.cli.commands.calibrate import command

EXAMPLE = load_hardware("vsss3")
ROBOT = [key for key in TRUTH if key not in ("drag", "wall_bounce")]


def calibrate(folder, *words):
    given = [*words, "--hardware", folder / "lab.yaml", "--out", folder / "fitted.yaml", "--json"]
    return json.loads(CliRunner().invoke(command, list(map(str, given)), catch_exceptions=False).output)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """A folder in which red_1 and then the ball have been calibrated, and the results."""
    folder, hardware = tmp_path_factory.mktemp("lab"), EXAMPLE._replace(speed_cap=3.0)
    (folder / "discs.yaml").write_text("base: vsss3\nboxes: false")  # Its wall_bounce is the share that is seen.
    text = shipped("hardware")["vsss3"].read_text()
    (folder / "lab.yaml").write_text(text.replace("pitch: vsss3", "pitch: discs.yaml"))
    write_sightings(folder / "robot.mcap", drive_routine(hardware, cleared(*hidden(TRUTH), 0, 1))[1], False)
    journal, bounce = roll_ball(hardware, cleared(*hidden(TRUTH), 0), rolls=4)
    write_sightings(folder / "ball.mcap", journal, False)
    robot = calibrate(folder, "red_1", "--from", folder / "robot.mcap")
    (folder / "lab.yaml").write_text(text.replace("pitch: vsss3", "pitch: fitted.yaml"))
    return folder, robot, calibrate(folder, "ball", "--from", folder / "ball.mcap", "--force")["ball"], bounce


def test_each_hidden_value_is_found_within_a_tenth(lab):
    _, robot, ball, bounce = lab
    assert {key: robot[key] for key in ROBOT} == pytest.approx({key: TRUTH[key] for key in ROBOT}, rel=0.1)
    assert ball["drag"] == pytest.approx(TRUTH["drag"], rel=0.1) and ball["deceleration"] < 0.02
    assert ball["wall_bounce"] == pytest.approx(bounce, rel=0.1)


def test_a_bounce_with_spin_gives_back_the_restitution_that_was_measured_in_firasim():
    assert _restitution(load_pitch("firasim3"), 0.8, 0.25) == pytest.approx(0.5, rel=0.1)


def test_the_pitch_file_keeps_both_fits_and_makes_the_robot_drive_as_it_is_told(lab):
    hardware, (truth, imperfections) = load_hardware(str(lab[0] / "lab.yaml")), hidden(TRUTH)
    assert (hardware.delay, hardware.pitch.ball.drag) == pytest.approx((TRUTH["delay"], TRUTH["drag"]), rel=0.1)
    assert [build.top_speed for build in hardware.pitch.builds] == pytest.approx([TRUTH["top_speed"]] * 3, rel=0.1)
    assert {each.drive_axle for each in hardware.driven} == {0.07}  # As the robots' own controllers have it.
    match = MujocoMatch(hardware, "idle", "idle", imperfections=imperfections, truth=truth)
    match.physical.scene.place_robot(1, -0.5, 0.3, 0.0)
    match.wait(0.3)
    match.game.take_by_hand(1, match.physical.now)
    for _ in range(100):
        match.game.drive_by_hand(1, 0.6, 0.0, match.physical.now)
        match.step()
    robot = match.physical.scene.robot(1)
    assert robot.speed == pytest.approx(0.3, rel=0.03) and abs(robot.heading) < 0.1


def test_an_existing_file_and_a_recording_without_the_robot_lose_nothing(lab):
    folder, before = lab[0], (lab[0] / "fitted.yaml").read_text()
    with pytest.raises(BadInput, match="already exists"):
        calibrate(folder, "red_1", "--from", folder / "robot.mcap")
    result = calibrate(folder, "red_2", "--from", folder / "robot.mcap", "--force")
    assert "not seen to drive" in result["faults"][0] and (folder / "fitted.yaml").read_text() == before


def test_the_routine_keeps_to_the_cap_touches_nothing_and_claims_no_top_speed_that_it_did_not_reach():
    physical = cleared(*hidden(TRUTH), 0, 1)
    physical.scene.place_robot(5, 0.2, 0.1, 0.0)
    physical.scene.place_ball(-0.1, 0.35)
    routine, journal = drive_routine(EXAMPLE, physical)
    log = Log(EXAMPLE, journal)
    assert not routine.faults and max(max(map(abs, each[2:])) for each in log.drives[1]) == pytest.approx(0.5)
    assert (
        math.dist(physical.scene.robot(5)[:2], (0.2, 0.1)) + math.dist(physical.scene.ball()[:2], (-0.1, 0.35)) < 0.002
    )
    assert all(abs(seen.position.y) < 0.6 and abs(seen.position.x) < 0.75 for seen, *_ in log.robots["yellow 1"])
    fit = fit_robot(EXAMPLE, EXAMPLE.robots[1], log)
    assert "top_speed" not in fit.values and fit.values["gain"] == pytest.approx(TRUTH["gain"], rel=0.1)


@pytest.mark.parametrize(
    ("fault", "words"), [("swapped", "does not go the way"), ("flat", "does not move"), ("lifted", "off the pitch")]
)
def test_the_routine_gives_up_on_a_faulty_robot_where_it_stands(fault, words):
    pitch, imperfections = hidden(TRUTH)
    imperfections.wiring = {1: {fault}}
    start = (physical := cleared(pitch, imperfections, 0, 1)).scene.robot(1)
    [found] = drive_routine(EXAMPLE, physical)[0].faults
    assert words in found and math.dist(start[:2], physical.scene.robot(1)[:2]) < 0.05
