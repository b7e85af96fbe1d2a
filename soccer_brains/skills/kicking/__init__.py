"""The skills of a robot with a kicker or a dribbler. `perform` chooses among them."""
