"""One experiment a module, named `command` and built as `soccer_bringup.cli.runs` shows.

The module `swarm_ideas` is `soccer experiment swarm-ideas`. Heavy imports wait until it runs, so that help is quick.
"""
