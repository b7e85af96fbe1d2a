import json
import math
import random
import shlex
import subprocess
import time
from dataclasses import replace
from itertools import islice, product
from pathlib import Path
from statistics import fmean

import pytest
from click.testing import CliRunner
from command import SOCCER, environment
from scipy import stats

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team
from soccer_brains.files.team_text import team_file_text
from soccer_brains.pitch import Role
from soccer_bringup.cli.commands.tune import command
from soccer_sim.tuning import output
from soccer_sim.tuning.evolution import Gene, evolve, select
from soccer_sim.tuning.gradient import climb
from soccer_sim.tuning.pool import Pairing, Played, Pool
from soccer_sim.tuning.team_genes import TeamGenes
from soccer_sim.tuning.tuner import compare

TINY = "--generations 2 --population 4 --games 1 --confirm 2 --duration 0.2 --jobs 1"
GENES = [Gene(f"x{index}", -5, 5, 0, 1) for index in range(12)]

BRAIN = """
import math
from enum import IntEnum

from neighbour_of_tuned import WORD
from soccer_brains.intent import Action, Intent
from soccer_brains.native import Record, setting
from soccer_brains.player import Player
from soccer_brains.world import World

class Press(IntEnum):
    NEVER = 0
    CONDITIONAL = 2
    PERMANENT = 5

class Memory(Record):
    press: Press = setting(0, 5, "when it presses", Press.CONDITIONAL)
    markers: int = setting(0, 4, "how many mark", 1)
    reach: float = setting(0, math.inf, "how far it goes", 3.0)
    bold: bool = setting(0, 1, "whether it dares")

def think(mind: Memory, me: Player, world: World) -> Intent:
    return Intent(Action.INTERCEPT, WORD, world.ball.position)
"""


def closeness(values):
    return -sum((value - 2) ** 2 for value in values.values())


def exactly(fitness):
    return lambda members, trial: [fitness(values) for values in members]


def search(genes, score, generations, population=24, seed=0):
    return list(islice(evolve(genes, score, population, seed), generations))


