import click

from soccer_bringup.cli import hardware as shared
from soccer_bringup.cli import options


@click.command("check")
@click.argument("robot")
@shared.file
@shared.network
@options.as_json
def command(robot: str, hardware: str, network: bool, as_json: bool) -> int:
    """Check a real robot's wiring, such as red_1's. It pivots slowly on each wheel."""
    from soccer_bringup.backends.hardware.calibration.task_runner import Halted
    from soccer_bringup.backends.hardware.calibration.wiring_check import Check, Report
    from soccer_bringup.backends.hardware.file import load_hardware

    described = load_hardware(hardware)
    chosen = shared.driven_robot(described, robot)
    assert chosen
    runner = shared.new_runner(described, chosen, network)
    try:
        report = runner.run(lambda now: Check(described, chosen, runner.vision, now)).report()
    except Halted as halt:
        report = Report(list(halt.args))
    if as_json:
        options.print_json({"robot": chosen.name, **report._asdict()})
    else:
        measured = [] if report.delay is None else [f"the delay is {report.delay * 1000:.0f} ms"]
        lines = [*measured, *(report.faults or ["wheels, id and heading are right"])]
        click.echo("\n".join(f"{chosen.name}: {line}" for line in lines))
    return 1 if report.faults else 0
