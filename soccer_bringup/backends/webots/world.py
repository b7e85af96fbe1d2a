"""A Webots project made from a pitch: the world, the robots' PROTOs and their controller. It needs no download.

- Wheels are hinges with motors, whose top speed and torque come from the robot's build. There is a skid at each end.
- The ball has its floor drag in the air too, and weighs 2.5% of the lightest robot.
- The kicker's plate is only drawn, and a keeper that dives has its arms up all the time.
- Walls are drawn low. The side walls reach higher than any kick, and the end walls to `wall_height`.
- A fallen robot is stood up where it lies after 1 s, plus the time of its longest jump.
"""

import math
import re
from collections.abc import Iterator
from itertools import combinations_with_replacement, pairwise
from pathlib import Path

from soccer_brains.errors import BadInput
from soccer_brains.files.output import own_files, replacing
from soccer_brains.geometry import Vec, polar
from soccer_brains.observation import robot_name
from soccer_brains.pitch import GRAVITY, Pitch, typical_drag
from soccer_bringup.backends.webots import wheels
from soccer_bringup.backends.webots.robot_proto import CONTROLLER, WHITE, full_height, proto
from soccer_bringup.backends.webots.vrml import HEADER, Text, Triple, block, node, shape
from soccer_bringup.messages import topics
from soccer_bringup.messages.json_records import plain
from soccer_sim.physics.scene import new_scene
from soccer_sim.rules.referee import new_referee, resume

WORLD = "worlds/soccer.wbt"
SUPERVISOR = "referee"
LONGEST_STEP = 10  # The longest physics step, in ms.
THICK = 0.5  # The thickness of walls, so that no ball crosses one within a step.
BALL_SHARE = 0.025  # The ball's mass as a share of the lightest robot's. Pitch files give none.
MATERIALS = ("ball", "robot", "wheel", "floor", "wall", "net")
GRASS, BOARD, ORANGE = (0.17, 0.52, 0.28), (0.15, 0.15, 0.17), (1.0, 0.6, 0.1)
TEAM_COLOURS = ((0.94, 0.28, 0.24), (0.18, 0.49, 0.96))


def project(pitch: Pitch) -> dict[str, str]:
    """The text of each file, by its place in the project's folder."""
    protos = {_proto_name(pitch, shirt): build for shirt, build in enumerate(pitch.builds)}
    imports = [f'EXTERNPROTO "../protos/{name}.proto"' for name in protos]
    referee = node("Robot", name=SUPERVISOR, controller="<extern>", supervisor=True)
    nodes = [*_world_settings(pitch), _floor(pitch), *_walls(pitch), *_bodies(pitch), referee]
    return {
        WORLD: "\n".join([HEADER, "", *imports, "", *nodes, ""]),
        **{f"protos/{name}.proto": proto(name, pitch, build) for name, build in protos.items()},
        f"controllers/{CONTROLLER}/{CONTROLLER}.py": Path(wheels.__file__).read_text(),
    }


def write_project(pitch: Pitch, folder: Path, force: bool = False) -> Path:
    """Write the project, and give the world's path."""
    files = project(pitch)
    old = own_files(folder, "|".join([*map(re.escape, files), r"protos/Soccer(Keeper|Defender|Forward)\.proto"]))
    if old and not force:
        raise BadInput(f"{old[0]} exists; choose another folder, or add --force")
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder) as draft:
        for name, text in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_text(text)
    return folder / WORLD


def basic_step(pitch: Pitch) -> int:
    """The longest step, in ms, of which a frame is a whole number."""
    frame = round(pitch.frame * 1000)
    if not math.isclose(frame, pitch.frame * 1000):
        raise BadInput(f"pitch: frame: Webots needs a whole number of milliseconds, not {pitch.frame:g} s")
    return max(step for step in range(1, LONGEST_STEP + 1) if frame % step == 0)


