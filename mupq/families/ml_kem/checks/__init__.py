"""What `pqmcu test` runs: each function `check_NAME(session)` of each module here."""
