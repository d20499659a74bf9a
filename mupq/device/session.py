"""A running image whose operations can be called."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from mupq.base.errors import DeviceError, DoesNotFit, FirmwareFault, Skipped, StackOverflow, unknown
from mupq.build import Image, build
from mupq.device import examination, hashing, narration
from mupq.device.arena import Arena, Argument
from mupq.device.cost import Cost
from mupq.device.courier import Courier
from mupq.device.runner import Runner, Setup, for_platform, watchdog_cycles
from mupq.device.transaction import Answer, Call, Channel, Flag

MAX_ARGUMENTS = 7
_OUT_OF_TIME = re.compile("watchdog: no|endless loop")


@dataclass(frozen=True)
class Reply:
    status: int
    """What the C function returned."""
    length: int | None
    """The length that it stored, if it stored one."""
    outputs: tuple[bytes, ...]
    """The whole of each Out and InOut buffer, in order."""
    data: bytes
    """What the operation sent while it ran: a kernel's result, or what a sink received."""
    trace: bytes
    dead_stack: bytes
    """With keep_stack: the stack as the call left it, from its deepest byte up. Not on `host`."""
    random_used: int
    cost: Cost


class Device:
    """Restarts by itself after any failure, so the next call starts afresh."""

    def __init__(self, image: Image, runner: Runner) -> None:
        self.image = image
        self.runner = runner
        self.courier = Courier(runner, image.identity)
        self._ram_besides_buffers: dict[str, int] = {}
        self._linked: Path | None = None
        self._roomy: Device | None = None
        with self._naming("the handshake"):
            self.courier.open()

    @property
    def operations(self) -> tuple[str, ...]:
        return self.courier.operations

    def call(
        self, name: str, *arguments: Argument, random: bytes | None = b"", keep_stack: bool = False
    ) -> Reply:
        """randombytes hands out `random` and then fails. With None it uses the chip's generator."""
        if name not in self.operations:
            if self.image.implementation.variant.is_drop_in:
                raise Skipped("a drop-in offers only the NIST functions")
            raise DeviceError(unknown("operation", name, self.operations))
        if len(arguments) > MAX_ARGUMENTS:
            raise ValueError(f"a call takes at most {MAX_ARGUMENTS} arguments")
        arena = Arena([random or None, *arguments])
        flags = Flag.SEND_STACK * keep_stack | Flag.USE_GENERATOR * (random is None)
        if self.image.platform.get("rehearses") == "yes":
            self._learn_need(name, arena, flags)
        self._refuse_if_known_not_to_fit(name, arena)
        try:
            answer = self._run(name, arena, flags)
        except StackOverflow:
            with suppress(StackOverflow):
                self._learn_need(name, arena, flags)
            self._refuse_if_known_not_to_fit(name, arena)
            raise
        except FirmwareFault as fault:
            if _OUT_OF_TIME.search(str(fault)):
                limit = f"The limit is {self.runner.setup.watchdog:,} cycles: see PQMCU_WATCHDOG"
                raise FirmwareFault(f"{fault}. {limit}") from fault.__cause__
            raise self._with_backtrace(fault, name, arena, flags) from fault.__cause__
        return Reply(
            answer.status,
            answer.length,
            answer.outputs,
            answer.channels[Channel.DATA],
            answer.channels[Channel.TRACE],
            answer.channels[Channel.STACK],
            len(random or b"") - answer.random_left,
            self._cost(answer),
        )

    def check_core(self) -> None:
        with self._naming("the handshake"):
            examination.check_core(self.courier, self.image.platform)

    def check_counter(self) -> None:
        """For whoever is about to measure. Calls that only compute need no counter."""
        with self._naming("the check of the counter"):
            examination.check_counter(self.courier, self.image.platform)

    def link_in(self, data: bytes) -> None:
        """Replaces the image by one that has `data` in flash, as the symbol linked_data."""
        folder = self.runner.cleanup.enter_context(tempfile.TemporaryDirectory("-pqmcu"))
        self._linked = Path(folder).resolve() / "linked_data.bin"
        self._linked.write_bytes(data)
        image = self.image
        linked = build(image.platform, image.implementation, image.options, self._linked)
        if linked.fingerprint != image.fingerprint:
            raise DeviceError(f"the sources of {image.implementation} changed during the run")
        self.runner.setup = replace(self.runner.setup, elf=linked.elf)
        self.courier.identity = linked.identity
        if self._roomy:
            self._roomy.link_in(data)
        with self._naming("the handshake"):
            self.courier.open()

    def _run(self, name: str, arena: Arena, flags: int) -> Answer:
        with self._naming(name):
            if len(arena) > self.courier.capacity:
                raise StackOverflow(
                    f"the buffers take {len(arena):,} bytes, "
                    f"and there is room for {self.courier.capacity:,}"
                )
            index = self.operations.index(name)
            with narration.of(self._where(name), str(self.image.implementation)) as on_text:
                return self.courier.call(Call(index, flags, arena, self.courier.identity, on_text))

    @contextmanager
    def _naming(self, what: str) -> Iterator[None]:
        try:
            yield
        except DeviceError as error:
            raise type(error)(f"{self._where(what)}: {error}") from error

    def _where(self, what: str) -> str:
        return f"{what} of {self.image.implementation} on {self.runner.name}"

    def _ram_bytes(self, answer: Answer) -> int | None:
        ram = self.image.platform.ram
        return ram - answer.stack_room + answer.stack if ram and answer.stack else None

    def _cost(self, answer: Answer) -> Cost:
        counts = self.image.platform.counts
        profile = self.runner.take_profile()
        counted = answer.hash_cycles if self.image.options.hashing else None
        return Cost(
            cycles=answer.count if counts == "cycles" else None,
            instructions=answer.count if counts == "instructions" else None,
            hash_cycles=hashing.cycles_of(profile, self.image) if profile else counted,
            stack_bytes=answer.stack or None,
            ram_bytes=self._ram_bytes(answer),
            profile=profile,
        )

    def _with_backtrace(
        self, fault: FirmwareFault, name: str, arena: Arena, flags: int
    ) -> FirmwareFault:
        setup = self.runner.setup
        if (tracing := setup.for_backtrace(fault)) is None:
            return fault
        self.runner.setup = tracing
        try:
            self._run(name, arena, flags)
        except FirmwareFault as again:
            return again
        finally:
            self.runner.setup = setup
        return fault

    def _learn_need(self, name: str, arena: Arena, flags: int) -> None:
        """Makes the call with more RAM. If that overflows too, the stack has run away."""
        image, roomy = self.image, self.image.platform.roomy
        if roomy is None or not image.implementation.variant.supports(roomy.core):
            return
        if self._roomy is None:
            twin = build(roomy, image.implementation, image.options)
            self._roomy = self.runner.cleanup.enter_context(connect(twin))
            if self._linked:
                self._roomy.link_in(self._linked.read_bytes())
        needed = self._roomy._ram_bytes(self._roomy._run(name, arena, flags))
        if needed is not None:
            larger_server = self._server_bytes - self._roomy._server_bytes
            self._ram_besides_buffers[name] = needed + larger_server - len(arena)
            return
        # An operation that only a check calls measures no stack. It gets the room that it has here.
        spare = self._roomy.courier.capacity - self.courier.capacity
        try:
            self._roomy._run(name, arena.padded(spare), flags)
        except StackOverflow:
            raise DoesNotFit(self._where(name), "RAM", None, image.platform.ram or 0) from None

    @property
    def _server_bytes(self) -> int:
        """With its mailbox, if it has one."""
        return (self.image.platform.ram or 0) - self.courier.capacity

    def _refuse_if_known_not_to_fit(self, name: str, arena: Arena) -> None:
        ram = self.image.platform.ram
        if ram and name in self._ram_besides_buffers:
            needed = self._ram_besides_buffers[name] + len(arena)
            if needed >= ram:  # with no paint left, an exact fit looks like an overflow
                raise DoesNotFit(self._where(name), "RAM", needed, ram)


@contextmanager
def connect(
    image: Image, port: str | None = None, profile: bool = False, arguments: Sequence[str] = ()
) -> Iterator[Device]:
    """Starts or flashes an image, and makes sure that it answers from the platform's core.

    `arguments` go to a simulator.
    """
    platform = image.platform
    watchdog = watchdog_cycles(platform, image.implementation.variant.is_drop_in)
    setup = Setup(platform, image.elf, port, profile, watchdog, tuple(arguments))
    with closing(for_platform(setup)) as runner:
        device = Device(image, runner)
        device.check_core()
        yield device
