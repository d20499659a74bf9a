#!/usr/bin/env python3
"""The same as `pqmcu bench`."""

from mupq.launch import launch

if __name__ == "__main__":
    launch("bench")
