"""The constant-time check (docs/constant-time.md)."""
