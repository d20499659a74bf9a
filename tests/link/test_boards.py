"""The real boards' images, flash commands and ports."""

import os
import shutil
import struct
import subprocess
from dataclasses import replace
from types import SimpleNamespace

import pytest
import unicorn
from elftools.elf.elffile import ELFFile
from fake_board import as_board, changed, hurried
from unicorn import arm_const

from mupq import platforms
from mupq.base.errors import DeviceError, DoesNotFit, UsageError
from mupq.base.paths import opencm3_dir
from mupq.build import symbols
from mupq.build.symbols import describe_address
from mupq.device import Out, connect, flashing, ports
from mupq.device.board import Board
from mupq.device.protocol import Decoder, Frame, Kind
from mupq.measure.target import Target

CORTEX_M = ["nucleo-f207zg", "nucleo-l4r5zi", "sam3x8e", "stm32f4discovery"]
ST_BOARDS = [name for name in CORTEX_M if name != "sam3x8e"]


def board_target(name):
    target = Target.named(name, "ml-dsa-44", "ref")
    library = f"lib/libopencm3_{target.platform.get('opencm3')}.a"
    if not opencm3_dir() or not (opencm3_dir() / library).exists():
        pytest.skip(f"OPENCM3_DIR does not name a built libopencm3 with {library}")
    return target


@pytest.mark.parametrize("name", CORTEX_M)
def test_an_image_links_and_starts_in_the_chips_memory(name):
    target = board_target(name)
    flash, ram = (int(target.platform.get(key), 0) for key in ("flash_start", "ram_start"))
    with target.image.elf.open("rb") as file:
        text = ELFFile(file).get_section_by_name(".text")
        stack, reset = struct.unpack_from("<II", text.data())
        assert text["sh_addr"] == flash
    assert ram + target.platform.ram - 512 < stack < ram + target.platform.ram
    assert describe_address(target.image.elf, reset & ~1).endswith("in reset_handler")


@pytest.mark.parametrize(
    ("name", "twin", "board"),
    [
        ("nucleo-f207zg", "sim-m3", "stm32f207"),
        ("nucleo-l4r5zi", "sim-m4", "stm32l4r5"),
        # The simulator takes its wait states from what these images write to FLASH_ACR.
        pytest.param("nucleo-f207zg-120", "sim-f207-120", "stm32f207", marks=pytest.mark.full),
        pytest.param("nucleo-l4r5zi-120", "sim-l4r5-120", "stm32l4r5", marks=pytest.mark.full),
        pytest.param("stm32f4discovery-168", "sim-f407-168", "stm32f407", marks=pytest.mark.full),
    ],
    indirect=["board"],
)
def test_a_boards_image_passes_the_tests_in_the_simulator(name, twin, board, pqmcu, open_api):
    target = board_target(name)
    with replace(target, port=board.port).open() as api:
        keys, simulated = (
            api.keygen(bytes(32)),
            open_api(twin, "ml-dsa-44", "ref").keygen(bytes(32)),
        )
        assert (keys.value, keys.cost.stack_bytes) == (simulated.value, simulated.cost.stack_bytes)
        assert keys.cost.cycles == pytest.approx(simulated.cost.cycles, rel=0.01)
        drawn = [api.device.call("keypair", Out(1312), Out(2560), random=None) for _ in range(2)]
        assert [reply.status for reply in drawn] == [0, 0]
        assert drawn[0].outputs != drawn[1].outputs
    ports.release_all()
    pqmcu("test", "-p", name, "-u", board.port, "ml-dsa-44", "--variant", "ref")
    pqmcu("doctor", "-p", name, "-u", board.port)


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "twin"), [("arduino-mega", "sim-avr-mega"), ("atmega1284p", "sim-avr")]
)
def test_an_avr_boards_image_is_that_of_its_simulator(name, twin, tmp_path):
    def flashed(platform):
        elf, binary = (
            Target.named(platform, "ml-dsa-44", "stack-ref").image.elf,
            tmp_path / platform,
        )
        subprocess.run(["avr-objcopy", "-j", ".text", "-O", "binary", elf, binary], check=True)
        return binary.read_bytes()

    assert flashed(name) == flashed(twin)


@pytest.mark.parametrize("name", ["arduino-mega", "atmega1284p"])
def test_avrdude_knows_the_part_and_the_programmer(name):
    if not shutil.which("avrdude"):
        pytest.skip("avrdude is not installed")
    words = platforms.load(name).get("avrdude").split()
    for flag in ("-p", "-c"):
        listed = subprocess.run(["avrdude", flag, "?"], capture_output=True, text=True, timeout=60)
        known = [line.split()[0] for line in listed.stderr.splitlines() if " = " in line]
        assert words[words.index(flag) + 1] in known


