"""Saber."""

from collections.abc import Sequence

from mupq.device import Device
from mupq.families.saber.api import KERNEL_FUNCTIONS, PARAMETERS, Saber
from mupq.suite import Case
from mupq.suite.kem import KemSuite, known_answers
from mupq.suite.vectorfile import VectorFile


class SaberSuite(KemSuite[Saber]):
    arithmetic = ("product_",)
    kernel_functions = KERNEL_FUNCTIONS

    def attach(self, device: Device) -> Saber:
        return Saber(device)

    def representative(self, scheme: str) -> Sequence[int]:
        """Nothing is rejected and tried again, so constant-time code takes the same for both."""
        return range(2)

    def cases(self, file: VectorFile) -> list[Case[Saber]]:
        """The lengths of the keys tell the scheme. The 90s forms share them, but not the title."""
        first, title = file.entries[0], file.title.lower()
        if file.format == "acvp" or "90s" in title:
            return []
        return [
            known_answers.case(entry, scheme, p.sizes)
            for scheme, p in PARAMETERS.items()
            if ("ct" in first or title in PARAMETERS) and known_answers.has_keys_of(first, p.sizes)
            for entry in file.entries
        ]


SUITE = SaberSuite()
