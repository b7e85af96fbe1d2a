format: 1
name: "trees"
brain: "trees"
keeper: "trees"
formation: 2
parameters:
  shot_depth: 230.0  # it shoots this near the goal line, in pixels (10 to 598)
  shot_corner: 0.76  # how far towards a post it aims (0 to 1)
  shot_height: 0.7  # the highest that it aims, as a share of the goal's height (0 to 1)
  pass_speed: 1.0  # speed of a pass, as a share of the fastest kick (0.1 to 1)
  pass_margin: 30.93  # least time that a receiver must have in hand, in turns (0 to 200)
  ample_margin: 120.0  # time in hand beyond which a pass is no better, in turns (1 to 1000)
  forward_bias: 0.75  # how much more a pass ahead is worth than one across (0 to 1)
  wall_pass: 0.3  # what a pass is worth if it is received at a wall (0 to 1)
  guard_depth: 1.18  # where it guards the area from, in depths of the area (0 to 4)
  loyalty: 8.0  # head start for the player already after the ball, in turns (0 to 100)
  turn_gain: 15.0  # spin for each radian still to turn, per second (1 to 40)
  top_spin: 22.0  # fastest turn, in rad/s (1 to 40)
  braking: 0.6  # share of its acceleration that it plans to brake with (0.05 to 1)
  elbow_room: 0.05  # gap to leave when passing a robot, in body sizes (0 to 3)
  waypoint_front: 1.0  # a waypoint's distance before a penalty area's corner, in body sizes (-1 to 5)
  waypoint_flank: 1.0  # and beside it (-1 to 5)
  waypoint_reach: 1.5  # it makes for its target from this near a waypoint, in body sizes (0.5 to 8)
  marking_gap: 7.12  # distance from a marked opponent, in body sizes (1 to 12)
  ball_side: 0.5  # how far a marker leans from the goal side to the ball side (0 to 3)
  shielding: 3.3  # it turns the ball away from an opponent this near, in body sizes (0 to 10)
  shot_tolerance: 0.03  # aiming error at which it shoots, in rad (0.005 to 0.5)
  pass_tolerance: 0.08  # aiming error at which it passes, in rad (0.005 to 0.5)
  haste: 0.5  # further error that it accepts with an opponent on the ball, in rad (0 to 1)
  aiming_time: 0.7  # how long it sticks to a kick that it has chosen in open play, in s (0 to 5)
  snap_kicks: false  # it kicks in mid-spin, and lets the wind-up's braking finish the aim (true or false)
  traps: false  # it reads lobs and rebounds, and squares up to a fast ball (true or false)
