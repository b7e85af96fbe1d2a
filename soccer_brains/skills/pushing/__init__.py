"""The skills of a robot that can only push the ball. `perform` chooses among them."""
