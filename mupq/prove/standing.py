"""The stored verdicts of `pqmcu prove`, and what the tables say of them."""

import hashlib
from collections.abc import Iterable, Sequence

from mupq.build import Image
from mupq.catalog.variants import files_in
from mupq.prove import claims
from mupq.results.record import OK, Record

PROVED, NOT_PROVED, REFUTED = "proved", "not proved", "refuted"

METHOD = "proofs-1"
"""Count it up when more is demanded of a proof. Verdicts of other methods lapse."""


def method(image: Image) -> str:
    """With a hash of the claims and of the headers that they read, which no fingerprint covers."""
    digest = hashlib.sha256()
    for path in (path for folder in image.folders for path in files_in(folder)):
        if path.suffix == ".h" or path.name == claims.FILE:
            digest.update(path.read_bytes())
    return f"{METHOD} {digest.hexdigest()[:8]}"


class Proofs:
    def __init__(self, stored: Iterable[Record] = ()) -> None:
        self._by_image = {
            (record.scheme, record.variant, record.fingerprint): record
            for record in stored
            if (record.method or "").partition(" ")[0] == METHOD
        }

    def is_current(self, image: Image) -> bool:
        """Whether all is proved of this very machine code, and with today's claims."""
        implementation = image.implementation
        key = implementation.scheme, implementation.variant.name, image.fingerprint
        record = self._by_image.get(key)
        return record is not None and (record.status, record.method) == (OK, method(image))

    def of_image(self, scheme: str, variant: str, fingerprint: str | None) -> str | None:
        """None if `pqmcu prove` has not seen this very machine code."""
        record = self._by_image.get((scheme, variant, fingerprint))
        if record is None or record.status == OK:
            return PROVED if record else None
        return REFUTED if (record.detail or "").startswith(REFUTED) else NOT_PROVED

    def of_figures(self, measured: Sequence[Record]) -> str | None:
        """Of one implementation in one build, if all its figures are of one image."""
        images = {(record.scheme, record.variant, record.fingerprint) for record in measured}
        return self.of_image(*images.pop()) if len(images) == 1 else None
