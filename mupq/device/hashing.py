"""The cycles that a call spent hashing: in functions named keccak* or shake*, and their callees."""

from mupq.device.runner import Window


def cycles(profile: tuple[Window, ...], prefix: str) -> int:
    return sum(
        stack["self"]
        for window in profile
        for stack in window["stacks"]
        if any(name.removeprefix(prefix).startswith(("keccak", "shake")) for name in stack["path"])
    )
