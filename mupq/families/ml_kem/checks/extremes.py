"""The ends of every range, and the rare paths of sampling. The model is the judge."""

from collections.abc import Iterator
from itertools import product
from random import Random

from mupq.families.ml_kem import kernels, model, samples
from mupq.families.ml_kem.api import MlKem
from mupq.families.ml_kem.kernels import to_memory
from mupq.families.ml_kem.parameters import ETA2, SEED_BYTES, N, Q
from mupq.suite import Session, expect_equal

LARGEST = 2**12 - 1
"""Nothing checks s, nor the t inside a decapsulation key."""


def _expect_kernel(session: Session[MlKem], name: str, what: str, *inputs: object) -> None:
    expected = tuple(kernels.expected(name, session.api.parameters, inputs))
    expect_equal(f"kernel {name} on {what}", session.api.kernel(name, inputs).value, expected)


def _patterns(random: Random, low: int, high: int) -> Iterator[tuple[str, list[int]]]:
    """Constant, and alternating at the distance of each layer's butterflies."""
    for x in (low, high):
        yield f"all {x}", [x] * N
    for bit in range(8):
        values = [high if n >> bit & 1 else low for n in range(N)]
        yield f"{low} and {high} in runs of {1 << bit}", values
    yield f"{low} and {high} at random", random.choices((low, high), k=N)


def _unit_vector(k: int) -> bytes:
    """The transform of 1, and then zeros."""
    return to_memory([1, 0] * (N // 2) + [0] * (k - 1) * N)


def check_extreme_transforms(session: Session[MlKem]) -> None:
    eta = session.api.parameters.eta1
    for low, high in ((-eta, eta), (0, Q - 1)):
        for what, values in _patterns(session.random, low, high):
            _expect_kernel(session, "ntt", what, to_memory(values))


def check_extreme_products(session: Session[MlKem]) -> None:
    """All k terms of a sum are the same, so that they add up."""
    p = session.api.parameters
    vectors = [
        ("a stored 4,095", [LARGEST] * N, False),
        ("a stored 1", [1, 0] * (N // 2), False),
        ("the transform of q - 1", [Q - 1] * N, True),
        ("the transform of -eta", [-p.eta1] * N, True),
    ]
    keys = [*_patterns(session.random, 0, LARGEST), *_patterns(session.random, Q // 2, Q // 2 + 1)]
    cases = list(product(keys, vectors))
    noise = to_memory([p.eta1] * N)
    for (a_name, a), (b_name, b, transform) in cases if session.thorough else cases[4::7]:
        inputs = model.encode(a, 12) * p.k, to_memory(b) * p.k, transform
        _expect_kernel(session, "encode", f"{a_name} times {b_name}", *inputs, noise)
        _expect_kernel(session, "intt", f"{a_name} times {b_name}", *inputs)


def check_rounding(session: Session[MlKem]) -> None:
    """Every value modulo q is compressed, and every field of u decompressed."""
    p, draw = session.api.parameters, session.random.randbytes
    one = _unit_vector(p.k)

    def giving(values: range, *added: model.Poly) -> tuple[bytes, bytes, bool]:
        """The product that makes those values, once the rest is added."""
        f = model.add(values, *([-x for x in each] for each in added))
        return model.encode(model.ntt(f), 12).ljust(p.vector_bytes, b"\0"), one, False

    for first in range(0, Q, N):
        values, what = range(first, first + N), f"the values from {first} up"
        seed, message, v = draw(SEED_BYTES), draw(SEED_BYTES), draw(p.dv * N // 8)
        noise, mu = model.noise(seed, p.k, ETA2), model.decompress(message, 1)
        minus_v = [-x for x in model.decompress(v, p.dv)]
        _expect_kernel(session, "compress-u", what, *giving(values, noise), seed)
        _expect_kernel(session, "compress-v", what, *giving(values, noise, mu), seed, message)
        _expect_kernel(session, "message", what, *giving(values, minus_v), v)
    for first in range(0, 2**p.du, N):
        fields = model.encode(range(first, first + N), p.du)
        _expect_kernel(session, "decompress", f"the fields from {first} up", fields)


def check_extreme_keys(session: Session[MlKem]) -> None:
    """The standard takes a coefficient of s modulo q, so one that is raised by q decrypts alike."""
    api, p, draw = session.api, session.api.parameters, session.random.randbytes
    pk, sk = model.keygen(p, draw(2 * SEED_BYTES))
    ct, key = model.encaps(p, pk, draw(SEED_BYTES))
    raised = (x + Q * (x + Q <= LARGEST) for x in model.decode(sk[: p.vector_bytes], 12))
    unreduced = model.encode(raised, 12) + sk[p.vector_bytes :]
    expect_equal("the key under an unreduced s", api.decaps(unreduced, ct).value, key)

    pk = model.encode([Q - 1] * p.k * N, 12) + draw(SEED_BYTES)
    coins = draw(SEED_BYTES)
    expected = model.encaps(p, pk, coins)
    expect_equal("encapsulation with t all q - 1", api.encaps(pk, coins).value, expected)

    sk = model.decapsulation_key(b"\xff" * p.vector_bytes, pk, draw(SEED_BYTES))
    ct = b"\xff" * len(ct)
    expect_equal("the key with every field full", api.decaps(sk, ct).value, model.decaps(p, sk, ct))


def check_fourth_block(session: Session[MlKem]) -> None:
    api, p, random = session.api, session.api.parameters, session.random
    entries = list(product(range(p.k), repeat=2))
    for i, j in entries if session.thorough else [random.choice(entries)]:
        seed = samples.seed_with_fourth_block(random, p, i, j)
        coins, what = random.randbytes(SEED_BYTES), f"with a fourth block for entry ({i}, {j})"
        pk, sk = model.keygen(p, seed)
        ct, key = model.encaps(p, pk, coins)
        expect_equal(f"the keys {what}", api.keygen(seed).value, (pk, sk))
        expect_equal(f"encapsulation {what}", api.encaps(pk, coins).value, (ct, key))
        expect_equal(f"decapsulation {what}", api.decaps(sk, ct).value, key)


def check_sampling_edges(session: Session[MlKem]) -> None:
    """Through encapsulation, since a flow may have a sampler of its own."""
    api, p = session.api, session.api.parameters
    for what, rho in samples.EDGES_OF_SAMPLING.items():
        pk, coins = bytes(p.vector_bytes) + rho, session.random.randbytes(SEED_BYTES)
        ours = api.encaps(pk, coins).value
        expect_equal(f"encapsulation where an entry {what}", ours, model.encaps(p, pk, coins))


def check_sampling_limits(session: Session[MlKem]) -> None:
    """The vector picks the first entry of the row."""
    one = _unit_vector(session.api.parameters.k)
    for limit, numbers in samples.LIMITS_OF_SAMPLING.items():
        for place, number in enumerate(numbers):
            rho = number.to_bytes(SEED_BYTES, "little")
            ours = session.api.kernel("row", (rho, one, False, 0, False)).value
            what = f"an entry with the candidate {limit} in place {place} of a group"
            expect_equal(what, ours, tuple(model.entry(rho, 0, 0)))
