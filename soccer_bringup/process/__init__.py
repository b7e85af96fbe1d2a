"""The `soccer_node` program, which runs any set of the nodes in one process."""
