"""The AI World Cup, both ways: `host` plays its programs in our simulator, and `contestant` our teams in its."""
