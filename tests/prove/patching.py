"""Changes bytes of a built image, which is far quicker than building another."""

import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from elftools.elf.elffile import ELFFile

from mupq.measure.target import Target
from mupq.prove import check
from mupq.prove.program import Program


@cache
def shipped(core, scheme, variant):
    """The target, its program, and its claims."""
    target = Target.named(f"sim-{core}", scheme, variant)
    program = Program(target.image)
    return target, program, check.survey(program)[0]


@contextmanager
def patched(target, program, address, data):
    """The same target and program, with those bytes at that address."""
    image = program.image
    with image.elf.open("rb") as file:
        [offset] = ELFFile(file).address_offsets(address)
    content = bytearray(image.elf.read_bytes())
    content[offset : offset + len(data)] = data
    with tempfile.NamedTemporaryFile(dir=image.elf.parent, suffix=".elf") as elf:
        Path(elf.name).write_bytes(content)
        other_target, other = replace(target), Program(replace(image, elf=Path(elf.name)))
        vars(other_target)["_image"] = other.image
        for name in ("symbols", "functions", "_constants"):
            vars(other)[name] = getattr(program, name)
        yield other_target, other


def instructions(program, function):
    """The address and text of each."""
    start, size = program.symbols[function]
    within = (at for at in range(start, start + size, 2) if at in program.code)
    return [(at, " ".join(program.code[at][1:])) for at in within]


def assembled(text):
    with tempfile.TemporaryDirectory() as folder:
        command = ["arm-none-eabi-as", "-mcpu=cortex-m4", "-mthumb", "-o", f"{folder}/a.o"]
        subprocess.run(command, input=f".syntax unified\n{text}\n", text=True, check=True)
        with Path(folder, "a.o").open("rb") as file:
            return ELFFile(file).get_section_by_name(".text").data()