@pytest.mark.parametrize(("sp", "report"), [(0x20001000, (1, 0x08001234)), (0x1FFFFFE0, (2, 0))])
def test_the_fault_handler_reports_and_resets(sp, report):
    """Our simulator stops at a fault, so the handler runs under Unicorn."""
    core = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
    for start, size in ((0x08000000, 1 << 20), (0x20000000, 1 << 17), (0x40004000, 4096)):
        core.mem_map(start, size)
    core.mem_map(0xE000E000, 4096)
    with Target.named("sim-m3", "ml-dsa-44", "ref").image.elf.open("rb") as file:
        code = ELFFile(file).get_section_by_name(".text").data()
    core.mem_write(0x08000000, code)
    core.mem_write(0x20001000 + 24, struct.pack("<I", 0x08001234))
    core.mem_write(0xE000ED28, struct.pack("<I", 0x8200))
    sent, resets = bytearray(), []

    def on_write(core, access, address, size, value, _):
        if address == 0x40004804:
            sent.append(value)
        if address == 0xE000ED0C:
            resets.append(value)

    core.hook_add(unicorn.UC_HOOK_MEM_WRITE, on_write)
    core.reg_write(arm_const.UC_ARM_REG_SP, sp)
    core.emu_start(struct.unpack_from("<I", code, 12)[0], 0, count=10_000)
    assert Decoder().feed(bytes(sent)) == [
        Frame(Kind.FAULT, 0, struct.pack("<BII", *report, 0x8200))
    ]
    assert resets == [0x05FA0004]


@pytest.mark.parametrize("tool", ["openocd", "st-flash", "bossac", "avrdude"])
def test_each_flash_tool_gets_its_arguments_and_the_image(board, tool):
    image = Target.named("sim-m3", "ml-dsa-44", "ref").image
    arguments = "-p m2560 -c wiring -P {port} -b 115200 -D"
    platform = as_board(image.platform, flash_tools=tool, avrdude=arguments)
    with connect(replace(image, platform=platform), board.port) as device:
        assert "keypair" in device.operations
    assert [command[0] for command in board.commands] == [tool] * (2 if tool == "bossac" else 1)


def test_the_user_chooses_the_tool_and_adds_arguments(board, monkeypatch):
    image = Target.named("sim-m3", "ml-dsa-44", "ref").image
    image = replace(image, platform=as_board(image.platform))
    monkeypatch.setenv("PQMCU_FLASH_TOOL", "st-flash")
    monkeypatch.setenv("PQMCU_FLASH_ARGUMENTS", "--connect-under-reset")
    words = "wrong arguments: --connect-under-reset --reset write"
    with pytest.raises(DeviceError, match=words), connect(image, board.port):
        pass
    monkeypatch.setenv("PQMCU_FLASH_TOOL", "stflash")
    with pytest.raises(UsageError, match="Did you mean 'st-flash'"), connect(image, board.port):
        pass


def test_a_flash_tool_that_hangs_is_stopped(board, monkeypatch):
    (board.folder / "openocd").write_text("#!/bin/sh\necho connecting\nexec sleep 600\n")
    monkeypatch.setattr(flashing, "BASE_SECONDS", 0)
    monkeypatch.setitem(
        flashing._TOOLS, "openocd", replace(flashing._TOOLS["openocd"], slowest=1e5)
    )
    image = Target.named("sim-m3", "ml-dsa-44", "ref").image
    image = replace(image, platform=as_board(image.platform))
    with pytest.raises(DeviceError, match="did not finish within"), connect(image, board.port):
        pass


@pytest.mark.parametrize("name", ST_BOARDS)
def test_openocd_accepts_the_configuration(name):
    """It reads the scripts and stops before `init`, so no probe is touched."""
    if not shutil.which("openocd"):
        pytest.skip("openocd is not installed")
    (words,) = flashing._openocd(platforms.load(name), ports.Port("", "066FFF"), "image.hex")
    subprocess.run(["openocd", *words[:-1], "shutdown"], check=True, capture_output=True)


def usb(device, vendor, product):
    return SimpleNamespace(device=device, vid=vendor, pid=product, serial_number=f"of{device[-1]}")


