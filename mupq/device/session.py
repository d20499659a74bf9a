"""A running image whose operations can be called."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass

from mupq import protocol
from mupq.build import Image, build
from mupq.device import hashing
from mupq.device.arena import Arena, Argument
from mupq.device.cost import Cost
from mupq.device.link import Link, unpack
from mupq.device.runner import LinkError, Runner, Setup, Silence, for_platform, watchdog_cycles
from mupq.device.transaction import Answer, Channel, transact
from mupq.errors import DeviceError, DoesNotFit, FirmwareFault, StackOverflow, unknown

MAX_ARGUMENTS = 7
TRIES = 5
"""How often one call is tried over a line that spoils frames."""
_NAME_BYTES = 24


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
        self.operations: tuple[str, ...] = ()
        self.recovered: list[str] = []
        """The faults of the line that trying again has overcome."""
        self._link = Link(runner)
        self._running = self._in_step = False
        self._capacity = 0
        self._ram_besides_buffers: dict[str, int] = {}
        self._persist("the handshake", None)

    def call(
        self, name: str, *arguments: Argument, random: bytes = b"", keep_stack: bool = False
    ) -> Reply:
        """`random` is what randombytes hands out, before it fails."""
        if name not in self.operations:
            raise DeviceError(unknown("operation", name, self.operations))
        if len(arguments) > MAX_ARGUMENTS:
            raise ValueError(f"a call takes at most {MAX_ARGUMENTS} arguments")
        arena = Arena([random or None, *arguments])
        self._refuse_if_known_not_to_fit(name, arena)
        try:
            answer = self._run(name, arena, keep_stack)
        except StackOverflow:
            self._learn_need(name, arena)
            self._refuse_if_known_not_to_fit(name, arena)
            raise
        return Reply(
            answer.status,
            answer.length,
            answer.outputs,
            answer.channels[Channel.DATA],
            answer.channels[Channel.TRACE],
            answer.channels[Channel.STACK],
            len(random) - answer.random_left,
            self._cost(answer),
        )

    def _run(self, name: str, arena: Arena, keep_stack: bool = False) -> Answer:
        if len(arena) > self._capacity:
            raise StackOverflow(
                f"{self._where(name)}: the buffers take {len(arena):,} bytes, "
                f"and there is room for {self._capacity:,}"
            )
        answer = self._persist(name, (self.operations.index(name), arena, keep_stack))
        assert answer is not None
        return answer

    def _persist(self, what: str, call: tuple[int, Arena, bool] | None) -> Answer | None:
        """Tries again after a fault of the line, and restarts after silence, both within bounds."""
        causes: list[str] = []
        restarts = 0
        while len(causes) < TRIES and restarts <= self.runner.restarts:
            try:
                self._get_in_step()
                self._in_step = False
                self.runner.take_profile()
                cycles = self.runner.setup.watchdog or 0
                answer = transact(self._link, *call, cycles) if call else None
            except FirmwareFault as fault:
                self._running = False
                raise type(fault)(f"{self._where(what)}: {fault}") from fault
            except LinkError as error:
                causes.append(str(error))
                if isinstance(error, Silence):
                    self._running = False
                    restarts += 1
            else:
                self._in_step = True
                self.recovered += causes
                return answer
        self._running = False
        raise DeviceError(f"{self._where(what)}: {'; then '.join(dict.fromkeys(causes))}")

    def _get_in_step(self) -> None:
        if not self._running:
            self._in_step = False
            self.runner.start()
            self._running = True
        if self._in_step:
            return
        reply = self._link.synchronise()
        version, identity, self._capacity = unpack("<BII", reply[:9])
        if (version, identity) != (protocol.VERSION, self.image.identity):
            raise Silence(
                f"a stale image is running: it says {identity:08x}, not {self.image.identity:08x}"
            )
        names = (reply[at : at + _NAME_BYTES] for at in range(9, len(reply), _NAME_BYTES))
        self.operations = tuple(name.rstrip(b"\0").decode(errors="replace") for name in names)

    def _where(self, what: str) -> str:
        return f"{self.image.implementation} on {self.runner.name}, in {what}"

    def _ram_bytes(self, answer: Answer) -> int | None:
        ram = self.image.platform.ram
        return ram - answer.stack_room + answer.stack if ram and answer.stack else None

    def _cost(self, answer: Answer) -> Cost:
        counts = self.image.platform.counts
        profile = self.runner.take_profile()
        return Cost(
            cycles=answer.count if counts == "cycles" else None,
            instructions=answer.count if counts == "instructions" else None,
            hash_cycles=hashing.cycles(
                profile, self.image.prefix, answer.channels[Channel.HASHING]
            ),
            stack_bytes=answer.stack or None,
            ram_bytes=self._ram_bytes(answer),
            profile=profile,
        )

    def _learn_need(self, name: str, arena: Arena) -> None:
        """Repeats the call with more RAM. If that overflows too, the stack has run away."""
        image = self.image
        if (roomy := image.platform.roomy) is None:
            return
        with connect(build(roomy, image.implementation, image.options)) as device:
            try:
                needed = device._ram_bytes(device._run(name, arena))
            except StackOverflow:
                return
        if needed is not None:
            self._ram_besides_buffers[name] = needed - len(arena)

    def _refuse_if_known_not_to_fit(self, name: str, arena: Arena) -> None:
        ram = self.image.platform.ram
        if ram and name in self._ram_besides_buffers:
            needed = self._ram_besides_buffers[name] + len(arena)
            if needed > ram:
                raise DoesNotFit(self._where(name) + ",", "RAM", needed, ram)


@contextmanager
def connect(
    image: Image, port: str | None = None, profile: bool = False, arguments: Sequence[str] = ()
) -> Iterator[Device]:
    """Starts or flashes an image, and makes sure that it answers. `arguments` go to a simulator."""
    platform = image.platform
    setup = Setup(platform, image.elf, port, profile, watchdog_cycles(platform), tuple(arguments))
    with closing(for_platform(setup)) as runner:
        yield Device(image, runner)
