import subprocess
from contextlib import closing

import pytest
from fake_board import FakeBoard

from mupq import build, platforms
from mupq.device.board import forget_ports


@pytest.fixture
def board(request, monkeypatch, tmp_path_factory):
    """A fake board, whose stand-ins are the flash tools on the PATH. Its parameter is the chip."""
    with closing(FakeBoard(getattr(request, "param", "stm32f207"))) as fake:
        monkeypatch.setenv("PATH", fake.search_path)
        # A terminal's number is reused at once, so its lock must be this test's own.
        locks = str(tmp_path_factory.mktemp("locks"))
        monkeypatch.setenv("TMPDIR", locks)
        monkeypatch.setattr("tempfile.tempdir", locks)
        yield fake
        forget_ports()


@pytest.fixture
def gdb_server():
    """Our simulator's, as a user would start it. `address` is where it listens."""
    command = [build.simulator(platforms.load("sim-m3")), "--chip", "stm32f207", "--gdb", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        server.address = server.stderr.readline().split()[-1]
        yield server
        server.kill()
