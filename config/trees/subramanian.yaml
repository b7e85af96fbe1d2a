# The trees (Table 3) and heuristic values (Table 4) of Subramanian et al., "Decision Tree Based Task Allocation
# Algorithm For Soccer Domain". The attributes, the tasks and our repairs are described at the end.
# A trees file of your own needs only what differs from this one.
format: 1
description: The paper's trees and values

importance: 10  # The paper's Imp.

distances:  # In pixels, 598 to the pitch's length.
  view_angle: 153  # how far to either side a player sees, in degrees
  sight: 236  # a goal this near is in view
  earshot: 150  # a player this near can be heard
  close: 126  # an opponent this near is close
  beside: 40  # a teammate this near is close
  kicking_range: 48  # an opponent this near can get a kick in
  near_ball: 19  # a player this near the ball is near it
  near_goal: 158  # this near the centre of a goal is near it
  near_line: 130  # this near the halfway line or a quarter line is near it
  near_post: 12  # an opponent this near the way to their more open post covers it
  risk: 167  # a ball this near our goal is a risk
  catching: 300  # a ball bound for our goal can be caught from this far
  intercepting: 27  # an opponent this near, before the ball, would block a kick
  reaching: 91  # a teammate this near the ball could intercept it
  marked: 38  # a teammate with an opponent this near is marked
  support: 185  # a player helps a pressed teammate who is this near
  shortest_pass: 71  # the shortest pass, kick or throw to a teammate
  passing: 435  # the longest pass
  kicking: 372  # the longest kick to a teammate
  throwing: 300  # the longest throw to a teammate
  lead: 20  # how far ahead of its receiver a pass is aimed
  offer: 128  # how far to the side of the carrier a helper runs
  offer_ahead: -17  # and how far ahead
  back_up: 72  # how far behind a challenge a helper waits
  forward_ahead: 254  # how far ahead of the ball an idle forward waits
  forward_wide: 140  # and how far from the middle
  forward_gap: 130  # and how far at least from their goal line
  defender_behind: 325  # how far behind the ball an idle defender waits
  defender_wide: 63  # and how far to the side of the ball's way to our goal
  keeper_out: 31  # how far from its goal line the keeper waits

provided:  # What a task needs besides, in every role. It adds nothing to the task's value.
  move_to_ball: first_to_ball
  move_to_teammate: not ball_in_kicking_range
  move_to_opponent: not ball_in_kicking_range
  move_to_our_goal: not ball_in_kicking_range
  mark_opponent: not ball_in_kicking_range

