"""The largest sums, changed ciphertexts, malformed keys, and what stays on the stack."""

from mupq.device import Out
from mupq.families.saber.api import SEED_BYTES, N, Q, Saber, pack
from mupq.suite import Session, expect_equal
from mupq.suite.kem import Calls, expect_refusal, expect_same_stacks, fresh_exchange, workload
from mupq.suite.keys import BAD_KEY


def check_extreme_products(session: Session[Saber]) -> None:
    """With constant operands, the sums run from nearly the least possible to the greatest."""
    l, eta = session.api.parameters.l, session.api.parameters.eta
    for a, s in ((-Q // 2, eta), (-Q // 2, -eta), (Q // 2 - 1, eta)):
        expected = tuple(l * a * s * (2 * k + 2 - N) % Q for k in range(N)) * l
        ours = session.api.kernel("matvec", (pack([a] * l * N), pack([s] * l * N))).value
        expect_equal(f"A s with A all {a} and s all {s}", ours, expected)


def check_implicit_rejection(session: Session[Saber]) -> None:
    """A coefficient that is off by one still decrypts, so only the comparison can notice."""
    api, sample = session.api, fresh_exchange(session)
    sk, ct = sample["sk"], sample["ct"]
    rounded_bytes = api.sizes.public_key - SEED_BYTES
    starts = range(0, rounded_bytes + 1, rounded_bytes // api.parameters.l)
    places = [*starts, rounded_bytes - 1, len(ct) - 1]
    for at in places if session.thorough else places[-4:]:
        workload.forgery(api, sk, ct, at).check(api)


def check_key_range(session: Session[Saber]) -> None:
    sample, p = fresh_exchange(session), session.api.parameters
    for at, value in ((0, p.eta + 1), (N - 1, -Q // 2), (N, Q // 2 - 1), (-1, -p.eta - 1)):
        s = [p.eta, -p.eta] * (p.l * N // 2)
        s[at] = value
        sk = pack(s) + sample["sk"][len(pack(s)) :]
        expect_refusal(session.api, BAD_KEY, "dec", Out(SEED_BYTES), sample["ct"], sk)


def check_stack_is_wiped(session: Session[Saber]) -> None:
    """Two calls that differ only in their secrets must leave the same stack behind."""
    api, draw = session.api, session.random.randbytes
    sample = fresh_exchange(session)
    pk, ct, public_part = sample["pk"], sample["ct"], sample["sk"][-len(sample["pk"]) - 64 : -32]

    def calls() -> Calls:
        sk = fresh_exchange(session)["sk"][: -len(public_part) - 32] + public_part + draw(32)
        return {
            "keypair": (api.key_buffers(), bytes(SEED_BYTES) + draw(2 * SEED_BYTES)),
            "enc": ((Out(len(ct)), Out(SEED_BYTES), pk), draw(SEED_BYTES)),
            "dec": ((Out(SEED_BYTES), ct, sk), b""),
        }

    expect_same_stacks(api, calls(), calls())
