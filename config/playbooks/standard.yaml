# The strategies, triggers, flags, numbers and messages are defined at the end. See also docs/files.md.
format: 1
description: Attack, defence and set pieces, with calls for a pass and for help

triggers:  # Watched in every state. Only its taker may move at a set piece, so it tells the others.
  - {when: has_ball and penalty, enter: penalty}
  - {when: has_ball and set_piece and not penalty, notify: team, enter: set piece}

states:  # A player starts in the first.
  defence:
    move: {chase: 10, press: 10, mark: {defender: 6, forward: 1.3}, guard: {defender: 2}, hold_shape: 1}
    act: {no_action: 1, take_ball: 3, receive: 3}
    triggers:
      - {while: attacking, enter: attack}
      - {when: defender and threat > 0.7, notify: forwards, tell: {mark: 2.8}}  # "Track back!"

  attack:
    move:
      dribble: 5
      dribble_to_gap: 6
      chase: 10
      find_gap: {forward: 1.7}
      guard: {defender: 1.6}
      hold_shape: 1
    act: {no_action: 1, shoot: 7, pass: 2.5, clear: 1.4, receive: 3}
    triggers:
      - {while: not attacking, enter: defence}
      # "Pass to me!" All hear it, so that whoever gets the ball next can play it at once.
      - while: not has_ball and ahead > 0.1 and my_x > 0.3 and room > 0.3
        notify: teammates
        tell: {pass_to_caller: 12}
      - {when: has_ball and room < 0.6, notify: nearest, tell: {support: 2}}  # "Help!"
      - {when: has_ball, notify: forwards, tell: {poach: 1.3}}  # "Get up there!"

  set piece:
    move: {dribble: 5, chase: 10, poach: {forward: 3}, guard: {defender: 3}, hold_shape: 1}
    act: {no_action: 0.1, pass: 3, shoot: 2, clear: 1, receive: 3}
    triggers:
      # "Shoot when it comes to you!"
      - {when: has_ball and set_piece, notify: teammates, tell: {shoot: 7, no_action: 1}}
      - {while: their_ball, enter: defence}
      - {while: not set_piece and time_in_state > 3.5, enter: attack}

  penalty:
    move: {dribble: 1, chase: 1}
    act: {shoot: 1}
    triggers:
      - {while: not has_ball, enter: attack}

# STRATEGIES. One that does not apply recommends nothing. Names in brackets are parameters of the team file. The
# keeper does not follow the playbook.
# Under `move`, the player goes:
#   `dribble`: with the ball, at their goal. Rating: 1.
#   `dribble_to_gap`: with the ball, through the widest gap ahead. Rating: the gap's width.
#   `escape`: with the ball, away from the nearest opponent. Rating: pressure: 0 with (calm) turns before a tackle, 1
#       with none.
#   `chase`: after a loose ball, if first to it. Rating: 1.
#   `press`: at their carrier, if first to it. Rating: 1.
#   `cut_off`: to where their carrier's run can be met. Rating: nearness.
#   `mark`: to an opponent without the ball or a marker. Rating: its danger times nearness.
#   `guard`: between ball and goal, if no teammate does. Rating: nearness.
#   `hold_shape`: to its lane, (stretch) ahead of the ball or, as a defender, behind it. Rating: 1.
#   `run`: on the swarm's run. Rating: 1.
#   `find_gap`: (stretch) ahead of the ball, into the widest gap in its lane. Rating: the gap's width.
#   `poach`: to a shooting position, (poaching_depth) from their goal line. Rating: 1.
#   `support`: to the clearest line for a pass, (support_range) from the ball. Rating: nearness.
# Under `act`, the player:
#   `no_action`: does nothing, so its weight is what an action has to beat. Rating: 1.
#   `shoot`: shoots at a free corner or the centre. Rating: 1 in range; else up to 0.5, by pressure and nearness.
#   `pass`: plays the best of 16 passes into space. Rating: pressure; 1 at a set piece.
#   `pass_to_caller`: passes to the teammate whose message last set this weight, or up to (pass_lead) from it. Rating:
#       the caller's time in hand, more for a forward pass.
#   `clear`: kicks high up the pitch. Rating: pressure times nearness to our goal.
#   `take_ball`: tackles their carrier, if within (lunge) turns. Rating: how soon.
#   `receive`: goes to where a pass is called for it, or traps a loose ball. Rating: 1, or how soon.
#   `screen`: steps between our carrier and the nearest opponent. Rating: how soon.
#
# TRIGGERS. Error messages count them from 1.
#   `while: C`: Fires at every decision at which C holds.
#   `when: C`: Fires once as C comes to hold. A state's trigger also fires if C holds when the state begins.
#   `after: D`: With `when`: only if D has held since C last did. `when: our_ball, after: their_ball` is a turnover.
#   `notify`: Who is told: one of the names below or a shirt number, or a list of them. The default is `me`.
#   `enter: STATE`: They change to that state, unless they are in it.
#   `tell: {STRATEGY: WEIGHT}`: They get these messages.
# `notify` takes `me`, `team`, `teammates` (the team but me), `forwards`, `defenders`, `carrier`, `nearest` (the
# teammate nearest to me), and the teammates `ahead` of the ball or `behind` it. Every player watches every trigger,
# so add `shirt = 3` or `has_ball` to choose one. At a set piece only the taker thinks, so it must notify the others.
# A condition is terms joined by `and`. A term is a flag, or a number compared with <, <=, =, >= or >, and may start
# with `not`. For "or", write two triggers.
#
# FLAGS, and when they hold for the player, who is "I":
#   `has_ball`: I have the ball, or take the set piece.
#   `our_ball`, `their_ball`, `loose_ball`: we, they or nobody has it.
#   `attacking`: we have it, or will be first to it.
#   `first_to_ball`: it is loose and no teammate is there sooner.
#   `pass_coming`: the carrier is lining up a pass to me.
#   `in_range`: the ball is in shooting range.
#   `set_piece`, `kick_off`, `corner`, `penalty`: any set piece, or that one, is being taken.
#   `forward`, `defender`: that is my role.
#
# NUMBERS:
#   `ball_x`, `my_x`, `teammate_x(N)`, `opponent_x(N)`: from -1 at our goal line to 1 at theirs. N is a shirt, and the
#       keeper's is 0.
#   `ball_y`, `my_y`: from -1 at the right wall to 1 at the left.
#   `ahead`, `to_ball`: how far ahead of the ball and how far from it I am, in halves of the pitch's length.
#   `gap`: the widest gap among the opponents ahead of the ball, in halves of its width.
#   `room`: seconds until an opponent can reach me.
#   `pass_margin`: seconds that I would have in hand if the ball were passed to me now; negative if it would be cut
#       out.
#   `threat`, `opponent_threat(N)`: the greatest threat, or that opponent's: 1 for one that is free in our goal mouth,
#       0 a pitch's length away.
#   `shirt`, `lead`, `clock`, `time_in_state`: my number, our goals less theirs, and seconds played and in this state.
#
# MESSAGES. A message replaces a strategy's weight in the receiver's list, or appends the strategy, and a weight of 0
# switches it off. A change of state undoes all messages, including those still on their way. A message stays in the
# sender's signal for a second and is applied once, so lost frames do no harm.
# Messages travel in the `messages` field of the sender's signal. Each has `frame` (when it was sent), `to` (one bit
# for each shirt), `state` (its place in the file, from 0), `strategy` (its place in the two lists above, from 0) and
# `weight`. Whichever of `state` and `strategy` is not used is -1.
