"""How a check says what must hold, and the words for what does not."""

from mupq.base.errors import PqmcuError, Skipped


class WrongOutput(PqmcuError):
    """The code under test gave a wrong answer."""


def expect(condition: object, complaint: str) -> None:
    if not condition:
        raise WrongOutput(complaint)


def expect_equal(what: str, got: object, expected: object) -> None:
    """Raise WrongOutput with the first place where two values differ."""
    if got != expected:
        raise WrongOutput(f"{what}: {_difference(got, expected)}")


def expect_same_stack(what: str, first: bytes, second: bytes) -> None:
    """Of two calls that differ only in their secrets."""
    if not first:
        raise Skipped("this platform does not show its stack")
    depths = [
        depth
        for depth, (a, b) in enumerate(zip(reversed(first), reversed(second), strict=False))
        if a != b
    ]
    expect(
        not depths,
        f"{what} leaves {len(depths)} bytes on the stack that depend on secrets, as deep as "
        f"{max(depths, default=0)}; wipe them, or raise the option STACK_WIPE_BYTES",
    )


def _difference(got: object, expected: object) -> str:
    if not isinstance(got, bytes | tuple) or not isinstance(expected, bytes | tuple):
        return f"got {_brief(got)}, expected {_brief(expected)}"
    unit = "byte" if isinstance(expected, bytes) else "coefficient"
    for index, (ours, theirs) in enumerate(zip(got, expected, strict=False)):
        if ours != theirs and isinstance(theirs, int):
            return f"{unit} {index} is {ours!r}, expected {theirs}"
        if ours != theirs:
            return f"output {index + 1} of {len(expected)}: {_difference(ours, theirs)}"
    return f"got {len(got)} {unit}s, expected {len(expected)}"


def _brief(value: object) -> str:
    return f"{len(value)} bytes" if isinstance(value, bytes) else repr(value)
