# Written by `soccer urdf --controllers`. The keys hold in any namespace, such as /red_1.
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
    wheel_separation: 0.07
    wheel_radius: 0.026
    cmd_vel_timeout: 0.2  # All that stops the robot when the radio fails. 0 would turn it off.
    enable_odom_tf: false  # Poses come from the camera.
    use_stamped_vel: true  # TwistStamped on cmd_vel. Only Humble has a choice.
    linear.x.has_velocity_limits: true  # Humble ignores the limits without it.
    linear.x.max_velocity: 1.2
    linear.x.min_velocity: -1.2
