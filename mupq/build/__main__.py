"""What `make firmware`, `make server` and `make simulator` run. Make exports their variables."""

import logging
import os
import sys
from pathlib import Path

from mupq import catalog, platforms
from mupq.base.errors import PqmcuError, UsageError
from mupq.base.paths import shown
from mupq.build import firmware, make
from mupq.build.image import Options, extra_cflags
from mupq.catalog import Implementation


def _path(variable: str) -> Path | None:
    return Path(text).resolve() if (text := os.environ.get(variable)) else None


def _implementation() -> Implementation:
    scheme, name = os.environ.get("SCHEME"), os.environ.get("VARIANT")
    folder = _path("VARIANT_DIR")
    if path := _path("IMPLEMENTATION_PATH"):
        scheme, name = path.parent.name, path.name
        folder = folder or (path if (path / "api.h").is_file() else None)
    if not scheme or not name:
        raise UsageError(
            "name an image: SCHEME=ml-dsa-44 VARIANT=ref, or "
            "IMPLEMENTATION_PATH=crypto_sign/ml-dsa-44/ref"
        )
    return catalog.at(folder, scheme, name) if folder else catalog.load().find(scheme, name)


def main(goal: str) -> None:
    chosen = {name for name, value in os.environ.items() if value == "1"}
    opt = "debug" if "DEBUG" in chosen else "size" if "OPT_SIZE" in chosen else "speed"
    options = Options(
        opt,
        "LTO" in chosen,
        "HASHING" in chosen,
        extra_cflags(),
        hot_in_ram="HOT_IN_RAM" in chosen,
        their_common="THEIR_COMMON" in chosen,
    )
    platform = platforms.load(os.environ.get("PLATFORM", platforms.DEFAULT))
    if goal == "simulator":
        firmware.simulator(platform)
    elif goal == "server":
        firmware.server(platform, options)
    else:
        linked = _path("LINKED_DATA"), _path("ELF_DIR")
        elf = firmware.build(platform, _implementation(), options, *linked).elf
        print(shown(elf))


if __name__ == "__main__":
    logging.StreamHandler.terminator = ""
    logging.basicConfig(format="%(message)s")
    make.log.setLevel(logging.DEBUG if os.environ.get("Q") == "" else logging.INFO)
    try:
        main(sys.argv[1])
    except (PqmcuError, OSError) as error:
        sys.exit(f"pqmcu: {error}")
