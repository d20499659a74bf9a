"""Each Keccak-f, with the sponge on top of it, against hashlib."""

import hashlib
import random
from itertools import pairwise

import pytest

from tests.thumb import Library

SHAKE_BYTES = 208  # at least sizeof(shake)
FUNCTIONS = {
    "shake_128": (168, 0x1F),
    "shake_256": (136, 0x1F),
    "sha3_256": (136, 0x06),
    "sha3_512": (72, 0x06),
}


@pytest.fixture(
    scope="module",
    params=[
        *("portable", "armv7m", "armv7m armv7m-compact", "armv6m", "armv6m armv6m-in-place"),
        *("small", "small small-armv7m", "small small-armv6m"),
    ],
)
def library(request, tmp_path_factory):
    folders = ["common", *(f"common/keccak/{name}" for name in request.param.split())]
    core = "m0plus" if "armv6m" in request.param else "m3"
    return Library(tmp_path_factory.mktemp("keccak"), folders, core, ["STACK_WIPE_BYTES 64"])


def pieces(rng, length):
    return pairwise([0, *sorted(rng.choices(range(length + 1), k=rng.randrange(5))), length])


@pytest.mark.parametrize("name", FUNCTIONS)
def test_sponge_in_random_pieces(library, name):
    rate, domain = FUNCTIONS[name]
    rng = random.Random(name)
    for length in [0, 1, rate - 1, rate, rate + 1, 2 * rate, *rng.sample(range(600), 20)]:
        message = rng.randbytes(length)
        size = [rng.choice([rate, 2 * rate, rng.randrange(600)])] if "shake" in name else []
        expected = hashlib.new(name, message).digest(*size)

        sponge, output = bytearray(rng.randbytes(SHAKE_BYTES)), b""
        library.call("shake_init", sponge, rate)
        for start, end in pieces(rng, length):
            library.call("shake_absorb", sponge, message[start:end], end - start, misalign=end % 4)
        library.call("shake_finish_domain", sponge, domain)
        for start, end in pieces(rng, len(expected)):
            piece = bytearray(end - start)
            library.call("shake_squeeze", sponge, piece, len(piece), misalign=end % 4)
            output += piece
        assert output == expected


@pytest.mark.parametrize("name", ["shake_128", "shake_256"])
def test_streams(library, name):
    rate, rng = FUNCTIONS[name][0], random.Random(name)
    for length in range(8, rate, 8):
        seed, nonce = rng.randbytes(length), rng.getrandbits(16)
        sponge, out = bytearray(rng.randbytes(SHAKE_BYTES)), bytearray(200)
        library.call("shake_begin_stream", sponge, rate, seed, length, nonce, misalign=nonce % 4)
        library.call("shake_squeeze", sponge, out, len(out))
        assert out == hashlib.new(name, seed + nonce.to_bytes(2, "little")).digest(len(out))


def test_shake256_may_overwrite_its_input(library):
    buffer = bytearray(range(200))
    expected = hashlib.shake_256(buffer).digest(200)
    library.call("shake256", buffer, 200, buffer, 200)
    assert buffer == expected


def test_state_bytes_at_every_offset(library):
    rng = random.Random(1)
    state, model = bytearray(200), bytearray(200)
    for offset in range(201):
        for length in {min(n, 200 - offset) for n in (0, rng.randrange(1, 17), 200)}:
            data = rng.randbytes(length)
            library.call("keccak_xor_bytes", state, offset, data, length, misalign=length % 4)
            for index, byte in enumerate(data, offset):
                model[index] ^= byte
            out = bytearray(length)
            library.call("keccak_extract_bytes", bytes(state), offset, out, length, misalign=1)
            assert out == model[offset : offset + length]