def _proto_name(pitch: Pitch, shirt: int) -> str:
    """Outfield players of one build share a PROTO."""
    if shirt == 0:
        return "SoccerKeeper"
    return "SoccerForward" if plain(pitch.builds[shirt]) == plain(pitch.builds[-1]) else "SoccerDefender"


def _world_settings(pitch: Pitch) -> list[Text]:
    info = node(
        "WorldInfo",
        title="swarm_soccer",
        basicTimeStep=basic_step(pitch),
        physicsDisableTime=0,  # Never: a sleeping ball would ignore a kick.
        lineScale=pitch.builds[0].size,
        contactProperties=[
            _contact(pitch, *pair) for pair in combinations_with_replacement(MATERIALS, 2) if pair[0] in MATERIALS[:3]
        ],
    )
    away, tilt = 1.45 * max(pitch.length, 1.6 * pitch.width), 0.9  # The camera looks down from the side at -y.
    sin, cos = math.sin(tilt / 2), math.cos(tilt / 2)
    norm = math.hypot(sin, sin, cos)
    camera = node(
        "Viewpoint",
        orientation=(-sin / norm, sin / norm, cos / norm, 2 * math.atan2(norm, cos)),
        position=(0, -away * math.cos(tilt), away * math.sin(tilt)),
        near=pitch.length / 100,
    )
    sun = node("DirectionalLight", direction=(0.3, 0.5, -1), intensity=2.5, ambientIntensity=1)
    return [info, camera, node("Background", skyColor=[(0.6, 0.7, 0.8)]), sun]


def _contact(pitch: Pitch, first: str, second: str) -> Text:
    """Every pair has an entry, since Webots' default is bouncy and has sounds that it downloads."""
    ball, grip = pitch.ball, max(1.0, 1.2 * max(build.acceleration for build in pitch.builds) / GRAVITY)
    friction, bounce = {
        ("ball", "floor"): (0.1, ball.floor_bounce),
        ("ball", "wall"): (0.1, ball.wall_bounce),
        ("ball", "net"): (0.1, ball.frame_bounce),
        ("ball", "robot"): (0.1, ball.robot_bounce),
        ("wheel", "floor"): (grip, 0),
        ("robot", "floor"): (0, 0),  # The skids.
    }.get((first, second), (0.1, 0))
    return node(
        "ContactProperties",
        material1=first,
        material2=second,
        coulombFriction=[friction],
        bounce=bounce,
        bounceVelocity=0.15,
        softCFM=0.0001,
        bumpSound="",
        rollSound="",
        slideSound="",
    )


def _floor(pitch: Pitch) -> Text:
    x, y, area, pen = pitch.length / 2, pitch.width / 2, pitch.penalty_area, pitch.length / 400
    lines = [[Vec(at, -y), Vec(at, y)] for at in (-x, 0, x)]
    lines.append([polar(math.tau * part / 32) * pitch.centre_radius for part in range(33)])
    box = [
        Vec(x, -area.width / 2),
        Vec(x - area.depth, -area.width / 2),
        Vec(x - area.depth, area.width / 2),
        Vec(x, area.width / 2),
    ]
    lines += [box, [-corner for corner in box]]
    chalk = [
        block((abs(b - a) + pen, pen, pen / 10), (*(a + b) * 0.5, 0), WHITE, math.atan2(b.y - a.y, b.x - a.x))
        for line in lines
        for a, b in pairwise(line)
    ]
    grass = node("Plane", size=(pitch.length + 4 * pitch.goal.depth, pitch.width + 2 * pitch.goal.depth))
    return node(
        "Solid",
        children=[shape(grass, GRASS), *chalk],
        name="floor",
        contactMaterial="floor",
        boundingObject=grass,
        locked=True,
    )


