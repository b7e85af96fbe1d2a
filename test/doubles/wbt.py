"""Reads a Webots world with its PROTOs, and builds its bodies in MuJoCo. It knows the nodes that our worlds use."""

import json
import math
import re
from itertools import product
from pathlib import Path
from typing import NamedTuple

from doubles.scene import springiness

TOKEN = re.compile(r'#.*|"(?:[^"\\]|\\.)*"|[\[\]{}]|[^\s,\[\]{}]+')
NUMBER = re.compile(r"-?[\d.]+(e[-+]?\d+)?$")
SUBSTEPS = 2  # MuJoCo's contacts are softer than ODE's, and need shorter steps.
MOTOR_LAG = 0.006  # ODE's motors have none.


class Node(NamedTuple):
    """Fields hold a node, a string, a flag, a tuple of numbers, or a list of nodes or of numbers."""

    kind: str
    fields: dict
    label: str = ""  # Its DEF name.
    exposed: frozenset | None = None  # The fields that a supervisor can reach, if it is made from a PROTO.

    def number(self, field, default=None):
        return self.fields[field][0] if field in self.fields else default


def read_world(path):
    tokens, protos, nodes = _tokens(path), {}, []
    while tokens:
        if tokens[-1] == "EXTERNPROTO":
            file = Path(path).parent / json.loads(tokens[-2])
            protos[file.stem] = file
            del tokens[-2:]
        else:
            node = _value(tokens, {})
            nodes.append(_instance(protos[node.kind], node) if node.kind in protos else node)
    return nodes


def _tokens(path):
    """Last first, so that the next is popped."""
    text = Path(path).read_text(encoding="ascii")
    assert text.startswith("#VRML_SIM R2025a utf8\n")
    return [token for token in reversed(TOKEN.findall(text)) if not token.startswith("#")]


def _expect(tokens, *words):
    for word in words:
        assert (found := tokens.pop()) == word, f"expected {word}, not {found}"


def _instance(file, node):
    tokens, interface = _tokens(file), {}
    _expect(tokens, "PROTO", node.kind, "[")
    while tokens[-1] != "]":
        _expect(tokens, "field")
        _, name = tokens.pop(), tokens.pop()
        interface[name] = _value(tokens, {})
    _expect(tokens, "]", "{")
    assert node.fields.keys() <= interface.keys()
    body = _value(tokens, interface | node.fields)
    assert tokens == ["}"]
    return body._replace(label=node.label, exposed=frozenset(interface))


def _value(tokens, bound):
    token = tokens.pop()
    if token == "IS":
        return bound[tokens.pop()]
    if token == "DEF":
        label = tokens.pop()
        return _value(tokens, bound)._replace(label=label)
    if token.startswith('"') or token in ("TRUE", "FALSE"):
        return json.loads(token if token.startswith('"') else token.lower())
    if NUMBER.match(token):
        numbers = [float(token)]
        while tokens and NUMBER.match(tokens[-1]):
            numbers.append(float(tokens.pop()))
        return tuple(numbers)
    if token == "[":
        items = []
        while tokens[-1] != "]":
            item = _value(tokens, bound)
            items += [item] if isinstance(item, Node) else item
        tokens.pop()
        return items
    _expect(tokens, "{")
    fields = {}
    while (name := tokens.pop()) != "}":
        fields[name] = _value(tokens, bound)
    return Node(token, fields)


def contact(info, first, second):
    """The friction and the bounce of two materials: the first entry that fits, or Webots' default."""
    for entry in info.fields.get("contactProperties", []):
        if {entry.fields["material1"], entry.fields["material2"]} == {first, second}:
            return entry.number("coulombFriction", 1.0), entry.number("bounce", 0.5)
    return 1.0, 0.5


