"""Subramanian, Geetharamani, Prathima and Sangeetha, "Decision Tree Based Task Allocation Algorithm For Soccer Domain".

`attributes` reads the world as booleans, `tree` ranks the tasks that they make solvable, and `tasks` acts.
"""
