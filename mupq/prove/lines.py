"""Where in the sources an instruction was written."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from mupq.base.paths import shown
from mupq.prove.program import Program, output

_MARKER = re.compile(r'# (\d+) "(.*)"')
_LINE = re.compile(r"^(?!\?\?)(.+):([1-9]\d*)", re.M)


@dataclass(frozen=True)
class Place:
    pc: int
    instruction: str
    function: str
    file: str | None
    """Relative to the project, if it lies there."""
    line: int | None

    def __str__(self) -> str:
        source = f" ({self.file}:{self.line})" if self.file else ""
        return f"`{self.instruction}` at {self.pc:#x} in {self.function}{source}"


def place(program: Program, pc: int) -> Place:
    """In assembly, the line inside the innermost macro."""
    holding = [name for name, (at, size) in program.symbols.items() if at <= pc < at + size]
    function = min(holding, key=lambda name: name not in program.functions, default="?")
    source = program.functions.get(function)
    if source and source.suffix == ".S":
        answer = _within_macros(program, source, function, pc - program.address(function))
    else:
        answer = program.tool("addr2line", "-e", program.image.elf, hex(pc))
    found = _LINE.search(answer)
    file, line = (shown(found[1]), int(found[2])) if found else (None, None)
    return Place(pc, " ".join(program.code[pc][1:]).strip(), function, file, line)


def _within_macros(program: Program, source: Path, function: str, offset: int) -> str:
    """The assembler knows only the outermost line of a macro. So the source is assembled again,
    with each of its lines saying where it stands."""
    files: dict[str, int] = {}
    lines, number, file = [], 0, 0
    for text in output([*program.compiler(), "-E", source]).splitlines():
        if marker := _MARKER.match(text):
            number, file = int(marker[1]), files.setdefault(marker[2], len(files) + 1)
            continue
        if re.match(r"\s*(\w+:)?\s*[^.\s]", text):
            lines.append(f".loc {file} {number}")
        lines.append(text)
        number += 1
    names = [f'.file {n} "{name}"' for name, n in files.items()]
    with tempfile.TemporaryDirectory("-pqmcu") as scratch:
        again = Path(scratch, "again.o")
        command = [*program.compiler(), "-xassembler", "-c", "-o", again, "-"]
        output(command, "\n".join([*names, *lines, ""]))
        symbol = rf"^(\w+) .* (\S+)\t\w+ (?:{program.image.prefix})?{function}$"
        start, section = re.findall(symbol, program.tool("objdump", "-t", again), re.M)[0]
        return program.tool("addr2line", "-e", again, "-j", section, hex(int(start, 16) + offset))
