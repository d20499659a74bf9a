"""Measure stack use. The same as `bench`, but prints only the memory table."""

import argparse

from mupq.commands import bench


def add_arguments(parser: argparse.ArgumentParser) -> None:
    bench.add_arguments(parser)
    parser.set_defaults(nospeed=True, nohashing=True)


def run(arguments: argparse.Namespace) -> int:
    return bench.run(arguments)