trees:
  format: 1
  description: The paper's trees and values
  importance: 10.0
  distances:
    view_angle: 153.0
    sight: 236.0
    earshot: 150.0
    close: 126.0
    beside: 40.0
    kicking_range: 48.0
    near_ball: 19.0
    near_goal: 158.0
    near_line: 130.0
    near_post: 12.0
    risk: 167.0
    catching: 300.0
    intercepting: 27.0
    reaching: 91.0
    marked: 38.0
    support: 185.0
    shortest_pass: 71.0
    passing: 435.0
    kicking: 372.0
    throwing: 300.0
    lead: 20.0
    offer: 128.0
    offer_ahead: -17.0
    back_up: 72.0
    forward_ahead: 254.0
    forward_wide: 140.0
    forward_gap: 130.0
    defender_behind: 325.0
    defender_wide: 63.0
    keeper_out: 31.0
  provided:
    move_to_ball: first_to_ball
    move_to_teammate: not ball_in_kicking_range
    move_to_opponent: not ball_in_kicking_range
    move_to_our_goal: not ball_in_kicking_range
    mark_opponent: not ball_in_kicking_range
  trees:
    keeper:
      turn_to_ball: not ball_in_view
      move_to_ball: ball_in_view and ((opponent_close or ball_near_our_goal or not defender_close) or (not 
        ball_in_kicking_range and ball_free and ball_placed) or (ball_free and opponent_close and 
        ball_in_risk_distance))
      move_to_opponent: (opponent_has_ball or opponent_near_ball) and ball_in_risk_distance and not defender_close
      move_to_our_goal: (ball_in_risk_distance or ball_near_our_goal) and opponent_near_our_goal and not 
        teammate_near_our_goal
      kick_to_unmarked: (unmarked_near_half or unmarked_near_their_quarter or unmarked_near_our_quarter or 
        unmarked_near_their_goal) and unmarked_in_kicking_distance and ball_in_kicking_range and (ball_in_risk_distance 
        or not opponent_in_intercepting_range)
      pass_to_defender: not ball_in_risk_distance and unmarked_defender_in_passing_distance and ball_near_our_quarter 
        and ball_in_kicking_range
      pass_to_forward: unmarked_forward_in_passing_distance and ball_in_kicking_range
      dribble: not teammate_close and not opponent_in_kicking_range and keeper_has_ball and opponent_close
      catch_ball: ball_in_catching_distance and ball_kicked
      stop_moving: in_stopping_distance
      receive_ball: (ball_kicked or ball_passed) and ball_in_intercepting_range
      throw_ball: not teammate_in_throwing_distance and ball_in_hand and not opponent_in_intercepting_range
      indirect_pass: unmarked_in_intercepting_range and opponent_close and ball_in_kicking_range
      throw_to_teammate: teammate_in_throwing_distance and ball_in_hand and not opponent_in_intercepting_range
    defender:
      turn_to_ball: not ball_in_view
      move_to_ball: ball_in_view and ((ball_in_risk_distance or ball_near_our_quarter or ball_near_half or 
        ball_near_our_goal) or not ball_in_kicking_range and ((opponent_has_ball and closest_to_their_carrier) or 
        ball_placed)) or (ball_free and not teammate_near_ball)
      move_to_teammate: (ball_near_our_quarter or ball_near_our_goal or ball_near_half) and opponent_near_teammate and 
        (teammate_dribbling or teammate_near_ball)
      move_to_opponent: (ball_near_our_quarter or ball_near_half or ball_near_our_goal) and opponent_in_kicking_range 
        and not teammate_near_ball and (opponent_near_ball or opponent_has_ball)
      move_to_our_goal: our_goal_in_view and opponent_near_our_goal and ball_near_our_goal
      move_to_their_goal: their_goal_in_view and ball_near_our_goal and not ball_near_half
      kick_at_goal: (unmarked_near_half or unmarked_near_their_quarter or unmarked_near_their_goal) and opponent_close 
        and their_goal_in_view and ball_in_kicking_range
      kick_to_unmarked: (unmarked_near_half or unmarked_near_their_quarter or unmarked_near_our_quarter or 
        unmarked_near_their_goal) and opponent_in_kicking_range and teammate_in_view and unmarked_in_kicking_distance 
        and ball_in_kicking_range and (ball_in_risk_distance or not opponent_in_intercepting_range)
      pass_to_defender: (ball_near_our_quarter or ball_near_our_goal) and unmarked_defender_in_passing_distance and 
        opponent_close and ball_in_kicking_range
      pass_to_forward: not defender_close and unmarked_forward_in_passing_distance and opponent_close and not 
        opponent_in_intercepting_range and ball_in_kicking_range
      pass_to_keeper: not defender_close and keeper_in_passing_distance and not forward_close and not 
        opponent_in_intercepting_range and ball_in_kicking_range and ball_in_risk_distance
      dribble: ball_in_kicking_range and (opponent_close and not teammate_close and not opponent_in_kicking_range or not
        opponent_close)
      stop_moving: in_stopping_distance
      mark_opponent: (ball_near_our_quarter or ball_near_half or ball_near_our_goal) and opponent_close and not 
        teammate_near_my_opponent
      receive_ball: (ball_kicked or ball_passed) and ball_in_intercepting_range
      throw_ball: not teammate_in_throwing_distance and ball_in_hand and not opponent_in_intercepting_range
      indirect_pass: unmarked_in_intercepting_range and opponent_close and ball_in_kicking_range
      throw_to_teammate: teammate_in_throwing_distance and ball_in_hand and not opponent_in_intercepting_range
      kick_out: (ball_in_risk_distance or ball_near_half or ball_near_our_goal) and opponent_near_ball and not 
        unmarked_in_kicking_distance and ball_in_kicking_range
    forward:
      turn_to_ball: not ball_in_view
      move_to_ball: ball_in_view and ((ball_near_their_quarter or ball_near_their_goal or ball_near_half) or (not 
        ball_in_kicking_range and ((opponent_has_ball and closest_to_their_carrier) or ball_placed)) or (ball_free and 
        not teammate_near_ball))
      move_to_teammate: (ball_near_their_quarter or ball_near_their_goal or ball_near_half) and opponent_near_teammate 
        and (teammate_dribbling or teammate_near_ball)
      move_to_opponent: (ball_near_their_goal or ball_near_half or ball_near_their_quarter) and 
        opponent_in_kicking_range and not teammate_near_ball and (opponent_near_ball or opponent_has_ball)
      move_to_our_goal: our_goal_in_view and not our_keeper_near_our_goal and not defender_near_our_goal and 
        ball_near_our_goal
      move_to_their_goal: (ball_near_their_quarter or ball_near_their_goal or ball_near_half) and their_goal_in_view and
        (opponent_has_ball and unmarked_in_intercepting_range) or (teammate_has_ball and ball_in_kicking_range)
      kick_at_goal: (ball_placed or their_goal_in_view) and not opponent_in_intercepting_range and not 
        their_keeper_near_post and not opponent_near_post and ball_in_kicking_range
      kick_to_unmarked: (unmarked_near_half or unmarked_near_their_quarter or unmarked_near_our_quarter or 
        unmarked_near_their_goal) and opponent_in_kicking_range and teammate_in_view and unmarked_in_kicking_distance 
        and ball_in_kicking_range and (ball_in_risk_distance or not opponent_in_intercepting_range)
      pass_to_defender: (ball_near_our_quarter or ball_near_our_goal) and unmarked_defender_in_passing_distance and 
        opponent_close and ball_in_kicking_range and not opponent_in_intercepting_range and not 
        unmarked_forward_in_passing_distance
      pass_to_forward: unmarked_forward_in_passing_distance and opponent_close and ball_in_kicking_range
      pass_to_keeper: not unmarked_forward_in_passing_distance and keeper_in_passing_distance and opponent_close and not
        unmarked_defender_in_passing_distance and ball_in_kicking_range and (ball_in_risk_distance or 
        ball_near_our_goal)
      dribble: ball_in_kicking_range and (opponent_close and not teammate_close and not opponent_in_kicking_range or not
        opponent_close)
      stop_moving: in_stopping_distance
      mark_opponent: (ball_near_their_quarter or ball_near_half or ball_near_their_goal) and opponent_close and not 
        teammate_near_my_opponent
      receive_ball: (ball_kicked or ball_passed) and ball_in_intercepting_range
      throw_ball: not teammate_in_throwing_distance and ball_in_hand and not opponent_in_intercepting_range
      indirect_pass: unmarked_in_intercepting_range and opponent_close and ball_in_kicking_range
      throw_to_teammate: teammate_in_throwing_distance and ball_in_hand and not opponent_in_intercepting_range
  values:
    ball_in_view:
      turn_to_ball: 1.0
      move_to_ball: 2.0
    ball_in_kicking_range:
      kick_at_goal: 1.0
      kick_to_unmarked: 2.0
      pass_to_defender: 3.0
      pass_to_forward: 4.0
      pass_to_keeper: 5.0
      indirect_pass: 6.0
      dribble: 7.0
      move_to_ball: 8.0
      move_to_their_goal: 9.0
      kick_out: 10.0
    ball_in_catching_distance:
      catch_ball: 1.0
    ball_in_risk_distance:
      kick_to_unmarked: 1.0
      pass_to_defender: 2.0
      pass_to_keeper: 3.0
      move_to_ball: 4.0
      move_to_our_goal: 5.0
      move_to_opponent: 6.0
      kick_out: 7.0
    ball_near_our_goal:
      pass_to_defender: 1.0
      pass_to_keeper: 2.0
      move_to_ball: 3.0
      move_to_their_goal: 4.0
      move_to_our_goal: 5.0
      move_to_teammate: 6.0
      move_to_opponent: 7.0
      kick_out: 8.0
      mark_opponent: 9.0
    ball_near_their_goal:
      move_to_ball: 1.0
      move_to_their_goal: 2.0
      move_to_teammate: 3.0
      move_to_opponent: 4.0
      mark_opponent: 5.0
    ball_near_our_quarter:
      pass_to_defender: 1.0
      move_to_ball: 2.0
      move_to_teammate: 3.0
      move_to_opponent: 4.0
      mark_opponent: 5.0
    ball_near_half:
      move_to_ball: 1.0
      move_to_their_goal: 2.0
      move_to_teammate: 3.0
      move_to_opponent: 4.0
      kick_out: 5.0
      mark_opponent: 6.0
    ball_near_their_quarter:
      move_to_ball: 1.0
      move_to_their_goal: 2.0
      move_to_teammate: 3.0
      move_to_opponent: 4.0
      mark_opponent: 5.0
    ball_kicked:
      catch_ball: 1.0
      receive_ball: 2.0
    ball_placed:
      kick_at_goal: 1.0
      move_to_ball: 2.0
    ball_free:
      move_to_ball: 1.0
    defender_close:
      pass_to_forward: 1.0
      pass_to_keeper: 2.0
      move_to_ball: 3.0
      move_to_opponent: 4.0
    forward_close:
      pass_to_keeper: 1.0
    keeper_in_passing_distance:
      pass_to_keeper: 1.0
    teammate_close:
      dribble: 1.0
    opponent_close:
      kick_at_goal: 1.0
      pass_to_defender: 2.0
      pass_to_forward: 3.0
      pass_to_keeper: 4.0
      indirect_pass: 5.0
      dribble: 6.0
      move_to_ball: 7.0
      mark_opponent: 8.0
    teammate_near_our_goal:
      move_to_our_goal: 1.0
    opponent_near_our_goal:
      move_to_our_goal: 1.0
    their_keeper_near_post:
      kick_at_goal: 1.0
    opponent_near_post:
      kick_at_goal: 1.0
    unmarked_near_their_goal:
      kick_at_goal: 1.0
      kick_to_unmarked: 2.0
    our_keeper_near_our_goal:
      move_to_our_goal: 1.0
    defender_near_our_goal:
      move_to_our_goal: 1.0
    teammate_has_ball:
      move_to_their_goal: 1.0
    opponent_has_ball:
      move_to_ball: 1.0
      move_to_their_goal: 2.0
      move_to_opponent: 3.0
    keeper_has_ball:
      dribble: 1.0
    teammate_in_view:
      kick_to_unmarked: 1.0
    our_goal_in_view:
      move_to_our_goal: 1.0
    their_goal_in_view:
      kick_at_goal: 1.0
      move_to_their_goal: 2.0
    teammate_near_ball:
      move_to_ball: 1.0
      move_to_teammate: 2.0
      move_to_opponent: 3.0
    opponent_near_ball:
      move_to_opponent: 1.0
      kick_out: 2.0
    opponent_near_teammate:
      move_to_teammate: 1.0
    unmarked_near_half:
      kick_at_goal: 1.0
      kick_to_unmarked: 2.0
    unmarked_near_their_quarter:
      kick_at_goal: 1.0
      kick_to_unmarked: 2.0
    opponent_in_kicking_range:
      kick_to_unmarked: 1.0
      dribble: 2.0
      move_to_opponent: 3.0
    unmarked_defender_in_passing_distance:
      pass_to_defender: 1.0
      pass_to_keeper: 2.0
    unmarked_forward_in_passing_distance:
      pass_to_defender: 1.0
      pass_to_forward: 2.0
      pass_to_keeper: 3.0
    teammate_near_my_opponent:
      mark_opponent: 1.0
    in_stopping_distance:
      stop_moving: 1.0
    teammate_dribbling:
      move_to_teammate: 1.0
    unmarked_in_kicking_distance:
      kick_to_unmarked: 1.0
      kick_out: 2.0
    ball_in_intercepting_range:
      receive_ball: 1.0
    ball_passed:
      receive_ball: 1.0
    teammate_in_throwing_distance:
      throw_to_teammate: 1.0
      throw_ball: 2.0
    ball_in_hand:
      throw_to_teammate: 1.0
      throw_ball: 2.0
    unmarked_in_intercepting_range:
      indirect_pass: 1.0
      move_to_their_goal: 2.0
    closest_to_their_carrier:
      move_to_ball: 1.0
    unmarked_near_our_quarter:
      kick_to_unmarked: 1.0
    opponent_in_intercepting_range:
      kick_at_goal: 1.0
      kick_to_unmarked: 2.0
      pass_to_defender: 3.0
      pass_to_forward: 4.0
      pass_to_keeper: 5.0
      throw_to_teammate: 6.0
      throw_ball: 7.0