class Builder:
    """MuJoCo's text for a world. Bodies and joints are named after the solids, and motors `ROBOT/MOTOR`.

    Contacts with the ball or a plane have the properties of their materials, and all others those of two robots.
    """

    def __init__(self, nodes):
        (info,) = (node for node in nodes if node.kind == "WorldInfo")
        self._geoms, self._motors = [], []
        solids = [node for node in nodes if "boundingObject" in node.fields]
        bodies = "".join(self._body(solid, solid, solid.fields["name"]) for solid in solids)
        timestep = info.number("basicTimeStep", 32) / 1000 / SUBSTEPS
        pairs = []
        for first, second in product(self._geoms, repeat=2):
            own_pair = first["top"].fields["boundingObject"].kind in ("Sphere", "Plane")
            moves = any("physics" in each["top"].fields for each in (first, second))
            if own_pair and moves and first["top"] is not second["top"] and (second, first) not in pairs:
                pairs.append((first, second))
        contacts = "".join(
            f'<pair geom1="{a["name"]}" geom2="{b["name"]}" {_surface(info, a["material"], b["material"], timestep)}/>'
            for a, b in pairs
        )
        self.text = f"""<mujoco>
          <compiler angle="radian"/><option timestep="{timestep}" integrator="implicitfast" cone="elliptic"/>
          <default><geom friction="{contact(info, "robot", "robot")[0]}" solref="{2 * timestep} 1"/></default>
          <worldbody>{bodies}</worldbody><contact>{contacts}</contact><actuator>{"".join(self._motors)}</actuator>
        </mujoco>"""

    def _body(self, solid, top, name, joint=""):
        physics, inertia, mass = solid.fields.get("physics"), "", ""
        if physics:
            assert physics.number("density") == -1
            joint, mass = joint or f'<freejoint name="{name}"/>', f'mass="{physics.number("mass")}"'
            if matrix := physics.fields.get("inertiaMatrix"):
                centre = _words(physics.fields["centerOfMass"])
                inertia = f'<inertial {mass} pos="{centre}" diaginertia="{_words(matrix[:3])}"/>'
        geoms = ""
        for geom in _geoms(solid.fields["boundingObject"]):
            material = solid.fields.get("contactMaterial", "default")
            self._geoms.append({"name": f"geom{len(self._geoms)}", "material": material, "top": top})
            geoms += f'<geom name="{self._geoms[-1]["name"]}" {geom} {mass}/>'
        limbs = "".join(self._limb(each, top) for each in solid.fields.get("children", []) if each.kind == "HingeJoint")
        return f'<body name="{name}" {_place(solid)}>{joint}{inertia}{geoms}{limbs}</body>'

    def _limb(self, hinge, top):
        """MuJoCo's motor is a spring on the speed, which needs some inertia in the gears to be stable."""
        (motor,), limb, about = hinge.fields["device"], hinge.fields["endPoint"], hinge.fields["jointParameters"]
        assert motor.kind == "RotationalMotor" and about.fields["anchor"] == limb.fields["translation"]
        name, torque = f"{top.fields['name']}/{motor.fields['name']}", motor.number("maxTorque", 10)
        radius = limb.fields["boundingObject"].fields["children"][0].number("radius")
        inertia = top.fields["physics"].number("mass") / 2 * radius**2
        self._motors.append(
            f'<velocity name="{name}" joint="{name}" kv="{inertia / MOTOR_LAG}" forcerange="{-torque} {torque}"/>'
        )
        axis = _words(about.fields.get("axis", (1, 0, 0)))
        return self._body(limb, top, name, f'<joint name="{name}" axis="{axis}" armature="{0.15 * inertia}"/>')


def _geoms(node, place=""):
    if node.kind in ("Group", "Pose"):
        assert not place, "Webots allows no Pose or Group within a Pose of a bounding object"
        return [
            geom for child in node.fields["children"] for geom in _geoms(child, _place(node) * (node.kind == "Pose"))
        ]
    size = {
        "Box": lambda: [side / 2 for side in node.fields["size"]],
        "Sphere": lambda: node.fields["radius"],
        "Cylinder": lambda: (node.number("radius"), node.number("height") / 2),
        "Plane": lambda: (0, 0, 1),
    }[node.kind]()
    return [f'type="{node.kind.lower()}" size="{_words(size)}" {place}']


def _surface(info, first, second, timestep):
    friction, bounce = contact(info, first, second)
    give = springiness(bounce, timestep) if bounce else f"{2 * timestep} 1"
    return f'solref="{give}" ' + (f'friction="{friction} {friction} 0 0 0"' if friction else 'condim="1"')


def _place(node):
    at, turn = node.fields.get("translation", (0, 0, 0)), node.fields.get("rotation", (0, 0, 1, 0))
    return f'pos="{_words(at)}" quat="{_words(quaternion(turn))}"'


def quaternion(rotation):
    *axis, angle = rotation
    return math.cos(angle / 2), *(each / math.hypot(*axis) * math.sin(angle / 2) for each in axis)


def _words(numbers):
    return " ".join(map(str, numbers))