def test_the_port_is_found_by_its_usb_id(monkeypatch):
    attached = [usb("portA", None, None), usb("portB", 0x2341, 0x003D)]
    monkeypatch.setattr(ports.list_ports, "comports", lambda: attached)
    nucleo = platforms.load("nucleo-f207zg")
    assert ports.find(platforms.load("sam3x8e"), None) == ports.Port("portB")
    with pytest.raises(DeviceError, match=r"no nucleo-f207zg found.*0483:374b.*USB ports: portB"):
        ports.find(nucleo, None)
    attached.append(usb("portC", 0x0483, 0x374B))
    assert ports.find(nucleo, None) == ports.Port("portC", "ofC")
    attached.append(usb("portD", 0x0483, 0x3752))
    with pytest.raises(DeviceError, match="choose with -u: portC, portD"):
        ports.find(nucleo, None)
    assert ports.find(nucleo, "portD") == ports.Port("portD", "ofD")


def test_the_doctor_says_what_to_do(board, tmp_path, monkeypatch):
    def complaints(port):
        found = Board.examine(hurried(platforms.load("nucleo-f207zg")), port)
        return {what: words for what, fine, words in found if not fine}

    monkeypatch.delenv("OPENCM3_DIR", raising=False)
    assert list(complaints(board.port)) == ["libopencm3"]
    assert "make TARGETS=stm32/f2" in complaints(board.port)["libopencm3"]
    assert "does not exist" in complaints(str(tmp_path / "absent"))["port"]
    assert "not a serial port" in complaints(str(tmp_path))["port"]
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "openocd or st-flash is needed" in complaints(board.port)["flash tool"]
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert "usermod -aG" in complaints(board.port)["port"]


def test_libopencm3_is_found_where_pqm4_keeps_it(tmp_path, monkeypatch, pqmcu):
    monkeypatch.delenv("OPENCM3_DIR", raising=False)
    monkeypatch.setenv("PQMCU_WORKSPACE", str(tmp_path))
    ours, theirs = tmp_path / "libopencm3", tmp_path / "pqm4/libopencm3"

    def found():
        words = "doctor", "-p", "nucleo-f207zg", "-u", tmp_path, "--extra", theirs.parent
        lines = pqmcu(*words, status=1, COLUMNS=400).stdout.splitlines()
        return next(line.split()[2:4] for line in lines if line.split()[1:2] == ["libopencm3"])

    ours.mkdir()
    for built in (theirs, ours):
        (built / "lib").mkdir(parents=True)
        (built / "lib/libopencm3_stm32f2.a").touch()
        assert found() == ["ok", str(built)]


@pytest.mark.parametrize("name", ["arduino-mega", "atmega1284p"])
def test_an_avr_board_asks_for_the_packages_of_its_simulator(name):
    platform = platforms.load(name)
    assert set(platform.roomy.packages) < set(platform.packages)


@pytest.mark.full
def test_an_avr_board_is_never_given_a_call_that_overflows(open_api):
    """A board would not notice, so its twin stands in for it and must never have to restart."""
    target = Target.named("sim-avr", "ml-dsa-87", "tiny")
    platform = changed(target.platform, rehearses=platforms.load("atmega1284p").get("rehearses"))
    reference = open_api("host", "ml-dsa-87", "ref")
    _, sk = reference.keygen(bytes(32)).value
    with connect(replace(target.image, platform=platform)) as device:
        device.runner.start = lambda: pytest.fail("the board has crashed")
        signed = target.suite.attach(device).sign(sk, b"message")
        with pytest.raises(DoesNotFit, match="over 16,384 bytes"):  # it measures no stack
            device.call("sign_row", sk, Out(10_000))
        device.call("sample_challenge", bytes(64), Out(10_000))
    assert (signed.form, signed.value) == ("sink", reference.sign(sk, b"message").value)


def test_the_firmware_undoes_a_flash_tools_halt_on_fault():
    """st-flash 1.8 leaves VC_HARDERR and VC_BUSERR set in DEMCR."""
    core = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB)
    core.mem_map(0x08000000, 1 << 20)
    core.mem_map(0x20000000, 1 << 17)
    core.mem_map(0xE0000000, 1 << 16)
    elf = Target.named("sim-m3", "ml-dsa-44", "ref").image.elf
    with elf.open("rb") as file:
        core.mem_write(0x08000000, ELFFile(file).get_section_by_name(".text").data())
    core.mem_write(0xE000EDFC, struct.pack("<I", 1 << 24 | 1 << 10 | 1 << 8))
    core.reg_write(arm_const.UC_ARM_REG_SP, 0x20001000)
    core.reg_write(arm_const.UC_ARM_REG_LR, 0x08000001)
    core.emu_start(symbols.find(elf, ["hal_setup"])["hal_setup"].start | 1, 0x08000000, count=1000)
    assert core.mem_read(0xE000EDFC, 4) == struct.pack("<I", 1 << 24)
