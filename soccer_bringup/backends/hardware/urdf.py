"""A robot's URDF and its ros2_control settings, from the pitch file."""

from soccer_brains.pitch import Build

TIMEOUT = 0.2  # The controller stops a robot after this many seconds without a command.
WHEEL_SHARE = 0.05  # Of the robot's mass, for each wheel.
WHEEL_WIDTH = 0.1  # In body sizes.


def urdf(build: Build) -> str:
    """`base_link` is on the floor, under the middle of the axle."""
    size, radius, mass = build.size, build.wheel_radius, (1 - 2 * WHEEL_SHARE) * build.mass
    clearance = 0.2 * radius
    tall = build.height - clearance
    tipping = mass * (size**2 + tall**2) / 12
    body = _solid(
        f'xyz="0 0 {clearance + tall / 2:.4g}"',
        f'<box size="{size:.4g} {size:.4g} {tall:.4g}"/>',
        mass,
        (tipping, tipping, mass * size**2 / 6),
    )
    joints = "".join(
        f"""
    <joint name="{side}_wheel_joint">
      <command_interface name="velocity"/>
      <state_interface name="position"/>
      <state_interface name="velocity"/>
    </joint>"""
        for side in ("left", "right")
    )
    return f"""<?xml version="1.0"?>
<!-- Written by `soccer urdf`. -->
<robot name="soccer_robot">
  <link name="base_link"/>
  <link name="body">{body}
  </link>
  <joint name="body_joint" type="fixed">
    <parent link="base_link"/>
    <child link="body"/>
  </joint>{_wheel(build, "left", 1)}{_wheel(build, "right", -1)}
  <ros2_control name="motors" type="system">
    <hardware>
      <!-- This one only pretends. Put your motor driver's plug-in here. -->
      <plugin>mock_components/GenericSystem</plugin>
      <param name="calculate_dynamics">true</param>
    </hardware>{joints}
  </ros2_control>
</robot>
"""


def _wheel(build: Build, side: str, left: int) -> str:
    radius, width, mass = build.wheel_radius, WHEEL_WIDTH * build.size, WHEEL_SHARE * build.mass
    across, torque = mass * (3 * radius**2 + width**2) / 12, build.mass * build.acceleration * radius / 2
    shape = f'<cylinder radius="{radius:.4g}" length="{width:.4g}"/>'
    return f"""
  <link name="{side}_wheel">{_solid('rpy="1.5708 0 0"', shape, mass, (across, across, mass * radius**2 / 2))}
  </link>
  <joint name="{side}_wheel_joint" type="continuous">
    <parent link="base_link"/>
    <child link="{side}_wheel"/>
    <origin xyz="0 {left * build.axle / 2:.4g} {radius:.4g}"/>
    <axis xyz="0 1 0"/>
    <limit effort="{torque:.4g}" velocity="{build.top_speed / radius:.4g}"/>
  </joint>"""


def _solid(origin: str, shape: str, mass: float, inertia: tuple[float, float, float]) -> str:
    xx, yy, zz = inertia
    return f"""
    <visual><origin {origin}/><geometry>{shape}</geometry></visual>
    <collision><origin {origin}/><geometry>{shape}</geometry></collision>
    <inertial>
      <origin {origin}/>
      <mass value="{mass:.4g}"/>
      <inertia ixx="{xx:.3e}" iyy="{yy:.3e}" izz="{zz:.3e}" ixy="0" ixz="0" iyz="0"/>
    </inertial>"""


def controllers(build: Build) -> str:
    return f"""# Written by `soccer urdf --controllers`. The keys hold in any namespace, such as /red_1.
/**/controller_manager:
  ros__parameters:
    update_rate: 100
    diff_drive_controller:
      type: diff_drive_controller/DiffDriveController
    joint_state_broadcaster:
      type: joint_state_broadcaster/JointStateBroadcaster

/**/diff_drive_controller:
  ros__parameters:
    left_wheel_names: [left_wheel_joint]
    right_wheel_names: [right_wheel_joint]
    wheel_separation: {build.axle}
    wheel_radius: {build.wheel_radius}
    cmd_vel_timeout: {TIMEOUT}  # All that stops the robot when the radio fails. 0 would turn it off.
    enable_odom_tf: false  # Poses come from the camera.
    use_stamped_vel: true  # TwistStamped on cmd_vel. Only Humble has a choice.
    linear.x.has_velocity_limits: true  # Humble ignores the limits without it.
    linear.x.max_velocity: {build.top_speed}
    linear.x.min_velocity: {-build.top_speed}
"""
