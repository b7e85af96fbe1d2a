"""The PROTO of one build of robot. Its origin is the middle of the cube at its base, about which a dive tips it."""

from textwrap import indent

from soccer_brains.pitch import Build, Pitch
from soccer_bringup.backends.webots.vrml import HEADER, Text, along_y, block, node, posed, shape
from soccer_bringup.backends.webots.wheels import MOTORS

CONTROLLER = "wheels"
WHEEL_SHARE = 0.05  # Of the robot's mass, in each wheel.
BODY_SHARE = 1 - 2 * WHEEL_SHARE
CLEARANCE, SKID, SKID_LIFT = 0.2, 0.15, 0.02  # Under the body; a skid's radius; under a skid. In wheel radii.
TREAD = 0.025  # The width that grips, in wheel radii. A wide tyre scrubs in a turn.
BLACK, STEEL, WHITE, YELLOW = (0.05, 0.05, 0.05), (0.6, 0.6, 0.65), (1.0, 1.0, 1.0), (1.0, 0.85, 0.1)
TEAM_COLOUR = Text("IS teamColor")
INTERFACE = """\
field SFVec3f    translation 0 0 0
field SFRotation rotation    0 0 1 0
field SFString   name        "robot"
field SFString   customData  ""
field SFColor    teamColor   1 1 1
"""


def full_height(pitch: Pitch, build: Build) -> float:
    """A robot that dives keeps its arms up."""
    return max(build.height, pitch.diving.reach) if build.dives else build.height


def centre_of_mass_height(build: Build) -> float:
    """The height of the centre of mass over the origin. It lies so low that the robot skids before it tips."""
    return build.wheel_radius / 4 - build.size / 2


def proto(name: str, pitch: Pitch, build: Build) -> str:
    size, floor, radius = build.size, -build.size / 2, build.wheel_radius
    bottom, top = floor + CLEARANCE * radius, floor + max(full_height(pitch, build), 2 * CLEARANCE * radius)
    hull = posed(node("Box", size=(size, size, top - bottom)), (0, 0, (top + bottom) / 2))
    skids = [
        posed(
            node("Sphere", radius=SKID * radius),
            (end * (size / 2 - SKID * radius), 0, floor + (SKID + SKID_LIFT) * radius),
        )
        for end in (1, -1)
    ]
    mass = BODY_SHARE * build.mass
    robot = node(
        "Robot",
        **{field: Text(f"IS {field}") for field in ("translation", "rotation", "name", "customData")},
        controller=CONTROLLER,
        children=[*_visuals(build, bottom, top), _wheel(build, MOTORS[0], 1), _wheel(build, MOTORS[1], -1)],
        contactMaterial="robot",
        boundingObject=node("Group", children=[hull, *skids]),
        physics=node(
            "Physics",
            density=-1,
            mass=mass,
            centerOfMass=[(0, 0, centre_of_mass_height(build))],
            inertiaMatrix=[(mass * size**2 / 6,) * 3, (0, 0, 0)],
        ),
    )
    return f"{HEADER}\n\nPROTO {name} [\n{indent(INTERFACE, '  ')}]\n{{\n{indent(robot, '  ')}\n}}\n"


def _visuals(build: Build, bottom: float, top: float) -> list[Text]:
    """The body in its kit, a white mark at the front of its top, the kicker's plate and a keeper's gloves."""
    size = build.size
    head = top - 0.3 * size * build.dives
    parts = [
        block((size, 0.98 * size, head - bottom), (0, 0, (head + bottom) / 2), TEAM_COLOUR),
        block((0.25 * size, 0.7 * size, 0.04 * size), (0.35 * size, 0, head), WHITE),
    ]
    if build.kicks:
        parts.append(block((0.04 * size, 0.8 * size, 0.3 * size), (size / 2, 0, bottom + 0.2 * size), STEEL))
    if build.dives:
        glove = (size, 0.4 * size, top - head)
        parts += [block(glove, (0, side * 0.3 * size, (top + head) / 2), YELLOW) for side in (1, -1)]
    return parts


def _wheel(build: Build, name: str, side: int) -> Text:
    radius = build.wheel_radius
    hub = (0, side * build.axle / 2, radius - build.size / 2)
    tyre = node("Cylinder", radius=radius, height=max(build.size - build.axle, 0.15 * radius))
    pull = (0.5 + WHEEL_SHARE / 2) * build.mass * build.acceleration  # Half of the robot, and this wheel's spin.
    return node(
        "HingeJoint",
        jointParameters=node("HingeJointParameters", axis=(0, 1, 0), anchor=hub),
        device=[
            node("RotationalMotor", name=name, maxVelocity=build.top_speed / radius, maxTorque=pull * radius, sound="")
        ],
        endPoint=node(
            "Solid",
            translation=hub,
            children=[along_y(shape(tyre, BLACK))],
            name=name,
            contactMaterial="wheel",
            boundingObject=along_y(node("Cylinder", radius=radius, height=TREAD * radius)),
            physics=node("Physics", density=-1, mass=WHEEL_SHARE * build.mass),
        ),
    )
