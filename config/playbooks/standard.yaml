format: 1
description: Attack, defence and set pieces, with calls for a pass and for help

triggers:  # Watched in every state. Only its taker may move at a set piece, so it tells the others.
  - {when: has_ball and penalty, enter: penalty}
  - {when: has_ball and set_piece and not penalty, notify: team, enter: set piece}

states:  # A player starts in the first.
  defence:
    move: {chase: 5, press: 5, guard: {defender: 3}, mark: {defender: 3, forward: 2}, hold_shape: 1}
    act: {no_action: 1, take_ball: 3, receive: 3}
    triggers:
      - {while: attacking, enter: attack}

  attack:
    move: {dribble: 5, escape: 8, chase: 5, find_gap: {forward: 3}, guard: {defender: 3}, hold_shape: 1}
    act: {no_action: 1, shoot: 6, pass: 4, clear: 2, receive: 3}
    triggers:
      - {while: not attacking, enter: defence}
      - while: our_ball and not has_ball and ahead > 0.2 and pass_margin > 0.4
        notify: carrier
        tell: {pass_to_caller: 4}

  set piece:
    move: {dribble: 5, chase: 5, poach: {forward: 3}, guard: {defender: 3}, hold_shape: 1}
    act: {no_action: 0.1, pass: 3, shoot: 2, clear: 1, receive: 3}
    triggers:
      - {while: not attacking, enter: defence}
      - {when: our_ball, after: loose_ball, enter: attack}
      - {while: not set_piece and time_in_state > 3, enter: attack}

  penalty:
    move: {dribble: 1, chase: 1}
    act: {shoot: 1}
    triggers:
      - {while: not has_ball, enter: attack}