trees:
  keeper:
    turn_to_ball: not ball_in_view
    move_to_ball:
      ball_in_view and ((opponent_close or ball_near_our_goal or not defender_close) or (not ball_in_kicking_range
      and ball_free and ball_placed) or (ball_free and opponent_close and ball_in_risk_distance))
    move_to_opponent: (opponent_has_ball or opponent_near_ball) and ball_in_risk_distance and not defender_close
    move_to_our_goal:
      (ball_in_risk_distance or ball_near_our_goal) and opponent_near_our_goal and not teammate_near_our_goal
    kick_to_unmarked:
      (unmarked_near_half or unmarked_near_their_quarter or unmarked_near_our_quarter or unmarked_near_their_goal)
      and unmarked_in_kicking_distance and ball_in_kicking_range and (ball_in_risk_distance
      or not opponent_in_intercepting_range)
    pass_to_defender:
      not ball_in_risk_distance and unmarked_defender_in_passing_distance and ball_near_our_quarter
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
    move_to_ball:
      ball_in_view and ((ball_in_risk_distance or ball_near_our_quarter or ball_near_half or ball_near_our_goal)
      or not ball_in_kicking_range and ((opponent_has_ball and closest_to_their_carrier) or ball_placed))
      or (ball_free and not teammate_near_ball)
    move_to_teammate:
      (ball_near_our_quarter or ball_near_our_goal or ball_near_half) and opponent_near_teammate
      and (teammate_dribbling or teammate_near_ball)
    move_to_opponent:
      (ball_near_our_quarter or ball_near_half or ball_near_our_goal) and opponent_in_kicking_range
      and not teammate_near_ball and (opponent_near_ball or opponent_has_ball)
    move_to_our_goal: our_goal_in_view and opponent_near_our_goal and ball_near_our_goal
    move_to_their_goal: their_goal_in_view and ball_near_our_goal and not ball_near_half
    kick_at_goal:
      (unmarked_near_half or unmarked_near_their_quarter or unmarked_near_their_goal) and opponent_close
      and their_goal_in_view and ball_in_kicking_range
    kick_to_unmarked:
      (unmarked_near_half or unmarked_near_their_quarter or unmarked_near_our_quarter or unmarked_near_their_goal)
      and opponent_in_kicking_range and teammate_in_view and unmarked_in_kicking_distance and ball_in_kicking_range
      and (ball_in_risk_distance or not opponent_in_intercepting_range)
    pass_to_defender:
      (ball_near_our_quarter or ball_near_our_goal) and unmarked_defender_in_passing_distance and opponent_close
      and ball_in_kicking_range
    pass_to_forward:
      not defender_close and unmarked_forward_in_passing_distance and opponent_close
      and not opponent_in_intercepting_range and ball_in_kicking_range
    pass_to_keeper:
      not defender_close and keeper_in_passing_distance and not forward_close and not opponent_in_intercepting_range
      and ball_in_kicking_range and ball_in_risk_distance
    dribble:
      ball_in_kicking_range and (opponent_close and not teammate_close and not opponent_in_kicking_range
      or not opponent_close)
    stop_moving: in_stopping_distance
    mark_opponent:
      (ball_near_our_quarter or ball_near_half or ball_near_our_goal) and opponent_close
      and not teammate_near_my_opponent
    receive_ball: (ball_kicked or ball_passed) and ball_in_intercepting_range
    throw_ball: not teammate_in_throwing_distance and ball_in_hand and not opponent_in_intercepting_range
    indirect_pass: unmarked_in_intercepting_range and opponent_close and ball_in_kicking_range
    throw_to_teammate: teammate_in_throwing_distance and ball_in_hand and not opponent_in_intercepting_range
    kick_out:
      (ball_in_risk_distance or ball_near_half or ball_near_our_goal) and opponent_near_ball
      and not unmarked_in_kicking_distance and ball_in_kicking_range
  forward:
    turn_to_ball: not ball_in_view
    move_to_ball:
      ball_in_view and ((ball_near_their_quarter or ball_near_their_goal or ball_near_half)
      or (not ball_in_kicking_range and ((opponent_has_ball and closest_to_their_carrier) or ball_placed))
      or (ball_free and not teammate_near_ball))
    move_to_teammate:
      (ball_near_their_quarter or ball_near_their_goal or ball_near_half) and opponent_near_teammate
      and (teammate_dribbling or teammate_near_ball)
    move_to_opponent:
      (ball_near_their_goal or ball_near_half or ball_near_their_quarter) and opponent_in_kicking_range
      and not teammate_near_ball and (opponent_near_ball or opponent_has_ball)
    move_to_our_goal:
      our_goal_in_view and not our_keeper_near_our_goal and not defender_near_our_goal and ball_near_our_goal
    move_to_their_goal:
      (ball_near_their_quarter or ball_near_their_goal or ball_near_half) and their_goal_in_view
      and (opponent_has_ball and unmarked_in_intercepting_range) or (teammate_has_ball and ball_in_kicking_range)
    kick_at_goal:
      (ball_placed or their_goal_in_view) and not opponent_in_intercepting_range and not their_keeper_near_post
      and not opponent_near_post and ball_in_kicking_range
    kick_to_unmarked:
      (unmarked_near_half or unmarked_near_their_quarter or unmarked_near_our_quarter or unmarked_near_their_goal)
      and opponent_in_kicking_range and teammate_in_view and unmarked_in_kicking_distance and ball_in_kicking_range
      and (ball_in_risk_distance or not opponent_in_intercepting_range)
    pass_to_defender:
      (ball_near_our_quarter or ball_near_our_goal) and unmarked_defender_in_passing_distance and opponent_close
      and ball_in_kicking_range and not opponent_in_intercepting_range and not unmarked_forward_in_passing_distance
    pass_to_forward: unmarked_forward_in_passing_distance and opponent_close and ball_in_kicking_range
    pass_to_keeper:
      not unmarked_forward_in_passing_distance and keeper_in_passing_distance and opponent_close
      and not unmarked_defender_in_passing_distance and ball_in_kicking_range and (ball_in_risk_distance
      or ball_near_our_goal)
    dribble:
      ball_in_kicking_range and (opponent_close and not teammate_close and not opponent_in_kicking_range
      or not opponent_close)
    stop_moving: in_stopping_distance
    mark_opponent:
      (ball_near_their_quarter or ball_near_half or ball_near_their_goal) and opponent_close
      and not teammate_near_my_opponent
    receive_ball: (ball_kicked or ball_passed) and ball_in_intercepting_range
    throw_ball: not teammate_in_throwing_distance and ball_in_hand and not opponent_in_intercepting_range
    indirect_pass: unmarked_in_intercepting_range and opponent_close and ball_in_kicking_range
    throw_to_teammate: teammate_in_throwing_distance and ball_in_hand and not opponent_in_intercepting_range

