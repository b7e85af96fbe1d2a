from pathlib import Path

import click

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.team.saved_policy import is_policy
from soccer_bringup.cli import options, viewing

TEST_EPISODES = 200


@click.command("train")
@click.argument("task", default="Shoot")
@click.option("--out", type=options.OUTPUT, default="policy.npz", metavar="F", help="The file to write (policy.npz).")
@click.option(
    "--steps", type=options.Number(1, 10**10, int), default=1_000_000, help="Actions to learn from (1000000)."
)
@click.option("--controls", type=click.Choice(["skills", "wheels"]), default="skills", help="The kind of action.")
@click.option("--team", default="swarm", metavar="TEAM", help="Who plays the learner's other shirts (swarm).")
@click.option("--against", default="chaser", metavar="TEAM", help="The opponent (chaser), which may be a policy file.")
@click.option("--learners", metavar="NAMES", help="Who learns, such as red_outfield,blue_outfield for self-play.")
@click.option("--seed", type=options.Number(0, 2**32 - 1, int), default=0, help="Seed of all that is random.")
@options.pitch
@options.senses
@options.force
@options.as_json
def command(
    task: str,
    out: Path,
    steps: int,
    controls: str,
    team: str,
    against: str,
    learners: str | None,
    seed: int,
    pitch: str,
    senses: str,
    force: bool,
    as_json: bool,
) -> None:
    """Train a policy with PPO on a Gymnasium task, such as Shoot or Match. Ctrl-C keeps what it has learned."""
    if not is_policy(str(out)) or out.is_dir():
        raise BadInput(f"--out: {out}: expected a file whose name ends in .npz")
    viewing.check_new("--out", out, force)
    chosen = {"pitch": load_pitch(pitch), "senses": senses, "controls": controls, "red": team, "blue": against}

    from soccer_sim.learning.sb3 import export_policy
    from soccer_sim.learning.training import Training
    from soccer_sim.runner.progress import progress

    training = Training(task, chosen | ({"learners": learners.split(",")} if learners else {}), seed)
    try:
        with progress("steps", 0, steps) as report:
            training.learn(steps, report)
    finally:
        if training.model.num_timesteps:
            export_policy(training.model, out)
            click.echo(f"wrote {out}", err=True)
    means = training.test(TEST_EPISODES)
    if as_json:
        options.print_json({"policy": str(out), "episodes": TEST_EPISODES, "terms": means})
    else:
        goals = "{goal:.2f} goals an episode, and conceded {conceded:.2f}".format(**means)
        click.echo(f"In {TEST_EPISODES} fresh episodes its team scored {goals}.")
