"""Finds what is claimed of each kernel of a target, and gives the verdicts."""

import traceback
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from mupq import __version__
from mupq.base.errors import PqmcuError, UsageError
from mupq.base.paths import shown
from mupq.build import Image
from mupq.measure.target import Target
from mupq.platforms import cores
from mupq.prove import claims, lines
from mupq.prove.claims import Call, Claim, Refuted, Unproven
from mupq.prove.program import Program
from mupq.prove.standing import NOT_PROVED, PROVED, REFUTED, Proofs, method
from mupq.results.record import FAILED, OK, Record
from mupq.results.store import PROOF

THUMB_CORES = {"m0plus", "m3", "m4"}


@dataclass(frozen=True)
class Finding:
    """The verdict on one claim, or on a kernel that has none."""

    kernel: str
    verdict: str
    claim: str = ""
    reason: str = ""
    place: lines.Place | None = None
    failing: Call | None = None


@dataclass(frozen=True)
class Verdict:
    target: Target
    findings: Sequence[Finding] = ()
    glue: Sequence[str] = ()
    """The functions that are no kernels, and are only tested."""
    detail: str = ""
    """Why no proof was tried."""
    image: Image | None = None

    @property
    def word(self) -> str:
        words = {finding.verdict for finding in self.findings}
        return PROVED if words == {PROVED} else REFUTED if REFUTED in words else NOT_PROVED

    def record(self) -> Record | None:
        """What the tables keep. A check that did not run leaves nothing."""
        target, image = self.target, self.image
        if image is None:
            return None
        kernels = dict.fromkeys(each.kernel for each in self.findings if each.verdict == self.word)
        return Record(
            target.platform.name,
            target.scheme,
            target.variant,
            PROOF,
            OK if self.word == PROVED else FAILED,
            target.platform.source,
            build=target.options.name,
            detail=None if self.word == PROVED else f"{self.word}: {', '.join(kernels)}",
            toolchain=image.toolchain,
            flags=image.flags,
            fingerprint=image.fingerprint,
            method=method(image),
            pqmcu=__version__,
        )


def recall(target: Target, stored: Proofs) -> Verdict | None:
    """The stored verdict, if all was proved of this very image."""
    with suppress(PqmcuError):
        if stored.is_current(target.image):
            return Verdict(target, [Finding("all", PROVED, "as stored")], image=target.image)
    return None


def check(target: Target, only: Sequence[str] = ()) -> Verdict:
    """`only` has patterns for the kernels that are wanted, if not all are."""
    if obstacle := _obstacle(target):
        return Verdict(target, detail=obstacle)
    wanted = only or ["*"]
    try:
        program = Program(target.image)
        chosen, glue, unclaimed = survey(program)
        findings = [attempt(program, each) for each in chosen if _matches(each.kernel, wanted)]
    except UsageError:
        raise
    except PqmcuError as error:
        return Verdict(target, detail=str(error))
    for name in (name for name in unclaimed if _matches(name, wanted)):
        reason = f"no {claims.FILE} names this function of {shown(program.functions[name])}"
        findings.append(Finding(name, NOT_PROVED, reason=reason))
    if not findings:
        raise UsageError(f"{target} has no kernel called {' or '.join(wanted)}")
    return Verdict(target, findings, glue, image=target.image)


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _obstacle(target: Target) -> str | None:
    if not THUMB_CORES & set(cores.load(target.platform.core).lineage):
        return "the prover reads only the machine code of Cortex-M cores"
    if target.implementation.variant.is_drop_in:
        return "a drop-in has no claims"
    if target.options.lto:
        return "link-time optimisation merges kernels into their callers"
    return None


def survey(program: Program) -> tuple[list[Claim], list[str], list[str]]:
    """The claims to prove, the glue, and the functions that are left. Of several folders that
    speak of one function, its own counts, or else the first on the include path."""
    offered: defaultdict[str, dict[Path, list[Claim]]] = defaultdict(lambda: defaultdict(list))
    patterns = []
    for folder in claims.folders(program):
        with _blamed_on(folder / claims.FILE):
            defined = claims.read(folder)
            patterns += (glue := defined.get("GLUE", "").split())
            for name, source in program.functions.items():
                if source.parent == folder and _matches(name, glue):
                    offered[name][folder] = []
            for claim in defined.get("claims", lambda _: ())(program):
                offered[claim.kernel][folder].append(claim)
    chosen = [
        claim
        for name, by_folder in offered.items()
        if name in program.functions
        for claim in by_folder.get(program.functions[name].parent, next(iter(by_folder.values())))
    ]
    covered = {name for claim in chosen for name in (claim.kernel, *claim.covers)}
    others = sorted(program.functions.keys() - covered)
    glue = [name for name in others if _matches(name, patterns)]
    return chosen, glue, [name for name in others if name not in glue]


def attempt(program: Program, claim: Claim) -> Finding:
    try:
        claim.prove(program)
    except (Refuted, Unproven) as error:
        place = lines.place(program, error.pc) if error.pc in program.code else None
        if isinstance(error, Refuted):
            return Finding(claim.kernel, REFUTED, claim.says, str(error), place, error.failing)
        return Finding(claim.kernel, NOT_PROVED, claim.says, str(error), place)
    except Exception as error:  # a claim is the user's Python, and the other kernels still count
        frames = traceback.extract_tb(error.__traceback__)
        last = [each for each in frames if each.filename.endswith(claims.FILE)] or frames
        where = f"{shown(Path(last[-1].filename))}:{last[-1].lineno}"
        return Finding(claim.kernel, NOT_PROVED, claim.says, f"{where} raised {error!r}")
    return Finding(claim.kernel, PROVED, claim.says)


@contextmanager
def _blamed_on(file: Path) -> Iterator[None]:
    """A slip in a claims file gets a message, with its line."""
    try:
        yield
    except Unproven as error:
        raise PqmcuError(f"{shown(file)}: {error}") from error
    except PqmcuError:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        numbers = [each.lineno for each in frames if each.filename == str(file)]
        line = error.lineno if isinstance(error, SyntaxError) else next(reversed(numbers), 1)
        raise UsageError(f"{file}:{line}: {type(error).__name__}: {error}") from error
