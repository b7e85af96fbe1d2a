format: 1
name: "playbook"
brain: "playbook"
keeper: "line"
formation: 1
parameters:
  shot_depth: 190.0  # it shoots this near the goal line, in pixels (10 to 598)
  shot_width: 290.0  # and within a band this wide, in pixels (10 to 598)
  shot_angle: 0.4  # and at least this far out for each unit to the side (0 to 2)
  shot_corner: 0.74  # how far towards a post it aims (0 to 1)
  shot_height: 0.75  # the highest that it aims, as a share of the goal's height (0 to 1)
  pressure: 100.0  # an opponent this near ahead forces a pass, in pixels (0 to 300)
  pass_speed: 0.9  # speed of a pass, as a share of the fastest kick (0.1 to 1)
  pass_margin: 24.0  # least time that a receiver must have in hand, in turns (0 to 200)
  ample_margin: 120.0  # time in hand beyond which a pass is no better, in turns (1 to 1000)
  forward_bias: 0.8  # how much more a pass ahead is worth than one across (0 to 1)
  wall_pass: 0.3  # what a pass is worth if it is received at a wall (0 to 1)
  guard_depth: 2.0  # where it guards the area from, in depths of the area (0 to 4)
  loyalty: 8.0  # head start for the player already after the ball, in turns (0 to 100)
  calm: 100.0  # time before a tackle that leaves a player at ease, in turns (1 to 500)
  lunge: 60.0  # it takes or receives a ball that it can reach this soon, in turns (1 to 300)
  pass_lead: 36.0  # how far from a caller a pass for it may be aimed, in pixels (0 to 200)
  stretch: 320.0  # how far ahead of the ball or behind it the shape lies, in pixels (10 to 598)
  poaching_depth: 100.0  # how far from their goal line a poacher waits, in pixels (10 to 598)
  support_range: 110.0  # how far from the ball a supporter offers itself, in pixels (10 to 598)
  keeper_gather_speed: 1.5  # it comes for a ball slower than this, in m/s (0 to 10)
  keeper_lob_climb: 2.5  # a shot that leaves rising faster than this is a lob, in m/s (0 to 30)
  keeper_line: 0.13  # the line's distance from the goal, as a share of the area's depth (0.05 to 1)
  turn_gain: 15.0  # spin for each radian still to turn, per second (1 to 40)
  top_spin: 22.0  # fastest turn, in rad/s (1 to 40)
  braking: 0.6  # share of its acceleration that it plans to brake with (0.05 to 1)
  elbow_room: 0.05  # gap to leave when passing a robot, in body sizes (0 to 3)
  waypoint_front: 1.0  # a waypoint's distance before a penalty area's corner, in body sizes (-1 to 5)
  waypoint_flank: 1.0  # and beside it (-1 to 5)
  waypoint_reach: 1.5  # it makes for its target from this near a waypoint, in body sizes (0.5 to 8)
  marking_gap: 7.5  # distance from a marked opponent, in body sizes (1 to 12)
  ball_side: 0.5  # how far a marker leans from the goal side to the ball side (0 to 3)
  shielding: 3.3  # it turns the ball away from an opponent this near, in body sizes (0 to 10)
  shot_tolerance: 0.03  # aiming error at which it shoots, in rad (0.005 to 0.5)
  pass_tolerance: 0.04  # aiming error at which it passes, in rad (0.005 to 0.5)
  haste: 0.5  # further error that it accepts with an opponent on the ball, in rad (0 to 1)
  aiming_time: 0.7  # how long it sticks to a kick that it has chosen in open play, in s (0 to 5)
  snap_kicks: false  # it kicks in mid-spin, and lets the wind-up's braking finish the aim (true or false)
  traps: false  # it reads lobs and rebounds, and squares up to a fast ball (true or false)
playbook:
  format: 1
  triggers:
  - when: has_ball and penalty
    enter: penalty
  - when: has_ball and set_piece and not penalty
    notify:
    - team
    enter: set piece
  states:
    defence:
      move:
        chase: 10.0
        press: 10.0
        mark:
          defender: 6.0
          forward: 1.3
        guard:
          defender: 2.0
        hold_shape: 1.0
      act:
        no_action: 1.0
        take_ball: 3.0
        receive: 3.0
      triggers:
      - while: attacking
        enter: attack
      - when: defender and threat > 0.7
        notify:
        - forwards
        tell:
          mark: 2.8
    attack:
      move:
        dribble: 5.0
        dribble_to_gap: 6.0
        chase: 10.0
        find_gap:
          forward: 1.7
        guard:
          defender: 1.6
        hold_shape: 1.0
      act:
        no_action: 1.0
        shoot: 7.0
        pass: 2.5
        clear: 1.4
        receive: 3.0
      triggers:
      - while: not attacking
        enter: defence
      - while: not has_ball and ahead > 0.1 and my_x > 0.3 and room > 0.3
        notify:
        - teammates
        tell:
          pass_to_caller: 12.0
      - when: has_ball and room < 0.6
        notify:
        - nearest
        tell:
          support: 2.0
      - when: has_ball
        notify:
        - forwards
        tell:
          poach: 1.3
    set piece:
      move:
        dribble: 5.0
        chase: 10.0
        poach:
          forward: 3.0
        guard:
          defender: 3.0
        hold_shape: 1.0
      act:
        no_action: 0.1
        pass: 3.0
        shoot: 2.0
        clear: 1.0
        receive: 3.0
      triggers:
      - when: has_ball and set_piece
        notify:
        - teammates
        tell:
          shoot: 7.0
          no_action: 1.0
      - while: their_ball
        enter: defence
      - while: not set_piece and time_in_state > 3.5
        enter: attack
    penalty:
      move:
        dribble: 1.0
        chase: 1.0
      act:
        shoot: 1.0
      triggers:
      - while: not has_ball
        enter: attack
