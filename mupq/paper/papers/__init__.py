"""Each module here reproduces tables of one paper, and defines:

PAPER      the paper's key in published.toml
TABLES     by the name that --table takes, a function (lab, published) -> (Table, Claim)
LEFT_OUT   sentences on what is left out, and why (may be empty)

Several modules may serve one paper. Numbered tables are then sorted by number.
"""
