"""One module for each subcommand, named after it.

The docstring is its help. It defines `add_arguments(parser)` and `run(arguments) -> exit status`.
"""
