"""One subcommand a module, named `command`. Heavy imports wait until it runs, so that help is quick."""
