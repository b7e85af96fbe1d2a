"""The VSSS league: our teams in its simulators, and its programs in ours."""

NODES = {"vsss": "backend:VsssBackend"}
