from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.output import replacing, same_place
from soccer_brains.files.reader import locate
from soccer_bringup.cli import hardware as shared
from soccer_bringup.cli import options, viewing

if TYPE_CHECKING:
    from soccer_bringup.backends.hardware.description import Hardware, Robot
    from soccer_bringup.backends.hardware.vision.journal import Entry

UNITS = {
    "top_speed": "m/s",
    "acceleration": "m/s²",
    "braking": "m/s²",
    "turning": "m/s² at the rim",
    "axle": "m of track",
    "gain": "of the speed that is asked for",
    "balance": "right wheel over left",
    "dead_band": "m/s",
    "delay": "s",
}
BALL_UNITS = {"drag": "per s", "deceleration": "m/s²", "wall_bounce": ""}


@click.command("calibrate")
@click.argument("robot")
@shared.file
@click.option(
    "--out",
    type=options.OUTPUT,
    default="calibrated.yaml",
    metavar="F",
    help="The pitch file to write (calibrated.yaml).",
)
@click.option("--from", "source", type=options.OUTPUT, metavar="RECORDING", help="Fit a recording, and drive nothing.")
@click.option("--speed-cap", type=options.Number(0.05, 10), help="In m/s, in place of the hardware file's.")
@click.option(
    "--duration", type=options.Number(1, 600), default=30, metavar="S", help="How long to watch the ball (30)."
)
@viewing.record
@shared.network
@options.force
@options.as_json
def command(
    robot: str,
    hardware: str,
    out: Path,
    source: Path | None,
    speed_cap: float | None,
    duration: float,
    record: Path | None,
    network: bool,
    force: bool,
    as_json: bool,
) -> int:
    """Measure a real robot, such as red_1, or the ball, and write a pitch file.

    The robot dashes across the pitch, as fast as the speed cap allows, so clear the pitch first. With `ball` as ROBOT
    nothing is driven: roll the ball, and bounce it squarely off the walls, several times.
    """
    from soccer_brains.files.pitch_file import load_pitch
    from soccer_bringup.backends.hardware.calibration.ball_fit import fit_ball
    from soccer_bringup.backends.hardware.calibration.log import Log
    from soccer_bringup.backends.hardware.calibration.pitch_text import pitch_text
    from soccer_bringup.backends.hardware.calibration.robot_fit import RobotFit, fit_robot
    from soccer_bringup.backends.hardware.file import load_hardware

    described = load_hardware(hardware)
    chosen = shared.driven_robot(described, robot, "ball")
    _check_outputs(out, record, source, locate("hardware", hardware), force)
    if source:
        from soccer_bringup.backends.hardware.recorded import read_sightings

        journal, faults = read_sightings(source), list[str]()
    else:
        capped = described._replace(speed_cap=speed_cap or described.speed_cap)
        journal, faults = _measure(capped, chosen, duration, network)
    if record and journal:
        from soccer_bringup.backends.hardware.recorded import write_sightings

        with viewing.writing("--record", record):
            write_sightings(record, journal, force)
    log = Log(described, [] if faults else journal)
    fit, ball = fit_robot(described, chosen, log) if chosen else RobotFit({}), fit_ball(described, log)
    if not faults and not (fit.values if chosen else ball):
        faults = [f"it was not seen to {'drive' if chosen else 'roll'} freely for long enough"]
    if not faults:
        with viewing.writing("--out", out), replacing(out) as draft:
            draft.write_text(text := pitch_text(described, chosen, fit, ball), "utf-8")
            try:
                load_pitch(str(draft))
            except BadInput as error:
                raise BadInput(
                    f"the fitted values give no valid pitch: {str(error).partition(': ')[2]}\n{text}"
                ) from None
    result: dict[str, Any] = {
        "robot": chosen.name if chosen else "ball",
        "faults": faults,
        "out": None if faults else str(out),
    }
    result |= {key: fit.values.get(key) for key in UNITS} | {"ball": {key: ball.get(key) for key in BALL_UNITS}}
    if as_json:
        options.print_json(result)
    else:
        click.echo("\n".join(_lines(result, described, fit.fastest)))
    return 1 if faults else 0


def _check_outputs(out: Path, record: Path | None, source: Path | None, hardware: Path, force: bool) -> None:
    if source and record:
        raise BadInput("--record: does not go with --from")
    for name, other in {"hardware file": hardware, "recording": source or record}.items():
        if other and same_place(out, other):
            raise BadInput(f"--out: {out}: is the {name} too")
    if out.is_dir():
        raise BadInput(f"--out: {out}: is a folder")
    viewing.check_new("--out", out, force)
    viewing.check_outputs(None, record, force)


def _measure(
    hardware: "Hardware", robot: "Robot | None", duration: float, network: bool
) -> tuple[list["Entry"], list[str]]:
    """The journal of the routine, or of watching the ball, and the faults that ended it."""
    from soccer_bringup.backends.hardware.calibration.routine import Routine
    from soccer_bringup.backends.hardware.calibration.task_runner import Halted, Watch

    runner = shared.new_runner(hardware, robot, network)
    journal = runner.vision.journal = []
    try:
        if robot:
            click.echo(f"stand clear: {robot.name} will dash at up to {hardware.speed_cap:g} m/s", err=True)
            return journal, runner.run(lambda now: Routine(hardware, robot, runner.vision, now)).faults
        click.echo(f"roll the ball, and bounce it off the walls, for {duration:g} s", err=True)
        runner.run(lambda now: Watch(now + duration))
        return journal, []
    except Halted as halt:
        return journal, list(halt.args)


def _lines(result: dict[str, Any], hardware: "Hardware", fastest: float) -> list[str]:
    if result["faults"]:
        return [f"{result['robot']}: {fault}" for fault in result["faults"]]
    robot, ball = result["robot"] != "ball", any(result["ball"].values())
    rows = [(key, result[key], unit) for key, unit in UNITS.items() if robot]
    rows += [(f"ball.{key}", result["ball"][key], unit) for key, unit in BALL_UNITS.items() if ball]
    lines = [
        f"{key:<18}{'not measured' if value is None else f'{value:.3g} {unit}'}".rstrip() for key, value, unit in rows
    ]
    if robot and result["top_speed"] is None:
        lines.append(f"top_speed is at least {fastest:.2g} m/s; finding it needs a higher speed cap, or more room")
    lines.append(f"wrote {result['out']}; name it as the hardware file's pitch")
    if result["delay"] is not None and abs(result["delay"] - hardware.delay) > 0.005:
        lines.append("if the hardware file gives a delay, remove it, so that the measured one counts")
    return lines
