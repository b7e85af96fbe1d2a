"""All that the operator's page shows."""

from collections.abc import Sequence
from typing import Any

from soccer_brains.observation import Side, attack_direction, robot_names
from soccer_brains.pitch import Restart
from soccer_brains.restarts import has_restart
from soccer_bringup.backends.hardware.description import SLOWEST_CAP
from soccer_bringup.backends.hardware.game.controls import fastest_cap
from soccer_bringup.backends.hardware.game.health import camera_health, robot_health
from soccer_bringup.backends.hardware.game.match import HardwareMatch


def report(game: HardwareMatch, teams: Sequence[str], hazards: list[str], now: float) -> dict[str, Any]:
    pitch, seen, awarded = game.pitch, game.seen, game.referee.awarded
    names, size = robot_names(pitch.players), [build.size for build in (*pitch.builds, *pitch.builds)]
    spots = awarded.spots if awarded else {}
    return {
        "pitch": {
            "length": pitch.length,
            "width": pitch.width,
            "centre_radius": pitch.centre_radius,
            "corner_cut": pitch.corner_cut,
            "goal": [pitch.goal.depth, pitch.goal.width],
            "area": [pitch.penalty_area.depth, pitch.penalty_area.width],
            "ball_radius": pitch.ball.radius,
            "red_attacks": attack_direction(pitch, Side.RED, seen.game.half),
        },
        "teams": teams,
        "score": [seen.game.red_goals, seen.game.blue_goals],
        "clock": seen.game.clock,
        "stage": game.stage,
        "advice": "" if game.guard.armed else game.advice.partition("; ")[2],
        "hazards": hazards,
        "league": bool(game.hardware.referee),
        "restarts": [restart.name.lower() for restart in Restart if has_restart(pitch, restart)],
        "ball": seen.ball.position if game.ball_seen else None,
        "ball_spot": awarded.ball if awarded else None,
        "bodies": [
            [names[index], *robot.position, robot.heading, size[index]] for index, robot in enumerate(seen.robots)
        ],
        "spots": [[names[index], *spot.position, spot.heading, size[index]] for index, spot in spots.items()],
        "robots": [health._asdict() for health in robot_health(game, now)],
        "camera": camera_health(game, now)._asdict(),
        "cap": [SLOWEST_CAP, game.guard.speed_cap, fastest_cap(game)],
        "log": list(game.log),
    }
