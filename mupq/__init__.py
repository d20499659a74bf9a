"""The host side of pqmcu: catalog -> build -> device -> measure -> results -> report."""

__version__ = "0.1.0"
