"""Players that follow a playbook: the architecture of the design note "Agent Logic", taken into soccer.

`measures` are its low-level functions, `triggers` its trigger functions, `moves` and `actions` its
strategy functions, `messages` its message passing and `agent` its state function. `records` holds the data.
"""
