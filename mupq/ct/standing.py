"""The one place that decides whether code is called constant-time, and in which words."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from mupq import platforms
from mupq.catalog import Variant
from mupq.measure.target import Target
from mupq.results.record import CT_CHECK, OK, Record
from mupq.results.store import Store

CHECKED = "checked"
CLAIMED = "claimed"
UNCHECKED = "unchecked"
UNSAFE = "no: unsafe for secret keys"
FIT_FOR_SECRETS = (CHECKED, CLAIMED)

METHOD = "secrets-2"
"""Count it up when the check finds more than it did. Clean verdicts of other methods lapse."""
_FIRST_METHOD = "secrets-1"
"""That of the verdicts which name none."""


class Verdicts:
    """What `pqmcu ct` has stored. A leak holds for every platform with the same core."""

    def __init__(self, stored: Iterable[Record]) -> None:
        verdicts = [record for record in stored if record.operation == CT_CHECK]
        self._by_key = {verdict.key: verdict for verdict in verdicts}
        self._leaks = defaultdict(list)
        for verdict in verdicts:
            if verdict.status != OK:
                self._leaks[_place(verdict)].append(verdict)

    @classmethod
    def on(cls, cores: Collection[str], store: Store) -> "Verdicts":
        """Reads only the files of the platforms with these cores."""
        names = [name for name in platforms.names() if platforms.core_of(name) in cores]
        return cls(record for name in names for record in store.load(name))

    def leak(self, target: Target) -> str | None:
        """What was found in this variant on this core, in any build."""
        leaks = self._leaks.get((target.platform.core, target.scheme, target.variant), ())
        found = (f"{x.detail} ({x.platform}, {x.build} build)" for x in leaks if not x.outdated)
        return "; ".join(found) or None

    def of_variant(self, variant: Variant, scheme: str, core: str) -> str:
        """In any build. Never "checked": that is said only of an image."""
        leaks = self._leaks.get((core, scheme, variant.name), ())
        return _decide([variant.constant_time(core)], leaks)

    def is_clean(self, measured: Sequence[Record]) -> bool:
        """Whether today's check has passed the one image that all these figures are of."""
        own = self._by_key.get(measured[0].verdict_key)
        return (
            own is not None
            and (own.status, own.method or _FIRST_METHOD) == (OK, METHOD)
            and {record.fingerprint for record in measured} == {own.fingerprint} != {None}
        )

    def coverage(self, measured: Record) -> float | None:
        own = self._by_key.get(measured.verdict_key)
        return own.coverage if own else None

    def of_figures(self, measured: Sequence[Record]) -> str:
        """Of one implementation in one build."""
        first, images = measured[0], {record.fingerprint for record in measured}
        is_clean = self.is_clean(measured)
        in_any_build = self._leaks.get(_place(first), ())
        leaks = [leak for leak in in_any_build if leak.build == first.build]
        claims = [record.constant_time for record in measured]
        return _decide(claims, [] if is_clean else leaks, images, is_clean)


def _place(record: Record) -> tuple[str, str, str]:
    return platforms.core_of(record.platform), record.scheme, record.variant


def _decide(
    claims: Sequence[bool | None],
    leaks: Sequence[Record],
    images: Collection[str | None] = (),
    is_clean: bool = False,
) -> str:
    if False in claims or any(not leak.outdated or leak.fingerprint in images for leak in leaks):
        return UNSAFE
    if is_clean:
        return CHECKED
    # Code that leaked and has changed since may be mended, but its claim is no longer believed.
    return UNCHECKED if leaks or None in claims else CLAIMED
