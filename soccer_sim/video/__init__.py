"""Pictures and videos of play, drawn without a display or a browser."""
