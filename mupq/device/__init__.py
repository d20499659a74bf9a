"""Runs an image, on whatever its platform has, and calls its operations."""

from mupq.device.arena import Argument, In, InOut, Out, View
from mupq.device.console import console
from mupq.device.cost import Cost
from mupq.device.session import Device, Reply, connect

__all__ = [
    "Argument",
    "Cost",
    "Device",
    "In",
    "InOut",
    "Out",
    "Reply",
    "View",
    "connect",
    "console",
]
