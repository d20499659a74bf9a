"""The cycles that a call spent hashing: in functions named keccak* or shake*, and their callees."""

from mupq.device.runner import Window


def cycles(profile: tuple[Window, ...], prefix: str, counted: bytes) -> int | None:
    """From a simulator's profile, or else as an instrumented image counted them."""
    if not profile:
        return int.from_bytes(counted, "little") if counted else None
    return sum(
        stack["self"]
        for window in profile
        for stack in window["stacks"]
        if any(name.removeprefix(prefix).startswith(("keccak", "shake")) for name in stack["path"])
    )
