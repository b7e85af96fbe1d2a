import click

from soccer_brains.files.reader import one_of, validate
from soccer_bringup.cli import options


@click.command("check")
@click.argument("robot")
@click.option("--hardware", default="", metavar="FILE", help="The hardware file.")
@click.option("--network", is_flag=True, help="Reach robots on other machines.")
@options.as_json
def command(robot: str, hardware: str, network: bool, as_json: bool) -> int:
    """Check a real robot's wiring, such as red_1's. It pivots slowly on each wheel, and needs ROS 2."""
    from soccer_bringup.backends.hardware.file import load_hardware
    from soccer_bringup.backends.hardware.ros.wiring_check_node import check_robot

    described = load_hardware(hardware)
    driven = {each.name: each for each in described.driven}
    chosen = driven[validate("ROBOT", one_of(driven), robot)]
    report = check_robot(described, chosen, network)
    if as_json:
        options.print_json({"robot": chosen.name, **report._asdict()})
    else:
        measured = [] if report.delay is None else [f"the delay is {report.delay * 1000:.0f} ms"]
        lines = [*measured, *(report.faults or ["wheels, id and heading are right"])]
        click.echo("\n".join(f"{chosen.name}: {line}" for line in lines))
    return 1 if report.faults else 0
