"""One implementation on one platform: the unit that is built, tested and measured."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from mupq import catalog, families, platforms
from mupq.build import Image, Options, build
from mupq.catalog import Implementation
from mupq.device import connect
from mupq.platforms import Platform
from mupq.suite import Suite, WrongOutput
from mupq.suite.drop_in import DropInSuite
from mupq.suite.unknown_scheme import NoReference, UnknownScheme

REFERENCE_PLATFORM = "host"
REFERENCE_VARIANT = "ref"


@dataclass(frozen=True)
class Target:
    platform: Platform
    implementation: Implementation
    options: Options = field(default_factory=Options)
    port: str | None = None

    @classmethod
    def named(
        cls, platform: str, scheme: str, variant: str, options: Options | None = None
    ) -> "Target":
        implementation = catalog.load().find(scheme, variant)
        return cls(platforms.load(platform), implementation, options or Options())

    def __str__(self) -> str:
        return str(self.implementation)

    @property
    def scheme(self) -> str:
        return self.implementation.scheme

    @property
    def variant(self) -> str:
        return self.implementation.variant.name

    @property
    def names(self) -> dict[str, str]:
        """How each object that --json prints begins."""
        return {"platform": self.platform.name, "scheme": self.scheme, "variant": self.variant}

    @property
    def suite(self) -> Suite[Any]:
        family = self.implementation.family
        if not family.has_reference:
            return UnknownScheme(family.kind, self.scheme)
        own = families.load(family.name)
        if self.implementation.variant.is_drop_in:
            return (own.drop_in_suite or DropInSuite)(own)
        return own

    @property
    def image(self) -> Image:
        """Built on first use, and then the same for as long as this object lives."""
        if "_image" not in self.__dict__:  # cached_property would let one thread build at a time
            self.__dict__["_image"] = build(self.platform, self.implementation, self.options)
        image: Image = self.__dict__["_image"]
        return image

    def reference(self) -> "Reference | NoReference":
        """What outputs are compared with: the code that the published vectors vouch for."""
        if not self.implementation.family.has_reference:
            return NoReference()
        return Reference.of(self.scheme)

    @contextmanager
    def open(self, profile: bool = False) -> Iterator[Any]:
        """Build, start the device, and yield the scheme's API on it."""
        with connect(self.image, port=self.port, profile=profile) as device:
            yield self.suite.attach(device)


@dataclass(frozen=True)
class Reference:
    """It shares core/ and common/ with every variant, so a fault there would agree with itself."""

    target: Target

    @classmethod
    def of(cls, scheme: str) -> "Reference":
        return cls(Target.named(REFERENCE_PLATFORM, scheme, REFERENCE_VARIANT))

    @contextmanager
    def open(self) -> Iterator[Any]:
        """Yields the API only if this very image has given its known answer, now or earlier."""
        target = self.target
        passed = target.image.elf.with_name(f"known-answer-{target.image.fingerprint}")
        with target.open() as api:
            if not passed.exists():
                try:
                    target.suite.check_alone(target.scheme, api)
                except WrongOutput as error:
                    raise WrongOutput(
                        f"ref on host is wrong itself, so it vouches for nothing: {error}. "
                        "Look at what changed in ref/, core/ or common/"
                    ) from error
                passed.touch()
            yield api
