"""The Pico: its UF2 files, its flash tools, and its image in rp2040js, an emulator by Wokwi."""

import os
import shutil
import struct
import subprocess
import tty
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from elftools.elf.elffile import ELFFile
from fake_board import changed

from mupq import platforms
from mupq.base.errors import DeviceError
from mupq.base.paths import build_dir
from mupq.build import Options
from mupq.build.symbols import describe_address
from mupq.device import flashing, rp2040
from mupq.device.board import forget_ports
from mupq.device.ports import Port
from mupq.measure.target import Target

EMULATOR = "rp2040js@1.4.3"


@pytest.fixture
def line(monkeypatch, tmp_path):
    """A serial line, and a folder that counts as the boot ROM's drive."""
    board, host = os.openpty()
    tty.setraw(host)
    monkeypatch.setattr(rp2040, "DRIVES", (str(tmp_path.relative_to("/")),))
    yield SimpleNamespace(board=board, port=os.ttyname(host), drive=tmp_path)
    forget_ports()
    os.close(board)
    os.close(host)


@pytest.mark.parametrize("size", [1, 256, 257, 1000])
def test_a_uf2_file_has_a_numbered_block_for_each_page(size):
    image = bytes(n % 251 for n in range(size))
    blocks = list(struct.iter_unpack("<8s6I256s220xI", rp2040.uf2(image, 0x20001000)))
    for n, block in enumerate(blocks):
        head = b"UF2\nWQ]\x9e", 0x2000, 0x20001000 + 256 * n, 256, n, len(blocks), 0xE48BFF56
        assert block == (*head, image[256 * n :][:256].ljust(256, b"\0"), 0x0AB16F30)
    assert len(blocks) == -(-size // 256)


@pytest.mark.parametrize("lto", [False, pytest.param(True, marks=pytest.mark.full)])
def test_the_vectors_lead_to_systicks_handler_and_to_the_reset(lto):
    elf = Target.named("pico", "falcon-512", "ref", Options("size", lto=lto)).image.elf
    with elf.open("rb") as file:
        vectors = struct.unpack_from("<37I", ELFFile(file).get_section_by_name(".text").data())
    systick, uart = (describe_address(elf, vectors[n] & ~1) for n in (15, 16 + 20))
    assert systick.endswith("in count_wrap") and uart.endswith("in system_reset")


def test_both_tools_first_recall_the_running_image(line, monkeypatch):
    monkeypatch.setattr(rp2040, "ENUMERATION_SECONDS", 0)
    monkeypatch.setattr(rp2040, "MOUNT_SECONDS", 0)
    arguments = platforms.load("pico"), Port(line.port), "image.uf2"
    assert flashing._picotool(*arguments) == [["load", "-v", "-x", "image.uf2"]]
    assert os.read(line.board, 9) == b"\0"
    with pytest.raises(DeviceError, match="Hold BOOTSEL"):
        flashing._cp(*arguments)
    assert os.read(line.board, 9) == b"\0"


@pytest.fixture
def pico(line, monkeypatch):
    """Gives targets on an emulated Pico whose button was held as it was plugged in."""
    if not shutil.which("npm"):
        pytest.skip("npm is not installed")
    modules = build_dir() / EMULATOR / "node_modules"
    if not modules.exists():
        install = ["npm", "install", "--ignore-scripts", "--prefix", modules.parent, EMULATOR]
        subprocess.run(install, check=True)
    monkeypatch.setenv("NODE_PATH", str(modules))
    monkeypatch.setenv("PQMCU_FLASH_TOOL", "cp")

    def target(scheme, variant):
        named = Target.named("pico", scheme, variant)
        patient = changed(named.platform, latency_seconds=20, boot_seconds=0)
        return replace(named, platform=patient, port=line.port)

    command = ["node", Path(__file__).with_name("emulated_pico.js"), line.drive]
    with subprocess.Popen(command, stdin=line.board, stdout=line.board) as emulator:
        yield target
        emulator.kill()


def transfers_of_lr_and_pc(elf, profile):
    """rp2040js counts no cycle for lr in a push, nor for pc in a pop. The chip does."""
    with elf.open("rb") as file:
        text = ELFFile(file).get_section_by_name(".text")
        code, start = text.data(), text["sh_addr"]
    counts = (each for window in profile for each in window["addresses"])
    return sum(times for address, _, times in counts if code[address - start + 1] in (0xB5, 0xBD))


@pytest.mark.full
def test_in_rp2040js_two_images_pass_with_the_cycles_of_the_simulator(pico, open_api):
    """The second image needs no button. Its signature outlasts a turn of SysTick."""

    def calls(api):
        keys = api.keygen(bytes(32))
        signed = api.sign(keys.value[1], b"message")
        return keys, signed, api.verify(keys.value[0], b"message", signed.value)

    for scheme, variant in [("ml-dsa-44", "stack-barrett"), ("ml-dsa-87", "ref")]:
        target = pico(scheme, variant)
        with target.open() as api:
            target.suite.check_alone(scheme, api)
            emulated = calls(api)
        simulator = open_api("sim-m0plus", scheme, variant, profile=True)
        for theirs, ours in zip(emulated, calls(simulator), strict=True):
            uncounted = transfers_of_lr_and_pc(simulator.device.image.elf, ours.cost.profile)
            assert theirs.value == ours.value
            assert theirs.cost.cycles + uncounted == pytest.approx(ours.cost.cycles, rel=1e-5)
            assert variant == "ref" or uncounted < ours.cost.cycles / 1000
    assert emulated[1].cost.cycles > 2**24
