"""The swarm's three ideas for kicking robots, reckoned in time to arrive, heading included.

The thesis's formulas (`tactics/swarm.py`) measure distances from where the ball is. Robots pass at three times their
own speed and shoot at the first touch, so these rules look ahead to where the ball will next be played, and ask who
can be where by then. Each player still decides alone, from what it sees and its teammates' paint.
"""
