<?xml version="1.0"?>
<!-- Written by `soccer urdf`. -->
<robot name="soccer_robot">
  <link name="base_link"/>
  <link name="body">
    <visual><origin xyz="0 0 0.0401"/><geometry><box size="0.075 0.075 0.0698"/></geometry></visual>
    <collision><origin xyz="0 0 0.0401"/><geometry><box size="0.075 0.075 0.0698"/></geometry></collision>
    <inertial>
      <origin xyz="0 0 0.0401"/>
      <mass value="0.36"/>
      <inertia ixx="3.149e-04" iyy="3.149e-04" izz="3.375e-04" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="body_joint" type="fixed">
    <parent link="base_link"/>
    <child link="body"/>
  </joint>
  <link name="left_wheel">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.026" length="0.0075"/></geometry></visual>
    <collision><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.026" length="0.0075"/></geometry></collision>
    <inertial>
      <origin rpy="1.5708 0 0"/>
      <mass value="0.02"/>
      <inertia ixx="3.474e-06" iyy="3.474e-06" izz="6.760e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="left_wheel_joint" type="continuous">
    <parent link="base_link"/>
    <child link="left_wheel"/>
    <origin xyz="0 0.035 0.026"/>
    <axis xyz="0 1 0"/>
    <limit effort="0.026" velocity="46.15"/>
  </joint>
  <link name="right_wheel">
    <visual><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.026" length="0.0075"/></geometry></visual>
    <collision><origin rpy="1.5708 0 0"/><geometry><cylinder radius="0.026" length="0.0075"/></geometry></collision>
    <inertial>
      <origin rpy="1.5708 0 0"/>
      <mass value="0.02"/>
      <inertia ixx="3.474e-06" iyy="3.474e-06" izz="6.760e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
  </link>
  <joint name="right_wheel_joint" type="continuous">
    <parent link="base_link"/>
    <child link="right_wheel"/>
    <origin xyz="0 -0.035 0.026"/>
    <axis xyz="0 1 0"/>
    <limit effort="0.026" velocity="46.15"/>
  </joint>
  <ros2_control name="motors" type="system">
    <hardware>
      <!-- This one only pretends. Put your motor driver's plug-in here. -->
      <plugin>mock_components/GenericSystem</plugin>
      <param name="calculate_dynamics">true</param>
    </hardware>
    <joint name="left_wheel_joint">
      <command_interface name="velocity"/>
      <state_interface name="position"/>
      <state_interface name="velocity"/>
    </joint>
    <joint name="right_wheel_joint">
      <command_interface name="velocity"/>
      <state_interface name="position"/>
      <state_interface name="velocity"/>
    </joint>
  </ros2_control>
</robot>
