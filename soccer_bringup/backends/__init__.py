"""Where the robots' bodies are: one folder for each kind."""
