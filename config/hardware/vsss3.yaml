# Three of our robots against three that someone else drives, under an overhead camera. Copy it, and see
# docs/robots.md. Every key is listed at the end. Lengths in m, times in s.
format: 1
pitch: vsss3

camera:
  address: 224.5.23.2
  port: 10006  # SSL-Vision's. vss-vision sends to 10015.
  red: yellow  # The colour that our side `red` wears.

# delay: 0.06  # From a command to the picture that shows it. `soccer calibrate` puts it in the pitch file.
speed_cap: 0.5  # Of each wheel's rim. Raise it once every robot has passed `soccer check`.
drive: twist_stamped  # Or twist or wheels; or serial or udp, as in radio.yaml.
# buttons: [/door/emergency_stop]  # No robot moves unless each of these keeps publishing false.
# referee: 224.5.23.2:10003  # Obey the league's VSSReferee.

robots:  # Shirt 0 is the keeper. A robot with no topic or radio_id is only watched.
  red_0: {id: 0, topic: /red_0/diff_drive_controller/cmd_vel}
  red_1: {id: 1, topic: /red_1/diff_drive_controller/cmd_vel}
  red_2: {id: 2, topic: /red_2/diff_drive_controller/cmd_vel}
  blue_0: {id: 0}
  blue_1: {id: 1}
  blue_2: {id: 2}

# KEYS, with their defaults in brackets. NAME is red_0, blue_2 and so on.
#   pitch: a shipped pitch, or a pitch file from this file's folder. It gives the robots' sizes, speeds and devices.
#       Its frame is at most 0.05 s.
#   camera.address, .port (224.5.23.2, 10006): where SSL-Vision's packets come: a multicast group, or an address of
#       this machine. vss-vision uses port 10015.
#   camera.interface (any): the address of the network card on which to join the group.
#   camera.red (yellow): the colour that red wears; blue wears the other.
#   poses.ball: in place of camera: the topic of the ball's pose.
#   poses.type (pose_stamped): or pose_with_covariance_stamped or transform_stamped, for all pose topics.
#   origin ([0, 0, 0]): in the frame of the camera or the poses: the centre spot, and in degrees the way that red
#       attacks first.
#   delay (the pitch file's calibration, or 0.06): from sending a command to receiving the picture that shows it, at
#       most 0.3 s.
#   position_noise, heading_noise (0.002, 0.02): standard deviations in a picture, in m and rad.
#   speed_cap (0.5): of each wheel's rim, in m/s. Both wheels slow alike, so a robot keeps to its curve.
#   kick_cap (2): of a kicked ball, in m/s.
#   drive (twist_stamped): or twist, wheels, serial or udp. radio.yaml has the keys of the last two.
#   wheels_time_out (false): must be true with wheels, serial and udp: you confirm that the robots stop by themselves
#       when commands do.
#   buttons (none): topics of emergency stop buttons that must be heard for any robot to move.
#   referee (none): ADDRESS:PORT of VSSReferee's commands. The pitch must have the league's rules.
#   robots.NAME.id: its id in the camera's packets.
#   robots.NAME.pose: with poses, the topic of its pose.
#   robots.NAME.turned (0): degrees from its front to its marker's, anticlockwise.
#   robots.NAME.topic, .drive (none, drive): where and how it is driven. Nothing else may publish there, so avoid
#       ROBOT/cmd_vel, which teleop programs use.
