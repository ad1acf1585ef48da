"""One module for each subcommand. Heavy imports go inside `run`, so that `--help` is quick."""
