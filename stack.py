#!/usr/bin/env python3
"""The same as `pqmcu stack`."""

from mupq.launch import launch

if __name__ == "__main__":
    launch("stack")
