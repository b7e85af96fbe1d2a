"""Our teams as programs on the AI World Cup's platform."""

import json
import math
import os
import socket
from collections import deque

import pytest
from bringup.backends.aiwc.programs import IDLE, PITCH
from command import soccer

from soccer_brains.files.guest import load_guest
from soccer_brains.files.team_file import load_team
from soccer_brains.geometry import Vec
from soccer_brains.observation import Command, Side
from soccer_bringup.backends.aiwc import contestant
from soccer_bringup.backends.aiwc.encoder import FrameEncoder, info_of
from soccer_bringup.backends.aiwc.latency import LatencyEstimator
from soccer_bringup.backends.hosting import hosted
from soccer_sim.match import Match
from soccer_sim.physics.robots import move
from soccer_sim.physics.scene import Body


def test_our_team_plays_as_a_program(tmp_path):
    launcher = tmp_path / "our team.py"
    assert soccer("participant", "chaser", "--write", launcher).returncode == 0 and os.access(launcher, os.X_OK)
    assert "already exists" in soccer("participant", "swarm", "--write", launcher).stderr
    with hosted(IDLE, load_guest(f"aiwc:{launcher}"), PITCH, 0, 40.0, reply_limit=60) as match:
        result = match.play()
    assert result["score"][1] >= 2 and result["score"][0] == 0 and result["stats"]["shots"][1] >= 2


def test_our_team_on_the_cube_platform_with_a_backlog(monkeypatch):
    match = Match(IDLE, IDLE, PITCH)
    info, frame = info_of(match, Side.RED, "KEY"), FrameEncoder(match, Side.RED).frame()
    del info["lockstep"], info["sliders_mass"]
    info |= {"field": [7.8, 4.65], "goal": [0.45, 1.0], "penalty_area": [0.9, 1.8], "robot_height": [0.09] * 5}
    monkeypatch.setattr(contestant, "WARM_UP", None)
    with socket.create_server(("127.0.0.1", 0)) as door:
        arguments = ["127.0.0.1", str(door.getsockname()[1]), "KEY"]
        ours = contestant.Contestant(load_team("chaser"), None, 0, arguments)
        with door.accept()[0] as peer, ours.socket:
            peer.sendall("".join(map(json.dumps, [info, frame, frame, frame])).encode())
            peer.shutdown(socket.SHUT_WR)
            with pytest.raises(SystemExit):
                ours.run()
            ours.socket.close()
            _, *calls = peer.makefile().read().split("aiwc.")
    assert [call.partition('("KEY"')[0] for call in calls] == ["get_info", "default_formation", "ready", "set_speeds"]
    speeds = [float(word) for word in calls[-1].rstrip(")").split(", ")[1:]]
    assert len(speeds) == 20 and not any(speeds[:16]) and any(speeds[16:])
    assert contestant.pitch_of(info).length == 7.8


@pytest.mark.parametrize(("real", "assumed"), [(0, 1), (1, 0), (3, 1), (1, 1)])
def test_the_lag_of_commands_is_found(real, assumed):
    latency, on_the_way = LatencyEstimator(PITCH, assumed), deque([Command()] * real)
    body = Body(build=PITCH.builds[2], facing=Vec(1.0, 0.0))
    for frame in range(60):
        latency.update([body.heading] * 5, False)
        on_the_way.append(Command(left=math.sin(frame / 2), right=0.5))
        latency.command([on_the_way[-1]] * 5)
        body.command = on_the_way.popleft()
        move(PITCH, body, PITCH.frame)
    assert latency.frames == real
