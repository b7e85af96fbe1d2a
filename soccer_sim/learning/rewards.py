"""The named terms of a learner's reward. They come from the true state, whatever the learner senses."""

from enum import IntEnum

from soccer_brains.geometry import Vec, distance
from soccer_brains.native import Record, Slots, slots
from soccer_brains.observation import NOBODY, Phase
from soccer_sim.physics.scene import Body, Call, Scene, towards


class Term(IntEnum):
    GOAL = 0
    CONCEDED = 1
    SHOT = 2
    PASS = 3
    SAVE = 4
    TOUCH = 5
    FOUL = 6
    STOPPAGE = 7  # This is the last of the events.
    TIME = 8
    POSSESSION = 9
    EFFORT = 10
    PROGRESS = 11
    APPROACH = 12


TERMS = [term.name.lower() for term in Term]
EVENTS = TERMS[: Term.STOPPAGE + 1]
TERM_COUNT = len(TERMS)


class Earnings(Record):
    """What one learner has earned in a step."""

    terms: Slots[float] = slots(TERM_COUNT)
    reward: float
    progress: float  # The two potentials, as they were after the last step.
    approach: float


def clear(earnings: Earnings) -> None:
    earnings.terms.count = TERM_COUNT
    for term in range(TERM_COUNT):
        earnings.terms[term] = 0.0


def count_frame(earnings: Earnings, scene: Scene, body: Body, scorer: int) -> None:
    """Add the frame that has just been played, in which the side `scorer` may have scored."""
    terms, game, frame = earnings.terms, scene.game, scene.pitch.frame
    terms[Term.TIME.value] += frame
    terms[Term.EFFORT.value] += frame * (abs(body.command.left) + abs(body.command.right)) / (2 * body.build.top_speed)
    if game.last_touch != NOBODY and scene.bodies[game.last_touch].side == body.side:
        terms[Term.POSSESSION.value] += frame
    if body.touched or game.holder == body.index or scene.kicker == body.index:
        terms[Term.TOUCH.value] = 1.0
    if scorer != NOBODY:
        terms[Term.GOAL.value if scorer == body.side else Term.CONCEDED.value] += 1.0
    elif game.phase == Phase.STOPPED:
        terms[Term.STOPPAGE.value] += 1.0
    for event in scene.events:
        if event.side == body.side and (event.shirt == body.shirt or event.shirt == NOBODY):
            terms[Term.SHOT.value] += event.call == Call.SHOT
            terms[Term.PASS.value] += event.call == Call.PASS
            terms[Term.SAVE.value] += event.call == Call.SAVE
            terms[Term.FOUL.value] += event.call == Call.AREA_FOUL or event.call == Call.LOITERING


def close_step(earnings: Earnings, scene: Scene, body: Body, weights: Slots[float], shaped: bool) -> None:
    """Add the change in the potentials if the step is `shaped`, and weigh the terms."""
    pitch, ball = scene.pitch, scene.ball.position
    goal = Vec(towards(scene, body.side) * pitch.length / 2, 0.0)
    progress = (distance(ball, -goal) - distance(ball, goal)) / pitch.length
    approach = -distance(ball, body.position) / pitch.length
    if shaped:
        earnings.terms[Term.PROGRESS.value] = progress - earnings.progress
        earnings.terms[Term.APPROACH.value] = approach - earnings.approach
    earnings.progress, earnings.approach, reward = progress, approach, 0.0
    for term, weight in enumerate(weights):
        reward += weight * earnings.terms[term]
    earnings.reward = reward
