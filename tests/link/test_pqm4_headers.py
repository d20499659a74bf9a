"""The hashes and ciphers that drop-ins are offered, against independent implementations."""

import ctypes
import hashlib
import subprocess

import pytest
from Crypto.Cipher import AES
from Crypto.Hash import cSHAKE128, cSHAKE256
from hypothesis import given, settings
from hypothesis import strategies as st

from mupq.base.paths import ROOT

messages = st.integers(0, 400).flatmap(lambda n: st.binary(min_size=n, max_size=n))
quick = settings(max_examples=25)


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pqm4")
    (folder / "config.h").write_text("#define PQMCU_PREFIX test_\n")
    folders = [
        ROOT / name for name in ("firmware/drop-in/pqm4", "common/keccak/portable", "common")
    ]
    sources = [path for each in folders for path in each.glob("*.c")]
    flags = [
        "-shared",
        "-fPIC",
        "-Wall",
        "-Wextra",
        "-Werror",
        *(f"-I{f}" for f in (folder, *folders)),
    ]
    subprocess.run(["gcc", *flags, *sources, "-o", folder / "lib.so"], check=True)
    library = ctypes.CDLL(str(folder / "lib.so"))

    def call_(name, *arguments):
        wide = (ctypes.c_size_t(a) if isinstance(a, int) else a for a in arguments)
        return getattr(library, name)(*wide)

    return call_


def room(length):
    return ctypes.create_string_buffer(length)


@pytest.mark.parametrize("name", ["sha224", "sha256", "sha384", "sha512"])
def test_sha2_at_every_length_around_its_blocks(call, name):
    block, size = hashlib.new(name).block_size, hashlib.new(name).digest_size
    for length in range(2 * block + 2):
        message, out, state = hashlib.shake_128(b"").digest(block + length), room(size), room(72)
        call(name, out, message[block:], length)
        assert out.raw == hashlib.new(name, message[block:]).digest()
        call(f"{name}_inc_init", state)
        call(f"{name}_inc_blocks", state, message, 1)
        call(f"{name}_inc_finalize", out, state, message[block:], length)
        assert out.raw == hashlib.new(name, message).digest()


@quick
@given(messages, messages, st.sampled_from([256, 384, 512]))
def test_sha3(call, first, second, bits):
    name, out, state = f"sha3_{bits}", room(bits // 8), room(208)
    call(name, out, first, len(first))
    assert out.raw == hashlib.new(name, first).digest()
    call(f"{name}_inc_init", state)
    for part in (first, second):
        call(f"{name}_inc_absorb", state, part, len(part))
    call(f"{name}_inc_finalize", out, state)
    assert out.raw == hashlib.new(name, first + second).digest()


@quick
@given(messages, st.sampled_from([128, 256]))
def test_shake(call, message, bits):
    name, length = f"shake{bits}", 2 * (200 - bits // 4)
    expected = hashlib.new(f"shake_{bits}", message).digest(length)
    whole, blocks, pieces, state = room(length), room(length), room(length), room(208)
    call(name, whole, length, message, len(message))
    call(f"{name}_absorb", state, message, len(message))
    call(f"{name}_squeezeblocks", blocks, 2, state)
    call(f"{name}_inc_init", state)
    call(f"{name}_inc_absorb", state, message, len(message))
    call(f"{name}_inc_finalize", state)
    call(f"{name}_inc_squeeze", pieces, length, state)
    assert whole.raw == blocks.raw == pieces.raw == expected


@quick
@given(messages, st.binary(max_size=31), st.sampled_from([(128, cSHAKE128), (256, cSHAKE256)]))
def test_cshake(call, message, custom, kind):
    bits, theirs = kind
    out = room(200)
    call(f"cshake{bits}", out, 200, b"", 0, custom, len(custom), message, len(message))
    assert out.raw == theirs.new(message, custom).read(200)
    call(f"cshake{bits}_simple", out, 200, 0x0102, message, len(message))
    assert out.raw == theirs.new(message, b"\x02\x01").read(200)


def test_the_permutation(call):
    state, out = room(200), room(168)
    call("KeccakF1600_StateXORBytes", state, b"\x1f", 0, 1)
    call("KeccakF1600_StateXORBytes", state, b"\x80", 167, 1)
    call("KeccakF1600_StatePermute", state)
    call("KeccakF1600_StateExtractBytes", state, out, 0, 168)
    assert out.raw == hashlib.shake_128(b"").digest(168)


@quick
@given(st.binary(min_size=64, max_size=64), st.sampled_from([128, 192, 256]), st.integers(1, 4200))
def test_aes(call, data, bits, length):
    key, nonce, keys = data[: bits // 8], data[-12:], room(240)
    blocks, stream = room(64), room(length)
    call(f"aes{bits}_ecb_keyexp", keys, key)
    call(f"aes{bits}_ecb", blocks, data, 4, keys)
    assert blocks.raw == AES.new(key, AES.MODE_ECB).encrypt(data)
    call(f"aes{bits}_ctr", stream, length, nonce, keys)
    assert stream.raw == AES.new(key, AES.MODE_CTR, nonce=nonce).encrypt(bytes(length))


def test_the_seed_expander(call):
    seed, state, first, second = bytes(range(32)), room(128), room(5), room(40)
    assert call("seedexpander_init", state, seed, b"abcdefgh", 2**32) == -1
    assert call("seedexpander_init", state, seed, b"abcdefgh", 46) == 0
    assert (call("seedexpander", state, first, 5), call("seedexpander", state, second, 40)) == (
        0,
        0,
    )
    stream = AES.new(seed, AES.MODE_CTR, nonce=b"abcdefgh\0\0\0\x2e").encrypt(bytes(45))
    assert first.raw + second.raw == stream
    assert call("seedexpander", state, first, 1) == -3


@pytest.mark.parametrize("bits", [128, 256])
def test_a_context_of_zeros_needs_no_start(call, bits):
    state, out = room(208), room(200)
    call(f"shake{bits}_inc_absorb", state, b"abc", 3)
    call(f"shake{bits}_inc_finalize", state)
    call(f"shake{bits}_inc_squeeze", out, 200, state)
    assert out.raw == hashlib.new(f"shake_{bits}", b"abc").digest(200)
    call(f"shake{bits}_inc_squeeze", out, 200, room(208))
    assert out.raw[:8] == (0xF1258F7940E1DDE7).to_bytes(8, "little")  # Keccak-f of zeros