def _walls(pitch: Pitch) -> Iterator[Text]:
    """Walls are drawn low. The ball can leave only over an end wall or a goal, as the referee expects."""
    x, y, goal, cut = pitch.length / 2, pitch.width / 2, pitch.goal, pitch.corner_cut
    post, back = goal.width / 2, x + goal.depth
    tallest = max(full_height(pitch, build) for build in pitch.builds)
    fence = pitch.wall_height + tallest + pitch.kicker.top_speed**2 / GRAVITY
    low, net = min(pitch.wall_height, 1.5 * pitch.ball.radius), max(goal.height, tallest)
    half_way_round = {  # Anticlockwise: from, to, material, height, and the height that is drawn.
        "side": (Vec(-x, -y), Vec(x, -y), "wall", fence, low),
        "right corner": (Vec(x - cut, -y), Vec(x, cut - y), "wall", pitch.wall_height, low),
        "right end": (Vec(x, -y), Vec(x, -post), "wall", pitch.wall_height, low),
        "right net": (Vec(x + pitch.ball.radius / 10, -post), Vec(back, -post), "net", net, goal.height),
        "back net": (Vec(back, -post), Vec(back, post), "net", net, goal.height),
        "left net": (Vec(back, post), Vec(x + pitch.ball.radius / 10, post), "net", net, goal.height),
        "left end": (Vec(x, post), Vec(x, y), "wall", pitch.wall_height, low),
        "left corner": (Vec(x, y - cut), Vec(x - cut, y), "wall", pitch.wall_height, low),
    }
    skin = pitch.length / 400
    for end, label in ((1, "east"), (-1, "west")):
        for name, (start, stop, material, height, drawn) in half_way_round.items():
            if length := abs(stop - start):
                along = (stop - start) * (end / length)
                centre = (start + stop) * (end / 2) + Vec(along.y, -along.x) * (THICK / 2)
                face = block(
                    (length, skin, drawn),
                    (0, (THICK - skin) / 2, (drawn - height) / 2),
                    WHITE if material == "net" else BOARD,
                )
                size, heading = (length, THICK, height), math.atan2(along.y, along.x)
                yield _static_box(f"{label} {name}", material, size, (*centre, height / 2), heading, face)
        if tallest < goal.height:  # Or else the goal is open at the top, so that robots can enter it.
            size = (goal.depth, goal.width, pitch.ball.radius)
            bar = block((skin, goal.width, size[2]), (-end * (goal.depth - skin) / 2, 0, 0), WHITE)
            yield _static_box(
                f"{label} roof", "net", size, (end * (x + back) / 2, 0, goal.height + size[2] / 2), 0, bar
            )


def _static_box(name: str, material: str, size: Triple, at: Triple, heading: float, look: Text) -> Text:
    return node(
        "Solid",
        translation=at,
        rotation=(0, 0, 1, heading),
        children=[look],
        name=name,
        contactMaterial=material,
        boundingObject=node("Box", size=size),
        locked=True,
    )


def _bodies(pitch: Pitch) -> Iterator[Text]:
    """The ball and the robots, set out for the kick-off. Their DEF names are their names in capitals."""
    radius, loss = pitch.ball.radius, 1 - math.exp(-typical_drag(pitch))
    mass = BALL_SHARE * min(build.mass for build in pitch.builds)
    yield node(
        f"DEF {topics.BALL.upper()} Solid",
        translation=(0, 0, radius),
        children=[shape(node("Sphere", radius=radius, subdivision=3), ORANGE)],
        name=topics.BALL,
        contactMaterial="ball",
        boundingObject=node("Sphere", radius=radius),
        physics=node("Physics", density=-1, mass=mass, damping=node("Damping", linear=loss, angular=loss)),
    )
    scene = new_scene(pitch, 0)
    resume(new_referee(scene, 1.0), scene)
    for body in scene.bodies:
        name = robot_name(body.side, body.shirt)
        yield node(
            f"DEF {name.upper()} {_proto_name(pitch, body.shirt)}",
            translation=(*body.position, body.build.size / 2),
            rotation=(0, 0, 1, body.heading),
            name=name,
            teamColor=TEAM_COLOURS[body.side],
        )
