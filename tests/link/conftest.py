from contextlib import closing

import pytest
from fake_board import FakeBoard

from mupq.device.board import forget_ports


@pytest.fixture
def board(request, monkeypatch):
    """A fake board, whose stand-ins are the flash tools on the PATH. Its parameter is the chip."""
    with closing(FakeBoard(getattr(request, "param", "stm32f207"))) as fake:
        monkeypatch.setenv("PATH", fake.search_path)
        yield fake
        forget_ports()
