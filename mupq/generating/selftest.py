"""The known answers of a self-test, as common/selftest.h takes them."""

import hashlib
from collections.abc import Iterable, Mapping

DIGEST_BYTES = 16


def answers(scheme: str, macros: Mapping[str, int], values: Mapping[str, bytes]) -> str:
    """`scheme` is spelled as in PQMCU_SCHEME_NAME."""
    lines = [f"#ifdef PQMCU_SCHEME_{scheme}"]
    lines += (f"#define SELFTEST_{name} {number}" for name, number in macros.items())
    for name, value in values.items():
        digest = ", ".join(f"{byte:#04x}" for byte in hashlib.shake_256(value).digest(DIGEST_BYTES))
        lines += [f"static const IN_FLASH uint8_t selftest_{name}[] = {{", f"    {digest}}};"]
    return "\n".join([*lines, "#endif\n"])


def header(schemes: Iterable[str]) -> dict[str, str]:
    return {"selftest_answers.h": "\n".join(['#include "compiler.h"\n', *schemes])}
