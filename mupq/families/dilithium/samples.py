"""Keys and messages with chosen properties, found with the reference."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from mupq.families.dilithium import model
from mupq.families.dilithium.api import MU_BYTES, Dilithium
from mupq.families.dilithium.inputs import MESSAGE_BYTES, seed
from mupq.families.dilithium.parameters import N, Parameters
from mupq.suite import Session, WrongOutput

TRIES = 1000
T0_BYTES = N * model.D // 8
OK, BAD_SIGNATURE, BAD_CONTEXT, BAD_KEY, NO_RANDOM, SINK_STOPPED = range(0, -6, -1)
"""What the functions of api.h return."""
SOURCE_FAILED = -9
EXTREME_ROWS = {4: (2, 3), 6: (4, 6), 8: (4, 6)}
"""By k: how many extreme rows of t0 make about ten attempts likely, and about a hundred."""


@dataclass(frozen=True)
class Signed:
    pk: bytes
    sk: bytes
    message: bytes
    context: bytes
    signature: bytes
    """The deterministic one."""


def keys(session: Session[Dilithium]) -> tuple[bytes, bytes]:
    return session.reference.keygen(session.random.randbytes(32)).value


def quickly_tested_pair(reference: Dilithium) -> tuple[bytes, bytes]:
    """Keys whose pairwise test takes one attempt."""
    pairs = (reference.keygen(seed(number)).value for number in range(TRIES))
    return next(
        (pk, sk) for pk, sk in pairs if len(reference.sign_mu(sk, pk[:MU_BYTES]).attempts) == 1
    )


def signed(
    session: Session[Dilithium],
    length: int = MESSAGE_BYTES,
    context: bytes = b"",
    wanted: Callable[[Sequence[str]], bool] = lambda attempts: len(attempts) == 1,
    alter_key: Callable[[bytes], bytes] = bytes,
) -> Signed:
    """A signature whose attempts are as `wanted`. One attempt keeps slow targets quick."""
    for _ in range(TRIES):
        pk, sk = keys(session)
        sk, message = alter_key(sk), session.random.randbytes(length)
        result = session.reference.sign(sk, message, context)
        if result.status == OK and wanted(result.attempts):
            return Signed(pk, sk, message, context, result.value)
    raise WrongOutput(f"in {TRIES} tries the reference made no signature of the kind needed")


def small_bits(p: Parameters) -> int:
    return (2 * p.eta).bit_length()


def small_span(p: Parameters) -> slice:
    """Where s1 and s2 lie in a secret key."""
    end = p.secret_key_bytes - p.k * T0_BYTES
    return slice(end - (p.k + p.l) * N * small_bits(p) // 8, end)


def with_small(p: Parameters, sk: bytes, fields: Sequence[int]) -> bytes:
    span = small_span(p)
    return sk[: span.start] + model.pack(fields, small_bits(p)) + sk[span.stop :]


def with_extreme_t0(random: Random, sk: bytes, rows: int) -> bytes:
    """The last rows of t0 at the ends of its range: more hints, and more attempts rejected."""
    fields = (random.choice((0, 2**model.D - 1)) for _ in range(rows * N))
    return sk[: -rows * T0_BYTES] + model.pack(fields, model.D)
