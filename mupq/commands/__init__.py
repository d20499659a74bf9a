"""One module for each subcommand, named after it.

The docstring is its help. It defines `add_arguments(parser)` and `run(arguments) -> exit status`.
"""

JOBS = {
    "Get started": ("list", "doctor"),
    "Measure": ("bench", "stack", "compare", "profile"),
    "Check": ("test", "vectors", "ct", "prove"),
    "Make tables": ("report", "paper", "refresh"),
    "Write a variant, and ship it": ("new", "debug", "export"),
}
"""How `pqmcu --help` groups them. Any other comes last."""
