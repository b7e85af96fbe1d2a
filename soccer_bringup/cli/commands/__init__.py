"""Each module defines one subcommand, named `command`. Heavy libraries are imported on use, so that help is quick."""
