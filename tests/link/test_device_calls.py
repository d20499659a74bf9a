"""What a call measures, and how code that goes wrong is reported."""

import subprocess
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

from mupq import catalog, platforms
from mupq.base.errors import DeviceError, DoesNotFit, FirmwareFault, StackOverflow, UsageError
from mupq.build import Options, build
from mupq.device import In, InOut, Out, View, connect
from mupq.families.dilithium.api import Dilithium

ERROR_RANDOM, ERROR_SINK, ERROR_LENGTH = -4, -5, -6
MESSAGE = b"a message"


@cache
def image(platform):
    variants = catalog.load([Path(__file__).with_name("misbehaving")])
    return build(
        platforms.load(platform), variants.find("ml-dsa-44", "misbehaving"), Options("size")
    )


@pytest.fixture
def start():
    with ExitStack() as stack:
        yield lambda platform="sim-m3", **more: stack.enter_context(
            connect(image(platform), **more)
        )


@pytest.fixture
def device(start):
    return start()


def test_the_timer_counts_the_statement_alone(device):
    """The return from starting the timer takes a cycle more or less, by its alignment."""
    assert device.call("nothing").cost.cycles <= 1
    assert device.call("thousand").cost.cycles == pytest.approx(1000, abs=1)


def test_the_stack_is_measured_to_the_word(device):
    small, large = (device.call("take_stack", n).cost for n in (1000, 3000))
    assert 1000 <= small.stack_bytes <= 1032
    assert large.stack_bytes - small.stack_bytes == large.ram_bytes - small.ram_bytes == 2000


def test_a_call_takes_only_the_ram_of_its_own_buffers(device):
    bare = device.call("take_stack", 1000).cost
    laden = device.call("take_stack", 1000, bytes(4000)).cost
    assert laden.stack_bytes == bare.stack_bytes
    assert 4000 <= laden.ram_bytes - bare.ram_bytes <= 4016


def test_costs_do_not_depend_on_what_ran_before(start):
    fresh, used = Dilithium(start()), Dilithium(start(arguments=["--seed", "7"]))
    _, other = used.keygen(b"\xff" * 32).value
    used.sign(other, bytes(3000))
    used.device.call("take_stack", 90_000)
    keys = fresh.keygen(bytes(32))
    assert used.keygen(bytes(32)) == keys
    assert used.sign(keys.value[1], MESSAGE) == fresh.sign(keys.value[1], MESSAGE)


def test_the_dead_stack_comes_back_whole(device):
    reply = device.call("take_stack", 6000, keep_stack=True)
    assert len(reply.dead_stack) == reply.cost.stack_bytes
    assert reply.dead_stack.count(0x5E) >= 6000 - 32
    assert device.call("take_stack", 6000).dead_stack == b""


def test_a_crash_names_its_function_and_the_device_goes_on(device):
    with pytest.raises(FirmwareFault, match=r"crash of ml-dsa-44/misbehaving on sim-m3.* crashes"):
        device.call("crash")
    assert device.call("peek", b"abc", 1).status == ord("b")


def test_an_endless_loop_names_its_function(start, monkeypatch):
    monkeypatch.setenv("PQMCU_WATCHDOG", "5000000")
    with pytest.raises(FirmwareFault, match=r"watchdog.* loops"):
        start().call("loop")


@pytest.mark.parametrize("value", ["soon", "0", str(2**32)])
def test_a_bad_watchdog_is_refused(start, monkeypatch, value):
    monkeypatch.setenv("PQMCU_WATCHDOG", value)
    with pytest.raises(UsageError, match="PQMCU_WATCHDOG"):
        start()


def test_a_runaway_stack_names_its_function(device):
    with pytest.raises(StackOverflow, match="recurses"):
        device.call("recurse")


def test_the_bytes_needed_are_exact(device):
    with pytest.raises(DoesNotFit) as caught:
        device.call("take_stack", 150_000)
    excess = caught.value.needed - caught.value.available
    assert caught.value.available == device.image.platform.ram
    with connect(device.image) as fresh:
        just_fits = fresh.call("take_stack", 150_000 - excess - 8).cost
        assert just_fits.ram_bytes == caught.value.available - 8
        with pytest.raises(DoesNotFit):
            fresh.call("take_stack", 150_000 - excess + 8)


def test_buffers_larger_than_the_ram_do_not_fit(device):
    with pytest.raises(DoesNotFit) as caught:
        device.call("take_stack", 64, bytes(120_000))
    assert 120_064 < caught.value.needed < 121_000


