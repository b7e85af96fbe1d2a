import itertools
import unicodedata
from pathlib import Path

import pytest

from soccer_brains.errors import BadInput
from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.playbook_file import PLAYBOOK
from soccer_brains.files.reader import config_folder, shipped
from soccer_brains.files.senses_file import load_senses
from soccer_brains.files.team_file import load_team
from soccer_brains.files.team_text import team_file_text
from soccer_brains.files.trees_file import TREES_FILE
from soccer_brains.geometry import distance
from soccer_brains.observation import Side
from soccer_brains.pitch import Role
from soccer_brains.team.lineup import new_squad
from soccer_bringup.backends.hardware.file import load_hardware
from soccer_sim.arena import load_model

TEAM = "name: Atlético\nbrain: swarm\nkeeper: line\nparameters:\n  pass_speed: 0.5\n  runs: false\n"
KINDS = {
    "teams/trees.yaml": load_team,
    "pitches/vsss3.yaml": load_pitch,
    "senses/camera.yaml": load_senses,
    "trees/subramanian.yaml": TREES_FILE.load,
    "playbooks/standard.yaml": PLAYBOOK.load,
    "hardware/vsss3.yaml": load_hardware,
    "arena.yaml": lambda name: load_model(Path(name)),
}
ALIASES = "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(15))


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "my file.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return save


def test_a_team_file_reaches_the_players(saved):
    formation = "formation: [centre defender, left forward, centre forward, right forward]\n"
    team = load_team(saved(TEAM + "  turn_gain: 9\n" + formation))
    players = list(new_squad(team, load_pitch("aiwc"), Side.RED, 0).players)
    assert team.name == "Atlético"
    assert (players[1].tactic.state.pass_speed, players[1].tactic.state.runs) == (0.5, False)
    assert players[0].skills.turn_gain == 9
    assert [player.role for player in players] == [Role.KEEPER, Role.DEFENDER, *[Role.FORWARD] * 3]


