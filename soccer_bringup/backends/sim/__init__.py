"""The light simulator as a back end."""

NODES = {"simulator": "backend:SimBackend"}
