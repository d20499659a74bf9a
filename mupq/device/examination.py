"""Makes sure that a chip has its platform's core, and a counter that counts."""

from mupq.base.errors import DeviceError
from mupq.device.courier import MOST_PER_TURN, Courier
from mupq.platforms import Platform

TURNS = 2000
TOLERANCE = 0.05
TRIES = 3
"""Under an operating system, caches and interrupts can spoil a reading."""


def check_core(courier: Courier, platform: Platform) -> None:
    """An image for the M3 runs on an M4 too, but in other cycles and with other leaks."""
    if wanted := platform.number("part_number", 0):
        found, _ = courier.examine(0)
        if found != wanted:
            raise DeviceError(
                f"the chip is not the {platform.core} that {platform.name} needs: its CPUID has "
                f"the part number {found:#x}, not {wanted:#x}. Choose its platform with -p"
            )


def check_counter(courier: Courier, platform: Platform) -> None:
    if platform.counts == "nothing":
        return
    courier.runner.check_timer()
    for _ in range(TRIES):
        once, twice = (courier.examine(turns)[1] for turns in (TURNS, 2 * TURNS))
        if TURNS <= once <= MOST_PER_TURN * TURNS and abs(twice / once / 2 - 1) <= TOLERANCE:
            return
    raise DeviceError(
        f"the counter is {'stuck' if once == twice else 'out of proportion'}: it gives {once:,} "
        f"{platform.counts} for {TURNS:,} turns of a loop, and {twice:,} for {2 * TURNS:,}"
    )
