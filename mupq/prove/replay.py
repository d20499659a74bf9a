"""Calls one function of an image on the simulator, through the GDB server that is built into it."""

import socket
import struct
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from mupq import build
from mupq.base.errors import DeviceError, FirmwareFault
from mupq.prove.claims import Call, Unproven
from mupq.prove.program import Program

MOST_CYCLES = 20_000_000
CHUNK = 4096
"""Bytes of memory in one packet."""


@dataclass(frozen=True)
class Outcome:
    result: int
    """r0, unsigned."""
    memory: dict[int, bytes]
    """The operands of the call, afterwards."""
    permutations: int
    """How many of the call's states it took."""


class Replay:
    def __init__(self, program: Program, line: socket.socket) -> None:
        self._program, self._line = program, line
        self._return = program.address("main")
        self._ask(f"Z0,{self._return:x},2")
        self._go()  # through the start-up, which enables the FPU and copies code into RAM
        self._registers = bytes.fromhex(self._ask("g"))

    def run(self, call: Call) -> Outcome:
        """Raises FirmwareFault if the function crashes or never returns."""
        program = self._program
        sp = program.stack_top - 32
        words = [x % 2**32 for x in call.arguments]
        stacked = struct.pack(f"<{len(words[4:])}I", *words[4:])
        for address, data in {**call.memory, sp: stacked}.items():
            self.write(address, data)
        core = [*[*words, 0, 0, 0, 0][:4], *[0] * 9, sp, self._return | 1]
        registers = struct.pack("<16I", *core, program.address(call.function))
        self._ask(f"G{(registers + self._registers[64:]).hex()}")
        permutations = self._go_with(call.states)
        result = int.from_bytes(bytes.fromhex(self._ask("g")[:8]), "little")
        memory = {at: self.read(at, len(data)) for at, data in call.memory.items()}
        return Outcome(result, memory, permutations)

    def write(self, address: int, data: bytes) -> None:
        for at in range(0, len(data), CHUNK):
            piece = data[at : at + CHUNK]
            self._ask(f"M{address + at:x},{len(piece):x}:{piece.hex()}")

    def read(self, address: int, size: int) -> bytes:
        pieces = (f"m{address + at:x},{min(CHUNK, size - at):x}" for at in range(0, size, CHUNK))
        return bytes.fromhex("".join(map(self._ask, pieces)))

    def _go_with(self, states: tuple[bytes, ...]) -> int:
        if not states:
            self._go()
            return 0
        permute = self._program.address("keccak_permute")
        self._ask(f"Z0,{permute:x},2")
        try:
            for taken, state in enumerate((*states, b"")):
                self._go()
                registers = bytes.fromhex(self._ask("g"))
                r0, *_, lr, pc = struct.unpack_from("<16I", registers)
                if pc != permute:
                    return taken
                self.write(r0, state)
                self._ask(
                    f"G{(registers[:60] + struct.pack('<I', lr & ~1) + registers[64:]).hex()}"
                )
            raise FirmwareFault("it draws more blocks than the standard needs")
        finally:
            self._ask(f"z0,{permute:x},2")

    def _go(self) -> None:
        answer = self._ask("c")
        if answer.startswith("O"):
            self._answer()
            raise FirmwareFault(bytes.fromhex(answer[1:]).decode(errors="replace").strip())

    def _ask(self, request: str) -> str:
        self._line.sendall(f"${request}#{sum(request.encode()) % 256:02x}".encode())
        if (answer := self._answer()) == "E01":
            raise DeviceError(f"the simulator refused `{request[:20]}`")
        return answer

    def _answer(self) -> str:
        """A packet ends with # and two digits. What follows it stays in the socket."""
        packet = b""
        while b"#" not in packet[:-2]:
            waiting = self._line.recv(2 * CHUNK + 8, socket.MSG_PEEK)
            if not waiting:
                raise DeviceError("the simulator has stopped")
            end = (packet + waiting).find(b"#")
            packet += self._line.recv(len(waiting) if end < 0 else end + 3 - len(packet))
        return packet[packet.index(b"$") + 1 : -3].decode()


@contextmanager
def replay(program: Program) -> Iterator[Replay]:
    """Raises Unproven on a platform with no simulator."""
    platform = program.image.platform
    if not program.has_simulator:
        raise Unproven(f"{platform.name} has no simulator to try an input on")
    command = [str(build.simulator(platform)), *platform.get("simulator_arguments").split()]
    command += ["--watchdog", str(MOST_CYCLES), "--gdb", "0", str(program.image.elf)]
    silent = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=silent, stdout=silent, stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr
            said = process.stderr.readline().decode(errors="replace").strip()
            if not said.startswith("waiting for GDB"):
                raise DeviceError(f"the simulator did not start: {said}")
            with socket.create_connection(("127.0.0.1", int(said.rpartition(":")[2]))) as line:
                line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                yield Replay(program, line)
        finally:
            process.kill()
