"""The cycles of straight-line AArch64 code under llvm-mca, which is slow, so answers are kept."""

import hashlib
import re
import sqlite3
from array import array
from collections.abc import Collection, Iterable
from contextlib import closing
from functools import cache

from mupq.base import tools
from mupq.base.errors import PqmcuError
from mupq.base.paths import build_dir

MCA = "llvm-mca-19"
DISASSEMBLER = "llvm-mc-19"
OPTIONS = ("-mtriple=aarch64", "-iterations=1", "-instruction-info=0", "-resource-pressure=0")
_TOTAL = re.compile(r"^Total Cycles: +(\d+)$", re.MULTILINE)
_BRANCH = 0x14000000


def cycles(core: str, pieces: Collection[bytes]) -> dict[bytes, int]:
    """Of each piece of machine code, from an empty pipeline until its last result."""
    plain = {piece: _without_targets(piece) for piece in pieces}
    method = hashlib.sha256(repr((_version(), OPTIONS, core)).encode()).digest()
    keys = {code: hashlib.sha256(method + code).digest() for code in plain.values()}
    with closing(sqlite3.connect(build_dir() / "llvm-mca.sqlite", timeout=600)) as kept:
        kept.execute("create table if not exists cycles (key primary key, total)")
        rows = {
            code: kept.execute("select total from cycles where key = ?", [key]).fetchone()
            for code, key in keys.items()
        }
        totals = {code: row[0] for code, row in rows.items() if row}
        if new := [code for code in keys if code not in totals]:
            totals |= zip(new, _simulate(core, new), strict=True)
            with kept:
                kept.executemany(
                    "replace into cycles values (?, ?)", [(keys[c], totals[c]) for c in new]
                )
    return {piece: totals[code] for piece, code in plain.items()}


def _without_targets(piece: bytes) -> bytes:
    return array("I", map(_plain, array("I", piece))).tobytes()


@cache
def _plain(word: int) -> int:
    """llvm-mca follows no branch, and charges 100 cycles for a call: so calls become jumps.

    Targets are dropped too, which makes the same code the same in every image.
    """
    if word >> 26 & 0x1F == 0b00101:  # b, bl
        return _BRANCH
    if word & 0xFFFFFC1F == 0xD63F0000:  # blr
        return word & ~(1 << 21)
    if word & 0x1F000000 == 0x10000000:  # adr, adrp
        return word & 0x9F00001F
    return word


def _simulate(core: str, pieces: list[bytes]) -> list[int]:
    text = _disassemble({word for piece in pieces for word in array("I", piece)})
    regions = (
        "\n".join(["# LLVM-MCA-BEGIN", *map(text.__getitem__, array("I", each)), "# LLVM-MCA-END"])
        for each in pieces
    )
    return [int(total) for total in _TOTAL.findall(_run(MCA, [*OPTIONS, f"-mcpu={core}"], regions))]


def _disassemble(words: Collection[int]) -> dict[int, str]:
    listed = (" ".join(map(hex, word.to_bytes(4, "little"))) for word in words)
    listing = _run(DISASSEMBLER, ["-triple=aarch64", "--disassemble"], listed)
    lines = [line for line in listing.splitlines() if line.strip() != ".text"]
    if len(lines) != len(words):
        raise PqmcuError("the code has instructions beyond Armv8.0, which the models do not cover")
    return dict(zip(words, lines, strict=True))


@cache
def _version() -> str:
    return next(line for line in _run(MCA, ["--version"], []).splitlines() if "version" in line)


def _run(program: str, options: list[str], lines: Iterable[str]) -> str:
    text = "".join(f"{line}\n" for line in lines)
    return tools.output([program, *options], text, packages=["llvm-19"])
