"""How much of the code that can be given a secret has run. docs/constant-time.md defines it."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import Symbol

from mupq.base import tools
from mupq.base.paths import ROOT
from mupq.build import Image, recipe, symbols
from mupq.build.image import MARKS_SECTION
from mupq.build.places import Place, locate

_INSTRUCTION = re.compile(r"^ *([0-9a-f]+):\t(?!nop)([a-z]\S*)(.*)$", re.MULTILINE)
"""Data starts with a dot, and a nop is padding."""
_BRANCH = re.compile(r"b|cb|j|r?call|rjmp")
_TARGET = re.compile(r"([0-9a-f]+) <")
_MARK = re.compile(rb"(....)([^\0]*)\0", re.DOTALL)


@dataclass(frozen=True)
class Gap:
    """The instructions of one source line that did not run."""

    place: Place
    instructions: int
    pc: int
    in_library: bool


@dataclass(frozen=True)
class Coverage:
    coverage: float
    """Of the scheme's own instructions."""
    coverage_with_libraries: float
    gaps: list[Gap]
    """Those in libraries too."""


@dataclass(eq=False)
class _Function:
    name: str
    start: int
    size: int
    instructions: list[int] = field(default_factory=list)
    callees: set["_Function"] = field(default_factory=set)
    place: Place = field(init=False)


class _Program:
    def __init__(self, image: Image) -> None:
        with image.elf.open("rb") as file:
            elf = ELFFile(file)
            self.functions = _functions(elf, symbols.table(image.elf))
            self._starts = [function.start for function in self.functions]
            section = elf.get_section_by_name(MARKS_SECTION)
            marks = _MARK.findall(section.data() if section else b"")
        command = [image.platform.tool("objdump"), "-d", "--no-show-raw-insn", image.elf]
        for address, mnemonic, operands in _INSTRUCTION.findall(tools.output(command)):
            for function in self.at([int(address, 16)]):
                function.instructions.append(int(address, 16))
                if _BRANCH.match(mnemonic):
                    function.callees |= self.at(int(x, 16) for x in _TARGET.findall(operands))
        places = locate(image, self._starts)
        for function in self.functions:
            function.place = places[function.start][-1]
        self.marking = self.at(
            int.from_bytes(address, "little")
            for address, text in marks
            if text.startswith(b"secret")
        )

    def at(self, addresses: Iterable[int]) -> set[_Function]:
        found = ((x, self.functions[bisect_right(self._starts, x) - 1]) for x in addresses if x)
        return {each for x, each in found if 0 <= x - each.start < each.size}


def _functions(elf: ELFFile, table: list[Symbol]) -> list[_Function]:
    """A global label in code is one too. With no size, it reaches to the next."""
    code = {n for n, x in enumerate(elf.iter_sections()) if x["sh_flags"] & SH_FLAGS.SHF_EXECINSTR}
    named: dict[int, _Function] = {}
    for symbol in sorted(table, key=lambda symbol: symbol["st_size"]):
        kind, is_local = symbol["st_info"]["type"], symbol["st_info"]["bind"] == "STB_LOCAL"
        if symbol["st_shndx"] in code and (
            kind == "STT_FUNC" or (kind, is_local) == ("STT_NOTYPE", False)
        ):
            start = symbols.extent(symbol).start
            named[start] = _Function(symbol.name, start, symbol["st_size"])
    functions = [named[start] for start in sorted(named)]
    for function, following in pairwise(functions):
        function.size = function.size or following.start - function.start
    return functions


def _reached(roots: Iterable[_Function], enters: Callable[[_Function], bool]) -> set[_Function]:
    found = set(waiting := list(roots))
    while waiting:
        fresh = set(filter(enters, waiting.pop().callees - found))
        found |= fresh
        waiting += fresh
    return found


def _handling_secrets(image: Image, ran: Collection[int]) -> set[_Function]:
    program = _Program(image)
    firmware = {function for function in program.functions if not function.place.in_scheme}
    verifying = tuple(image.prefix + stem for stem in recipe.STEMS["verify"])
    public = {function for function in program.functions if function.name.startswith(verifying)}

    def is_given_secrets(operation: _Function) -> bool:
        marks = _reached([operation], firmware.__contains__) & program.marking
        draws = any(x.name == "randombytes" for x in _reached([operation], lambda _: True))
        return bool(marks or draws)

    def enters(function: _Function) -> bool:
        return function not in firmware and function not in public

    operations = (
        function
        for function in firmware
        if function.name.startswith("run_") and "kernel" not in (function.place.file or "")
    )
    # Those that were called through a pointer, or fallen into.
    unforeseen = program.at(ran) - firmware - _reached(public, lambda _: True)
    return _reached([*filter(is_given_secrets, operations), *unforeseen], enters)


def _is_library(image: Image, place: Place) -> bool:
    path = ROOT / (place.file or "")
    return not path.is_file() or not any(map(path.is_relative_to, (ROOT, *image.folders)))


def _share(instructions: Collection[int], ran: Collection[int]) -> float:
    """Rounded down, so that 1 means all."""
    return sum(pc in ran for pc in instructions) * 10_000 // max(len(instructions), 1) / 10_000


def measure(image: Image, ran: Collection[int]) -> Coverage:
    """`ran` holds the addresses of the instructions that ran while secrets were followed."""
    own, libraries, firmware = set[int](), set[int](), set[int]()
    for function in _handling_secrets(image, ran):
        place = function.place
        kind = libraries if _is_library(image, place) else own if place.in_scheme else firmware
        kind.update(function.instructions)
    if image.options.lto:  # which inlines the scheme into the firmware
        own |= {pc for pc, stack in locate(image, firmware).items() if stack[0].in_scheme}
    missed = {pc: stack[0] for pc, stack in locate(image, (own | libraries) - {*ran}).items()}
    first = {place: pc for pc, place in reversed(missed.items())}
    gaps = [
        Gap(place, count, first[place], first[place] in libraries)
        for place, count in Counter(missed.values()).items()
    ]
    return Coverage(_share(own, ran), _share(own | libraries, ran), gaps)
