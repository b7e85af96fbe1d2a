from click.testing import CliRunner

from soccer_bringup.cli.commands import teams


def test_the_list_has_room_for_a_long_name_and_needs_no_description(tmp_path, monkeypatch):
    files = {"long_shots": "brain: idle\ndescription: Shoots on sight\n", "bare": "brain: idle\n"}
    for name, text in files.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    monkeypatch.setattr(teams, "shipped", lambda kind: {name: tmp_path / f"{name}.yaml" for name in files})
    listed = CliRunner().invoke(teams.command)
    assert listed.exit_code == 0 and listed.output.splitlines()[:2] == ["long_shots  Shoots on sight", "bare"]
