"""Experiment 1: the genetic algorithm moves the waypoints to shorten a string of journeys."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from statistics import fmean

from soccer_brains.pitch import Pitch
from soccer_brains.player import Skills
from soccer_brains.team.lineup import Team
from soccer_sim.papers.experiments.adaptation import figures, variants
from soccer_sim.papers.experiments.adaptation.course import AREA_PENALTY, Course, Run, run_course, trail
from soccer_sim.papers.experiments.adaptation.variants import Setup, Summary
from soccer_sim.report import Figure, Report
from soccer_sim.report.pitch import draw_pitch
from soccer_sim.report.significance import t_test
from soccer_sim.report.style import BLUE, GREY, ORANGE, legend_below, with_interval
from soccer_sim.runner import Runner
from soccer_sim.tuning.evolution import Trial, Values, evolve, new_trial, select
from soccer_sim.tuning.team_genes import TeamGenes

ORIGINAL = {name: each.default for name, each in Skills.settings.items() if name.startswith("waypoint_")}
FRESH_COURSES = 100
DRAWN_LEGS = 14
TABLE_I = (  # Population, destinations, generations, improvement and p.
    (40, 50, 100, -0.0053, 0.608),
    (100, 100, 100, 0.0189, 0.161),
    (100, 50, 200, 0.0521, 0.002),
    (200, 200, 200, 0.0188, 0.162),
    (100, 50, 800, 0.0370, 0.025),
)


def run(runner: Runner, setup: Setup, population: int, destinations: int, generations: int) -> tuple[Summary, Report]:
    original = setup.variant(**ORIGINAL)
    genome = TeamGenes(original, setup.pitch.players, only=list(ORIGINAL))

    def drive(teams: Sequence[Team], trial: Trial) -> list[list[Run]]:
        """Each team's runs. A unit of effort is a course, of which a defender and a forward drive half each."""
        each = 2 * trial.effort
        courses = [Course(trial.seed + n, (destinations + n % 2) // 2, team) for team in teams for n in range(each)]
        rows = variants.map_all(runner, partial(run_course, setup.pitch), courses, trial.name)
        return [[Run(**row) for row in rows[start : start + each]] for start in range(0, len(rows), each)]

    def score(members: list[Values], trial: Trial) -> list[float]:
        """The share of the original's time that each saves on the same course."""
        usual, *times = (_means(runs)["charged"] for runs in drive([original, *map(genome.express, members)], trial))
        return [1.0 - time / usual for time in times]

    history = list(islice(evolve(genome.genes, score, population, setup.seed), generations))
    best = select(genome.genes, score, history, setup.seed).values
    teams = {"original": original, "tuned": genome.express(best)}
    before, after = drive(list(teams.values()), new_trial("confirmation", setup.seed, FRESH_COURSES))
    drawn = [Course(setup.seed, DRAWN_LEGS, team) for team in teams.values()]
    played = variants.play_variants(runner, setup, teams, variants.usual_rivals(original))
    summary = {
        **setup.summary(),
        "search": {"population": population, "destinations": destinations, "generations": generations},
        "waypoints": {"original": ORIGINAL, "tuned": best},
        "legs": {"original": _means(before), "tuned": _means(after)},
        "improvement": {measure: _improvement(before, after, measure) for measure in ("time", "charged")},
        "history": [{"best": each.scores[0], "median": each.scores[population // 2]} for each in history],
        "effects": variants.effects(played, {"tuned": "original"}),
    }
    trails = variants.map_all(runner, partial(trail, setup.pitch), drawn, "trails")
    return summary, _report(setup.pitch, summary, dict(zip(teams, trails, strict=True)))


def _means(runs: Sequence[Run]) -> Summary:
    return {measure: fmean(getattr(each, measure) for each in runs) for measure in ("time", "trespasses", "charged")}


def _improvement(before: Sequence[Run], after: Sequence[Run], measure: str) -> Summary:
    """The time saved, as a share of the original's."""
    usual = _means(before)[measure]
    pairs = zip(before, after, strict=True)
    return t_test((getattr(old, measure) - getattr(new, measure)) / usual for old, new in pairs)


def _report(pitch: Pitch, summary: Summary, trails: Summary) -> Report:
    search = summary["search"]
    page = figures.new_report(
        "Tuned waypoints",
        summary,
        f"A lone robot drives to random destinations round the penalty areas, and is fined {AREA_PENALTY:g} s for a "
        "leg that enters one. The best waypoints then meet the original ones on "
        f"{FRESH_COURSES * search['destinations']:,} fresh destinations, and in matches.",
    )
    rows = [
        [label, *search.values(), with_interval(gain, "+.2%"), figures.p_text(gain["p"])]
        for label, gain in zip(("travel time", "with the fines"), summary["improvement"].values(), strict=True)
    ]
    rows += [["the paper's Table I", *sizes, f"{gain:+.2%}", figures.p_text(p)] for *sizes, gain, p in TABLE_I]
    page.table("Time saved on fresh destinations", ["", *search, "improvement", "p"], rows)
    rows = [
        [
            name,
            *(summary["waypoints"][name][gene] for gene in ORIGINAL),
            f"{leg['time']:.3f}",
            f"{leg['trespasses']:.1%}",
        ]
        for name, leg in summary["legs"].items()
    ]
    page.table("The waypoints, in body sizes", ["", *ORIGINAL, "s a leg", "legs that enter an area"], rows)
    page.plot("The search. Each generation has its own destinations", partial(_draw_search, summary["history"]), (8, 3))
    page.plot("One course", partial(_draw_trails, pitch, trails), (8, 5))
    figures.add_effects(page, "In matches: original to tuned", summary["effects"])
    return page


def _draw_search(history: Sequence[Summary], figure: Figure) -> None:
    axes = figure.subplots()
    for name, colour in (("median", GREY), ("best", BLUE)):
        axes.plot(range(1, len(history) + 1), [100 * each[name] for each in history], ".-", color=colour, label=name)
    axes.set(xlabel="generation", ylabel="% of time saved, with the fines")
    axes.locator_params(axis="x", integer=True)
    axes.legend(frameon=False)


def _draw_trails(pitch: Pitch, trails: Summary, figure: Figure) -> None:
    axes = figure.subplots()
    draw_pitch(axes, pitch)
    for (name, places), colour in zip(trails.items(), (ORANGE, BLUE), strict=True):
        axes.plot(*zip(*places, strict=True), color=colour, linewidth=1, label=name)
    legend_below(figure)
