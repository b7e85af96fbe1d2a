"""One subcommand a module, named `command`. Heavy libraries are imported on use, so that help is quick."""
