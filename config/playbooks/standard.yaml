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
