"""Motion models: where the ball will be, and how soon a robot can be somewhere."""
