"""A whole team in plain Python: soccer match examples/striker.py:Striker chaser"""


class Striker:
    def act(self, me, world):
        ball, goal = world.ball.position, world.their_goal
        if me.has_ball and (me.keeper or me.distance_to(goal) < 4.0):
            return me.shoot((goal.x, me.random.choice([-0.3, 0.3])), "in range", loft=0.2)
        if me.has_ball:
            return me.dribble_to(goal, "too far to shoot")
        if me.keeper:
            return me.guard((world.our_goal.x + 0.3, max(-0.5, min(ball.y, 0.5))))
        if me.first_to_ball:
            return me.intercept("nearest")
        return me.run_to((ball.x - 0.6 * (5 - me.shirt), me.lane * 3.0), "backing up")