# What an attribute, or its negation, adds to a task's value: from 1 (most important) to 10, as is any not listed.
values:
  ball_in_view: {turn_to_ball: 1, move_to_ball: 2}
  ball_in_kicking_range:
    {kick_at_goal: 1, kick_to_unmarked: 2, pass_to_defender: 3, pass_to_forward: 4, pass_to_keeper: 5,
     indirect_pass: 6, dribble: 7, move_to_ball: 8, move_to_their_goal: 9, kick_out: 10}
  ball_in_catching_distance: {catch_ball: 1}
  ball_in_risk_distance:
    {kick_to_unmarked: 1, pass_to_defender: 2, pass_to_keeper: 3, move_to_ball: 4, move_to_our_goal: 5,
     move_to_opponent: 6, kick_out: 7}
  ball_near_our_goal:
    {pass_to_defender: 1, pass_to_keeper: 2, move_to_ball: 3, move_to_their_goal: 4, move_to_our_goal: 5,
     move_to_teammate: 6, move_to_opponent: 7, kick_out: 8, mark_opponent: 9}
  ball_near_their_goal:
    {move_to_ball: 1, move_to_their_goal: 2, move_to_teammate: 3, move_to_opponent: 4, mark_opponent: 5}
  ball_near_our_quarter:
    {pass_to_defender: 1, move_to_ball: 2, move_to_teammate: 3, move_to_opponent: 4, mark_opponent: 5}
  ball_near_half:
    {move_to_ball: 1, move_to_their_goal: 2, move_to_teammate: 3, move_to_opponent: 4, kick_out: 5, mark_opponent: 6}
  ball_near_their_quarter:
    {move_to_ball: 1, move_to_their_goal: 2, move_to_teammate: 3, move_to_opponent: 4, mark_opponent: 5}
  ball_kicked: {catch_ball: 1, receive_ball: 2}
  ball_placed: {kick_at_goal: 1, move_to_ball: 2}
  ball_free: {move_to_ball: 1}
  defender_close: {pass_to_forward: 1, pass_to_keeper: 2, move_to_ball: 3, move_to_opponent: 4}
  forward_close: {pass_to_keeper: 1}
  keeper_in_passing_distance: {pass_to_keeper: 1}
  teammate_close: {dribble: 1}
  opponent_close:
    {kick_at_goal: 1, pass_to_defender: 2, pass_to_forward: 3, pass_to_keeper: 4, indirect_pass: 5, dribble: 6,
     move_to_ball: 7, mark_opponent: 8}
  teammate_near_our_goal: {move_to_our_goal: 1}
  opponent_near_our_goal: {move_to_our_goal: 1}
  their_keeper_near_post: {kick_at_goal: 1}
  opponent_near_post: {kick_at_goal: 1}
  unmarked_near_their_goal: {kick_at_goal: 1, kick_to_unmarked: 2}
  our_keeper_near_our_goal: {move_to_our_goal: 1}
  defender_near_our_goal: {move_to_our_goal: 1}
  teammate_has_ball: {move_to_their_goal: 1}
  opponent_has_ball: {move_to_ball: 1, move_to_their_goal: 2, move_to_opponent: 3}
  keeper_has_ball: {dribble: 1}
  teammate_in_view: {kick_to_unmarked: 1}
  our_goal_in_view: {move_to_our_goal: 1}
  their_goal_in_view: {kick_at_goal: 1, move_to_their_goal: 2}
  teammate_near_ball: {move_to_ball: 1, move_to_teammate: 2, move_to_opponent: 3}
  opponent_near_ball: {move_to_opponent: 1, kick_out: 2}
  opponent_near_teammate: {move_to_teammate: 1}
  unmarked_near_half: {kick_at_goal: 1, kick_to_unmarked: 2}
  unmarked_near_their_quarter: {kick_at_goal: 1, kick_to_unmarked: 2}
  opponent_in_kicking_range: {kick_to_unmarked: 1, dribble: 2, move_to_opponent: 3}
  unmarked_defender_in_passing_distance: {pass_to_defender: 1, pass_to_keeper: 2}
  unmarked_forward_in_passing_distance: {pass_to_defender: 1, pass_to_forward: 2, pass_to_keeper: 3}
  teammate_near_my_opponent: {mark_opponent: 1}
  in_stopping_distance: {stop_moving: 1}
  teammate_dribbling: {move_to_teammate: 1}
  unmarked_in_kicking_distance: {kick_to_unmarked: 1, kick_out: 2}
  ball_in_intercepting_range: {receive_ball: 1}
  ball_passed: {receive_ball: 1}
  teammate_in_throwing_distance: {throw_to_teammate: 1, throw_ball: 2}
  ball_in_hand: {throw_to_teammate: 1, throw_ball: 2}
  unmarked_in_intercepting_range: {indirect_pass: 1, move_to_their_goal: 2}
  closest_to_their_carrier: {move_to_ball: 1}
  unmarked_near_our_quarter: {kick_to_unmarked: 1}
  opponent_in_intercepting_range:
    {kick_at_goal: 1, kick_to_unmarked: 2, pass_to_defender: 3, pass_to_forward: 4, pass_to_keeper: 5,
     throw_to_teammate: 6, throw_ball: 7}