def test_a_message_too_long_for_the_ram_is_streamed(device, open_api):
    api, reference = Dilithium(device), open_api("host", "ml-dsa-44", "ref")
    pk, sk = reference.keygen(bytes(32)).value
    message = bytes(range(256)) * 450
    signed = api.sign(sk, message)
    assert (signed.value, signed.form) == (reference.sign(sk, message).value, "streamed")
    verified = api.verify(pk, message, signed.value)
    assert (verified.value, verified.form) == (True, "streamed")
    assert api.sign(sk, MESSAGE).form == ""


@pytest.mark.parametrize(
    ("buffer", "at", "words"),
    [
        (Out(16), 7, "outside argument 1: at offset -1 of its 16"),
        (Out(16), 24, "outside argument 1: at offset 16 of its 16"),
        (Out(13, misalign=1), 21, "outside argument 1: at offset 13 of its 13"),
        (In(bytes(16)), 11, "to byte 3 of argument 1, which is an input"),
    ],
)
def test_a_stray_write_is_caught(device, buffer, at, words):
    with pytest.raises(FirmwareFault, match=words):
        device.call("poke", buffer, at)


def test_a_write_within_an_output_is_returned(device):
    assert device.call("poke", InOut(b"abc"), 9).outputs == (b"acc",)


@pytest.mark.full
def test_host_catches_a_stray_read_and_a_crash(start):
    device = start("host")
    assert device.call("peek", b"abcde", 4).status == ord("e")
    with pytest.raises(FirmwareFault, match=r"(?s)AddressSanitizer.* in peeks"):
        device.call("peek", b"abcde", 5)
    with pytest.raises(StackOverflow, match="recurses"):
        device.call("recurse")


@pytest.mark.full
def test_host_stops_an_endless_loop(start):
    with pytest.raises(FirmwareFault, match=r"(?s)endless loop.* in loops"):
        start("host").call("loop")


def test_randombytes_gives_what_was_sent_and_then_fails(device):
    def keypair(random):
        reply = device.call("keypair", Out(1312), Out(2560), random=random)
        return reply.status, reply.random_used

    assert keypair(bytes(40)) == (0, 32)
    assert keypair(bytes(31)) == (ERROR_RANDOM, 0)
    assert keypair(None) == (ERROR_RANDOM, 0), "a chip with no generator makes nothing up"


def test_a_sink_can_stop_and_a_length_can_be_absurd(device):
    _, sk = Dilithium(device).keygen(bytes(32)).value
    assert device.call("signature_sink", 1, bytes(64), None, sk).status == ERROR_SINK
    sm = Out(2420)
    reply = device.call("sign", sm, View(sm, 0, 2**32 - 1), sk, random=bytes(32))
    assert (reply.status, reply.length) == (ERROR_LENGTH, 0)


def test_an_unknown_operation_suggests_the_nearest(device):
    with pytest.raises(DeviceError, match="Did you mean 'keypair'"):
        device.call("keypare")


@pytest.mark.full
@pytest.mark.parametrize(("platform", "variant"), [("sim-m3", "ref"), ("sim-avr", "fast")])
def test_the_instrumented_image_agrees_with_the_profile(open_api, platform, variant):
    profiled = open_api(platform, "ml-dsa-44", variant, profile=True).keygen(bytes(32))
    counted = open_api(platform, "ml-dsa-44", variant, hashing=True).keygen(bytes(32))
    assert counted.value == profiled.value
    assert counted.cost.hash_cycles == pytest.approx(profiled.cost.hash_cycles, rel=0.03)
    assert 0.4 < profiled.cost.hash_cycles / profiled.cost.cycles < 0.9


@pytest.mark.parametrize("platform", ["sim-m3", pytest.param("sim-riscv", marks=pytest.mark.full)])
def test_a_fault_in_a_simulator_comes_with_its_callers(start, platform):
    device = start(platform)
    words = r"(?s)in crashes\S*\n  called from run_crash, before 0x.*\n  called from main"
    with pytest.raises(FirmwareFault, match=words):
        device.call("crash", 0)
    assert device.call("nothing").status == 0 and not device.runner.setup.arguments


def test_other_firmware_that_crashes_gets_a_backtrace_too(pqmcu, tmp_path):
    (tmp_path / "crash.c").write_text("""
        int inner(void) { return *(volatile int *)0xf0000000; }
        int outer(void) { return inner(); }
        void reset(void) { outer(); }
        __attribute__((section(".vectors"))) void *const table[] = {(void *)0x20001000, reset};
    """)
    flags = "-mcpu=cortex-m3 -nostdlib -Wl,-N,--section-start=.vectors=0x08000000,-Ttext=0x08000100"
    subprocess.run(["arm-none-eabi-gcc", *flags.split(), "crash.c"], cwd=tmp_path, check=True)
    assert "in inner\n  called from outer" in pqmcu("run", tmp_path / "a.out", status=1).stderr
