# Three of our robots against three that someone else drives, under an overhead camera. Copy it, and see
# docs/robots.md for every key. Lengths in m, times in s.
format: 1
pitch: vsss3

camera:
  address: 224.5.23.2
  port: 10006  # SSL-Vision's. vss-vision sends to 10015.
  red: yellow  # The colour that our side `red` wears.

delay: 0.06  # From a command to the picture that shows it. `soccer check` measures it.
speed_cap: 0.5  # Of each wheel's rim. Raise it once every robot has passed `soccer check`.
drive: twist_stamped  # Or twist, or wheels.
# buttons: [/door/emergency_stop]  # No robot moves unless each of these keeps publishing false.

robots:  # Shirt 0 is the keeper. A robot with no topic is only watched.
  red_0: {id: 0, topic: /red_0/diff_drive_controller/cmd_vel}
  red_1: {id: 1, topic: /red_1/diff_drive_controller/cmd_vel}
  red_2: {id: 2, topic: /red_2/diff_drive_controller/cmd_vel}
  blue_0: {id: 0}
  blue_1: {id: 1}
  blue_2: {id: 2}