# ATTRIBUTES, with their numbers in the paper and when they are true. Names in brackets are keys of `distances`. A
# teammate is unmarked if no opponent is within (marked). For the player with the ball, a pass to it must also be safe
# from interception, and not run at our goal. Passes, kicks and throws are at least (shortest_pass) long.
#   ball_in_view, teammate_in_view [1, 28]: It is within (view_angle) of straight ahead.
#   ball_in_kicking_range [2]: The player has the ball or, with a kicker but no dribbler, is at it.
#   ball_in_catching_distance [3]: It is bound for our goal, and within (catching).
#   ball_in_risk_distance [4]: It is within (risk) of our goal.
#   ball_near_our_goal, ball_near_their_goal [5, 6]: It is within (near_goal) of that goal.
#   ball_near_our_quarter, ball_near_half, ball_near_their_quarter [7, 8, 9]: It is within (near_line) of that line.
#   ball_kicked, ball_placed, ball_free [10, 11, 12]: It is loose and fast; set for a set piece; loose.
#   defender_close, forward_close, teammate_close [13, 14, 16]: Such a teammate is within (beside).
#   keeper_in_passing_distance, unmarked_defender_in_passing_distance, unmarked_forward_in_passing_distance [15, 37,
#       38]: One is unmarked, within (passing) of the ball.
#   opponent_close [17]: An outfield opponent is within (close).
#   teammate_near_our_goal, opponent_near_our_goal, our_keeper_near_our_goal, defender_near_our_goal [18, 19, 23, 24]:
#       One is within (near_goal) of our goal.
#   their_keeper_near_post, opponent_near_post [20, 21]: One near their goal is within (near_post) of the ball's way
#       to the more open post.
#   unmarked_near_their_goal, unmarked_near_half, unmarked_near_their_quarter, unmarked_near_our_quarter [22, 34, 35,
#       51]: An unmarked teammate is there.
#   teammate_has_ball, opponent_has_ball, keeper_has_ball [25, 26, 27]: Another of our players has it; one of theirs;
#       our keeper.
#   our_goal_in_view, their_goal_in_view [29, 30]: It is within (sight).
#   teammate_near_ball, opponent_near_ball [31, 32]: One is within (near_ball) of it.
#   opponent_near_teammate [33]: A teammate near the ball, and within (support), has an opponent close.
#   opponent_in_kicking_range [36]: One is within (kicking_range).
#   teammate_near_my_opponent [39]: A teammate is nearer than the player to its nearest opponent.
#   in_stopping_distance [40]: The player's run to a spot has come within braking distance.
#   teammate_dribbling [41]: A teammate is moving with the ball.
#   unmarked_in_kicking_distance, teammate_in_throwing_distance, unmarked_in_intercepting_range [42, 47, 49]: An
#       unmarked teammate is within (kicking), (throwing) or (reaching) of the ball.
#   teammate_in_earshot, player_in_earshot [43, 44]: One is within (earshot). No shipped tree asks.
#   ball_in_intercepting_range [45]: The player is called for a pass, or is first to a loose ball.
#   ball_passed [46]: Our pass is being lined up, or is on its way.
#   ball_in_hand [48]: The player has the ball, as keeper or at a set piece.
#   closest_to_their_carrier [50]: It is first to a ball that an opponent has.
#   opponent_in_intercepting_range [52]: One within (intercepting) of the ball blocks its way to their goal.
#   first_to_ball [53]: It lacks the ball and can be there first, our carrier aside. A keeper: it can meet the ball in
#       its area.
#
# TASKS. Any role can have any task, and the team file's parameters set how it is carried out. Robots have no hands,
# so a throw is a lofted kick. A keeper that only pushes does not use its tree.
#   turn_to_ball [1]: The player turns on the spot.
#   move_to_ball [2]: The player wins the ball or, if it is ours, offers a pass beside the carrier.
#   move_to_teammate [3]: The player offers a pass to the teammate at the ball, or backs up its challenge.
#   move_to_opponent [4]: The player challenges the opponent at the ball. A keeper narrows the angle.
#   move_to_our_goal, move_to_their_goal [5, 6]: The player guards our goal; runs or dribbles towards theirs.
#   kick_at_goal [7]: The player shoots.
#   kick_to_unmarked, pass_to_defender, pass_to_forward, pass_to_keeper [8 to 11]: The player passes along the floor,
#       into space or straight, and calls the receiver.
#   dribble [12]: The player carries the ball at their goal. A keeper steps aside, and a set piece is kicked.
#   catch_ball [13]: The player dives at a shot, blocks a slower ball, or traps it.
#   stop_moving [14]: The player stops its wheels.
#   stand_idle [15]: The player waits at its role's place, which moves with the ball. With the ball it shields it, or
#       kicks if it is the keeper or takes a set piece.
#   mark_opponent [16]: The player marks the nearest opponent from the goal side.
#   receive_ball [17]: The player runs to where it is called, and meets the ball.
#   throw_ball, throw_to_teammate [18, 20]: The player lofts the ball up a flank, or to a teammate.
#   indirect_pass [19]: The player passes into space that a teammate reaches first, or else lobs.
#   kick_out [21]: The player clears high up the pitch.
#
# REPAIRS. Tables 3 and 4 are otherwise as printed.
#   The paper's Ranking keeps the highest value, while its examples choose the lowest. Here the lowest wins.
#   As printed, move_to_ball holds for all who see the ball in a zone, and for a keeper with no defender beside it,
#       and it outranks marking, dribbling and most passes. Here it also needs a new attribute, first_to_ball, as in
#       the paper's scene.
#   As printed, the player with the ball can be told to mark, or to move to a teammate, an opponent or its own goal,
#       and so leave the ball. Here those four tasks also need `not ball_in_kicking_range`.
#   As printed, an outfield player with the ball and no opponent close has no task. Here dribble also holds then.
#   Table 4 has no value for A36 in T4. Here it is 3, the next free column.
# The two defender values of the paper's scene cannot hold at once: where marking is worth 17.3, moving to the ball is
# worth 9 or less, not 14.5, and wins either way. A robot with a dribbler never meets the forward's branch
# `teammate_has_ball and ball_in_kicking_range`.
