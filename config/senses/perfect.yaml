description: The true state, at once
exact: true
