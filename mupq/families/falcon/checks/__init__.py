"""The checks of `pqmcu test`, on signatures that signing.py makes."""