@pytest.mark.parametrize(
    "content",
    [
        TEAM.encode("utf-8-sig"),
        TEAM.encode("utf-16"),
        TEAM.replace("\n", "\r\n"),
        TEAM.replace("0.5", "5e-1  # Gently."),
        TEAM.replace("false", "no").replace("swarm", "Swarm "),
        "---\n" + TEAM.rstrip(),
        TEAM.replace("0.5", "0,5"),
        TEAM.replace("0.5", "'0.5'\t").replace("swarm", "“swarm”"),
        TEAM.replace(" ", "\u00a0"),
        unicodedata.normalize("NFD", TEAM),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_team(content, saved):
    assert load_team(saved(content)) == load_team(saved(TEAM))


@pytest.mark.parametrize(("sample", "load"), KINDS.items())
def test_every_kind_of_file_keeps_the_same_rules(sample, load, saved):
    text = (config_folder() / sample).read_text(encoding="utf-8")
    assert repr(load(saved(text.replace("\n", "\r\n").encode("utf-8-sig")))) == repr(load(saved(text)))
    for content, message in [
        (text + "descripton: x", "descripton: unknown key; did you mean 'description'"),
        ("novelty: 1\nformat: 2", "format: this release reads format 1, not 2"),
    ]:
        with pytest.raises(BadInput, match=f"my file.yaml: {message}"):
            load(saved(content))


@pytest.mark.parametrize("name", ["007", "1.10", "2027-01-01", "true"])
def test_a_name_stays_as_it_is_typed(name, saved):
    assert load_team(saved(f"name: {name}\nbrain: idle")).name == name


@pytest.mark.parametrize("name", shipped("teams"))
def test_a_printed_team_reads_back(name, saved):
    text = team_file_text(load_team(name))
    assert team_file_text(load_team(saved(text))) == text


@pytest.mark.parametrize(
    ("load", "content", "message"),
    [
        (load_team, "brain: swam", "brain: unknown name 'swam'; did you mean 'swarm'"),
        (load_team, "name: x", "brain: missing"),
        (load_team, "brain: swarm\nkeper: line", "keper: unknown key; did you mean 'keeper'"),
        (load_team, "brain: swarm\nbrain: coach", "line 2: brain: duplicate key, first given on line 1"),
        (load_team, "brain: swarm\nparameters: {pass_speed: .nan}", "parameters.pass_speed: expected a number"),
        (load_team, "brain: swarm\nparameters: {pass_speed: 7}", "parameters.pass_speed: must be from 0.1 to 1"),
        (load_team, "brain: swarm\nparameters: {runs: 7}", "parameters.runs: expected true or false"),
        (load_team, "brain: swarm\nformation: [left foward]", "formation.0: .* did you mean 'left forward'"),
        (load_team, "brain: !!python/object/apply:os.getcwd []", "line 1: could not determine a constructor"),
        (load_team, "", "expected lines of the form"),
        (load_team, "a: " + "[" * 5000, "levels of nesting"),
        (load_team, "a: &a [*a]", "levels of nesting"),
        (load_team, "brain: 0x" + "f" * 4000, "line 1: a number of more than 1000 digits"),
        (load_team, ALIASES, "more than 20000 keys and values"),
        (load_team, "brain: swarm\nparameters:\n\truns: no", "line 3: indented with a tab"),
        (load_team, "```yaml\nbrain: swarm\n```", "line 1: .* remove the lines of ```"),
        (load_team, "brain: swarm\nparameters: {pass_speed: 0,5}", "line 2: parameters.pass_speed: .* write 0.5"),
        (load_team, "brain: swarm\nparameters:\n  ample_margin: 1,000", "ambiguous; write 1.000 or 1000"),
        (load_team, 'brain: "\\e[2J"', r"unknown name '\\x1b\[2J'"),
        (load_team, "brain: aiwc:program.py", "never names a program"),
        (load_team, "#" * 300_000, "larger than the limit"),
        (load_team, "name: Atlético".encode("latin-1"), "line 1: .* save the file as UTF-8"),
        (load_team, "brain: !!bool x", "not valid YAML"),
        (load_team, "format: 2\nbrain: swarm", "format: this release reads format 1"),
        (load_senses, "sight: 100", "sight: has no effect without onboard"),
        (load_pitch, "length: -3", "length: must be from"),
        (load_pitch, "players: 12", "players: must be from 2 to 11"),
        (load_pitch, "players: 2.5", "players: expected a whole number"),
        (load_pitch, "goal: {width: 7}", "goal.width: 7 is more than the pitch's width"),
        (load_pitch, "goal: 3", "goal: expected lines of the form"),
        (load_pitch, "robots: {forward: {top_sped: 1}}", "robots.forward.top_sped: .* did you mean 'top_speed'"),
        (load_pitch, "restarts: {penalty: {ball: [1]}}", r"restarts.penalty.ball: expected \[x, y\]"),
    ],
    ids=lambda given: str(given)[:30] if isinstance(given, str) else "",
)
def test_a_mistake_is_named_with_its_file_and_field(load, content, message, saved):
    with pytest.raises(BadInput, match=f"my file.yaml: .*{message}"):
        load(saved(content))


def test_a_pitch_file_changes_only_what_it_names(saved):
    pitch = load_pitch(saved("length: 12\nrobots: {forward: {top_speed: 3}}"))
    assert (pitch.length, pitch.width) == (12, 6.045)
    assert [build.top_speed for build in pitch.builds] == [1.8, 2.1, 2.1, 3, 3]
    assert pitch.layouts[0].facing[0].position.x == pytest.approx(-3.8 * 12 / 7.8)


@pytest.mark.parametrize("players", range(2, 12))
def test_no_set_piece_overlaps_robots(players, saved):
    for layout in load_pitch(saved(f"players: {players}")).layouts:
        places = [layout.ball, *(spot.position for spot in layout.taking), *(-spot.position for spot in layout.facing)]
        assert len(places) == 2 * players + 1
        assert min(distance(a, b) for a, b in itertools.combinations(places, 2)) > 0.18