@pytest.fixture
def tune(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(arguments):
        result = CliRunner().invoke(command, shlex.split(arguments), standalone_mode=False, catch_exceptions=False)
        return result.stdout[result.stdout.rfind("\n{") + 1 :] if "--json" in arguments else result.stdout

    return run


def test_without_noise_it_converges_as_the_mutations_shrink_themselves():
    history = search(GENES, exactly(closeness), 120)
    best = [generation.scores[0] for generation in history]
    assert best == sorted(best)
    assert best[-1] > -0.05 > -30 > best[0]
    assert history[-1].chance * history[-1].magnitude < 0.25 * history[0].chance * history[0].magnitude


def test_mutations_grow_when_they_are_too_small():
    genes = [gene._replace(step=0.01) for gene in GENES]
    assert search(genes, exactly(closeness), 40)[-1].magnitude > 2


def test_a_generation_is_two_elites_a_quarter_crossed_and_mutants_on_fresh_seeds():
    seen = []

    def score(members, trial):
        seen.append((members, trial))
        return [closeness(values) for values in members]

    first, _ = search(GENES, score, 2)
    (starters, first_trial), (members, second_trial) = seen
    assert starters[0] == {gene.name: 0 for gene in GENES}
    assert members[:2] == first.members[:2]
    better = first.members[:12]
    inherited = [all(any(each[name] == child[name] for each in better) for name in child) for child in members[2:]]
    assert inherited == [True] * 6 + [False] * 16
    assert abs(first_trial.seed - second_trial.seed) > 10**6


def test_in_heavy_noise_it_gains_and_the_final_choice_beats_the_luckiest_member():
    def noisy(members, trial):
        rng = random.Random(trial.seed)
        return [closeness(values) + rng.gauss(0, 25 / math.sqrt(trial.effort)) for values in members]

    runs = [search(GENES, noisy, 25, 48, seed) for seed in range(8)]
    chosen = fmean(closeness(select(GENES, noisy, history, seed).values) for seed, history in enumerate(runs))
    luckiest = fmean(closeness(max(history, key=lambda each: each.scores[0]).members[0]) for history in runs)
    assert chosen > -12  # The start has -48.
    assert chosen > luckiest + 2


def test_genes_keep_their_limits_switches_flip_and_failures_die_out():
    genes = [Gene("edge", 0, 1, 0.5, 0.3), Gene("switch", 0, 1, 0, 0.35, True), Gene("risky", -9, 9, 0, 1)]
    score = exactly(lambda values: -math.inf if values["risky"] > 1 else sum(values.values()))
    history = search(genes, score, 30)
    members = [values for generation in history for values in generation.members]
    assert {values["switch"] for values in members} == {0, 1}
    assert all(0 <= values["edge"] <= 1 for values in members)
    assert select(genes, score, history, 0).values == {"edge": 1, "switch": 1, "risky": pytest.approx(1, abs=0.1)}


def test_mirrored_pairs_find_more_than_evolution_in_as_many_noisy_games():
    def one_game_each(members, trial):
        rng = random.Random(trial.seed)
        return [closeness(values) + rng.gauss(0, 60 / math.sqrt(trial.effort)) for values in members]

    def one_game_a_pair(pairs, trial):
        rng = random.Random(trial.seed)
        return [closeness(first) - closeness(second) + rng.gauss(0, 60) for first, second in pairs]

    evolved = [
        select(GENES, one_game_each, search(GENES, one_game_each, 25, 48, seed), seed).values for seed in range(6)
    ]
    climbed = [list(islice(climb(GENES, one_game_a_pair, 48, seed), 25))[-1] for seed in range(6)]
    assert fmean(map(closeness, climbed)) > 0.5 * fmean(map(closeness, evolved))  # Both are below 0.


def test_a_climb_keeps_the_limits_flips_a_switch_and_stays_put_without_a_lead():
    genes = [Gene("edge", 0, 1, 0.5, 0.3), Gene("switch", 0, 1, 0, 0.35, True)]

    def lead(pairs, trial):
        assert all(0 <= values["edge"] <= 1 for pair in pairs for values in pair)
        return [sum(first.values()) - sum(second.values()) for first, second in pairs]

    assert list(islice(climb(genes, lead, 32, 0), 40))[-1] == {"edge": 1, "switch": 1}
    assert next(climb(genes, lambda pairs, trial: [0] * len(pairs), 32, 0)) == {"edge": 0.5, "switch": 0}


def test_genes_are_chosen_by_pattern():
    def names(only=(), fix=()):
        return [gene.name for gene in TeamGenes(load_team("swarm"), 3, only, fix).genes]

    assert names(fix=["formation"]) == list(load_team("swarm").declared())
    assert names(["shot_[dw]*", "*.lane"], ["*width", "formation.1"]) == ["shot_depth", "formation.2.lane"]


def test_the_formation_changes_only_if_its_genes_do(tmp_path):
    genome = TeamGenes(load_team("swarm"), 5)
    start = {gene.name: gene.start for gene in genome.genes}
    assert team_file_text(genome.express(start)) == team_file_text(genome.team)
    team = genome.express(start | {"formation.1.lane": -0.21, "formation.2.role": 0})
    (tmp_path / "team.yaml").write_text(team_file_text(team))
    assert load_team(str(tmp_path / "team.yaml")).formation[:2] == ((Role.DEFENDER, -0.21), (Role.DEFENDER, 1 / 3))
    (tmp_path / "team.yaml").write_text("brain: swarm\nformation: [{role: forward, lane: 2}]")
    with pytest.raises(BadInput, match=r"formation\.0\.lane: must be from -0\.5 to 0\.5"):
        load_team(str(tmp_path / "team.yaml"))


def test_a_team_with_data_and_python_players_comes_out_whole(tmp_path):
    (tmp_path / "brain.py").write_text(BRAIN)
    (tmp_path / "neighbour_of_tuned.py").write_text("WORD = 'chasing'")
    (tmp_path / "team.yaml").write_text("brain: playbook\nkeeper: trees\nplayers: {4: think}")
    (tmp_path / "elsewhere").mkdir()
    genome = TeamGenes(load_team(f"{tmp_path}/team.yaml+{tmp_path}/brain.py"), 5)
    (generation,) = search(genome.genes, exactly(lambda values: values["bold"] + values["press"]), 1, 200)
    teams = [genome.express(values) for values in generation.members]
    assert {team.parameters["press"].name for team in teams} == {"NEVER", "CONDITIONAL", "PERMANENT"}
    assert {type(team.parameters["markers"]) for team in teams} == {int}
    assert teams[0].parameters["bold"] is True
    called = output.save(teams[0], judged([]), tmp_path / "elsewhere/tuned.yaml", force=False)
    assert load_team(called) == teams[0]
    assert teams[0].data.keys() == {"playbook", "trees"}


@pytest.mark.parametrize(("opponents", "senses"), [("a", "x"), ("ab", "xy"), ("abcd", "xyz"), ("abcd", "xy")])
def test_a_round_of_the_pool_has_every_pairing_once(opponents, senses):
    pool = Pool(dict.fromkeys(opponents), dict.fromkeys(senses), load_pitch("aiwc"))
    assert sorted(pool.pairings()) == list(product(opponents, senses))


def played(scored, conceded):
    return Played(Pairing("coach", "perfect"), scored, conceded)


def judged(games):
    return compare(Pool({"coach": None}, {"perfect": None}, None), games)


def test_fitness_has_a_slope_in_a_rout_and_a_steeper_one_in_a_close_game():
    assert 0 < played(11, 1).fitness - played(10, 1).fitness < played(3, 2).fitness - played(2, 2).fitness


def test_the_gain_is_judged_by_a_paired_t_test():
    rng = random.Random(1)
    games = [(played(rng.randint(0, 5), 2), played(rng.randint(2, 7), 2)) for _ in range(30)]
    expected = stats.ttest_rel([after.fitness for _, after in games], [before.fitness for before, _ in games])
    assert judged(games)["p"] == pytest.approx(expected.pvalue)
    assert output.conclusion(judged(games)).startswith("Gain confirmed")
    assert output.conclusion(judged([pair[::-1] for pair in games])).startswith("No gain: the tuned team is worse")
    assert output.conclusion(judged([*games[:3], *(pair[::-1] for pair in games[:2])])).startswith("No gain confirmed")
    assert not judged([(played(0, 0), played(1, 0))] * 2)["confirmed"]


def test_it_cures_a_hobbled_team_and_confirms_the_gain(tune):
    Path("slow.yaml").write_text("brain: chaser\nparameters: {top_spin: 1}")
    sizes = "--generations 4 --population 10 --games 2 --confirm 24 --duration 40 --jobs 1"
    summary = json.loads(tune(f"slow.yaml --against idle --only top_spin {sizes} --json"))
    assert summary["confirmed"]
    assert summary["pairings"][0]["tuned"]["goals"][0] > summary["pairings"][0]["start"]["goals"][0]
    tuned = load_team(summary["team_file"])
    assert (summary["team_file"], tuned.name) == ("slow-tuned.yaml", "slow-tuned")
    assert summary["genes"] == {"top_spin": [1, tuned.parameters["top_spin"]]}
    assert tuned.parameters["top_spin"] > 1.5


def test_it_plays_every_opponent_under_each_senses_and_says_when_there_is_no_gain(tune):
    Path("sharp.yaml").write_text("base: perfect")
    text = tune(f"idle --against idle chaser --senses perfect --senses sharp.yaml {TINY} --out run")
    assert "No gain confirmed" in text
    assert "No gain confirmed" in Path("run/idle-tuned.yaml").read_text()
    rows = {path.stem: list(map(json.loads, path.read_text().splitlines())) for path in Path("run").glob("*.jsonl")}
    fresh = [row["task"] for row in rows.pop("confirmation-after-2")]
    met = sorted((game["member"], game["opponent"], game["senses"], game["red"]) for game in fresh)
    assert met == sorted(product((0, 1), ("idle", "chaser"), ("perfect", "sharp"), (False, True)))
    assert not {game["seed"] for game in fresh} & {row["task"]["seed"] for part in rows.values() for row in part}
    assert json.loads(Path("run/summary.json").read_text())["games_played"] == len(fresh) + sum(map(len, rows.values()))


def test_a_killed_run_resumes_to_the_same_team_with_other_jobs_and_generations(tune, tmp_path):
    common = "chaser --against chaser --population 6 --games 1 --confirm 2 --duration 30 --json"
    whole = json.loads(tune(f"{common} --generations 3 --jobs 1"))
    arguments = [*SOCCER, "tune", *f"{common} --generations 999".split()]
    with subprocess.Popen([*arguments, "--jobs", "2", "--out", "run"], env=environment()) as process:
        while process.poll() is None and not Path("run/generation-2.jsonl").exists():
            time.sleep(0.01)
        process.kill()
    resumed = json.loads(tune(f"{common} --generations 3 --jobs 1 --out run"))
    assert resumed | {"team_file": ""} == whole | {"team_file": ""}
    assert Path(resumed["team_file"]).read_text() == Path(whole["team_file"]).read_text()
    with pytest.raises(BadInput, match="holds a different run: seed was 0"):
        tune(f"{common} --seed 1 --out run")


def test_self_play_cures_a_hobbled_team_with_no_other_opponent(tune):
    Path("slow.yaml").write_text("brain: chaser\nkeeper: idle\nparameters: {top_spin: 1}")
    sizes = "--generations 6 --population 60 --games 1 --confirm 40 --duration 60 --jobs 1"
    summary = json.loads(tune(f"slow.yaml --self-play 1 --only top_spin {sizes} --json"))
    assert (summary["against"], summary["confirmed"]) == (["start"], True)
    assert load_team(summary["team_file"]).parameters["top_spin"] > 1.5


def test_the_pool_of_self_play_grows_and_a_run_resumes_with_more_rounds(tune):
    Path("sharp.yaml").write_text("base: perfect")
    sizes = "--generations 3 --population 10 --games 1 --confirm 2 --duration 20 --jobs 1"
    common = f"chaser --against idle --senses perfect --senses sharp.yaml {sizes} --json"
    whole = json.loads(tune(f"{common} --self-play 3"))
    assert whole["against"] == ["idle", "start", "champion-1", "reply-1", "champion-2", "reply-2"]
    assert [reply["round"] for reply in whole["replies"]] == [1, 2]
    tune(f"{common} --self-play 2 --out run")
    resumed = json.loads(tune(f"{common} --self-play 3 --out run --force"))
    assert resumed | {"team_file": ""} == whole | {"team_file": ""}
    assert load_team("run/pool/reply-2.yaml").parameters != load_team("run/pool/champion-2.yaml").parameters
    Path("run/confirmation-after-2-rounds-of-3.jsonl").unlink()
    parts = {path.stem: path.read_text().splitlines() for path in Path("run").glob("*.jsonl")}
    assert whole["games_played"] == sum(map(len, parts.values()))
    met = [json.loads(row)["task"] for name, rows in parts.items() if name.startswith("self-play") for row in rows]
    assert {game["senses"] for game in met} == {"perfect", "sharp"}
    assert {game["opponent"] for game in met} & {"champion-1", "reply-1", "champion-2", "reply-2"}


@pytest.mark.parametrize(
    ("arguments", "games"),
    [("--against coach", 400), ("--against coach vsss:team", 20), ("--confirm 7 --against aiwc:team.py", 7)],
)
def test_the_confirmation_is_short_against_an_outside_program(arguments, games):
    assert command.make_context("tune", ["swarm", *arguments.split()]).params["confirm"] == games


def test_it_needs_opponents_or_self_play(tune):
    with pytest.raises(BadInput, match="--against: missing"):
        tune("swarm")


def test_an_ai_world_cup_program_can_be_an_opponent(tune):
    Path("guest.py").write_text("from participant import Participant\nParticipant().run()")
    summary = json.loads(tune(f"idle --against aiwc:guest.py {TINY} --generations 1 --reply-limit 60 --json"))
    assert (summary["against"], summary["pairings"][0]["games"], summary["failures"]) == (["guest"], 2, [])
    with pytest.raises(BadInput, match=r"aiwc:guest\.py"):
        tune("aiwc:guest.py --against idle")


def test_no_team_file_is_overwritten_unasked(tune):
    kept = Path("idle-tuned.yaml")
    kept.write_text("mine")
    with pytest.raises(BadInput, match=r"idle-tuned\.yaml: already exists"):
        tune(f"idle --against idle {TINY}")
    team = replace(load_team("idle"), name="late")
    assert [output.save(team, judged([]), kept, force=False) for _ in range(2)] == ["idle-tuned-2.yaml"] * 2
    assert kept.read_text() == "mine"
    tune(f"idle --against idle {TINY} --force")
    assert load_team(str(kept)).name == "idle-tuned"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--only shot_dept", "--only: 'shot_dept' matches no gene; did you mean 'shot_depth'"),
        ("--fix runs formaton", "--fix: 'formaton' matches no gene; did you mean 'formation'"),
        ("--only runs --fix 'r*'", "--fix: leaves no gene"),
        ("--against coach swam", "did you mean 'swarm'"),
        ("--save missing/team.yaml", "the folder missing does not exist"),
        ("--save team.py", r"expected the name of a \.yaml file"),
        ("--self-play 100 --games 20", "--self-play, .* games is more than 1,000,000"),
        ("--games 1000 --out run", "games is more than 1,000,000"),
    ],
)
def test_bad_input_is_refused_before_any_work(tune, tmp_path, arguments, message):
    with pytest.raises(BadInput, match=message):
        tune(f"swarm --against coach {arguments}")
    assert not list(tmp_path.iterdir())


def test_a_link_to_itself_is_refused_as_the_teams_folder(tune, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(BadInput, match="the folder loop does not exist"):
        tune("swarm --against coach --out run --save loop/team.yaml")
