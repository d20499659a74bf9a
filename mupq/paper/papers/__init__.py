"""Each module here reproduces tables of one paper, and defines:

PAPER            the paper's key in published.toml
tables(lab, published) -> list[Table]
NOT_REPRODUCED   sentences on which tables are left out, and why (may be empty)

Several modules may serve one paper. Their tables are then sorted by title.
"""
