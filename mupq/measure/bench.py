"""Time a workload on a target. A figure exists only if every output behind it was right."""

import hashlib
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from mupq import __version__
from mupq.base.errors import DeviceError, DoesNotFit, FirmwareFault, PqmcuError
from mupq.build import flash_of_operations
from mupq.device import Cost, hashing, pricing, timing
from mupq.device.profile import Profile
from mupq.measure.target import Target
from mupq.measure.trials import Oracle, Plan, Trial, Trials
from mupq.platforms import Platform
from mupq.results.record import AS_RESET, DOES_NOT_FIT, FAILED, OK, Record, Summary
from mupq.results.store import ResultsError, Store
from mupq.suite import WrongOutput, kernels

NOT_ARITHMETIC = ("keccak", "shake", "sample_")


class Bench:
    """Carries out one plan on any number of targets, from any number of threads.

    Each new record goes to `store` as soon as it is there. Those in `known` that are still current
    are not measured again.
    """

    def __init__(
        self, plan: Plan, store: Store | None = None, known: Iterable[Record] = ()
    ) -> None:
        self.plan = plan
        self._oracle = Oracle(plan)
        self._store = store
        self._known = {record.key: record for record in known}

    def measure(self, target: Target) -> list[Record]:
        """A record for each operation, whatever becomes of it."""
        blank = blank_record(target, self.plan.workload)
        names = list(target.suite.operations) if self.plan.operations else ["kernels"]
        done: dict[str, Record] = {}
        try:
            blank = with_image(blank, target)
            trials = self._oracle.trials(target)
            used = (
                kernels.in_use(target.image, target.suite.kernel_functions)
                if self.plan.kernels
                else ()
            )
            names = [name for name in trials if name in (*target.suite.operations, *used)]
            if self._store:  # of kernels that an earlier version of the variant ran
                self._store.forget(
                    replace(blank, operation=n).key for n in trials if n not in names
                )
            wanted = [
                replace(blank, operation=n, method=method_of(target, trials[n])) for n in names
            ]
            done = {r.operation: self._known[r.key] for r in wanted if self._is_current(target, r)}
            done |= {r.operation: r for r in self._known.values() if _is_expansion_for(r, done)}
            flash = flash_of_operations(target.image, names) if self.plan.flash else {}
            done = {name: _with_flash(record, flash) for name, record in done.items()}
            for record in self._run(target, [r for r in wanted if r.operation not in done], trials):
                done[record.operation] = _with_flash(record, flash)
                self._save([done[record.operation]])
        except ResultsError:
            raise
        except PqmcuError as error:
            rest = [_spoilt(replace(blank, operation=n), error) for n in names if n not in done]
            self._save([record for record in rest if not record.is_kernel])
            # With every figure there, it was the image that times the hash that failed.
            return [*done.values(), *(rest or [_spoilt(replace(blank, operation="hash"), error)])]
        return [done[name] for name in dict.fromkeys([*names, *done]) if name in done]

    def _save(self, records: list[Record]) -> None:
        if self._store:
            self._store.save(records)

    def _lacks_hashing(self, target: Target, record: Record) -> bool:
        applies = record.status == OK and record.cycles is not None and not record.is_kernel
        if not (self.plan.hashing and applies and record.hash_cycles is None):
            return False
        if target.platform.can_profile:
            return record.functions is None
        return target.platform.source == "board" and hashing.timers_see_all(target.image)

    def _is_modelled(self, target: Target, record: Record) -> bool:
        return bool(target.platform.models) and (record.is_kernel or self.plan.model)

    def _is_current(self, target: Target, wanted: Record) -> bool:
        stored = self._known.get(wanted.key)
        return (
            stored is not None
            and provenance(stored) == provenance(wanted)
            and not self._lacks_hashing(target, stored)
            and not (self._is_modelled(target, stored) and stored.modelled is None)
        )

    def _run(self, target: Target, wanted: list[Record], trials: Trials) -> Iterator[Record]:
        if not wanted:
            return
        timed = []
        profile = self.plan.hashing and target.platform.can_profile
        if target.platform.models:
            profile = any(self._is_modelled(target, blank) for blank in wanted)
        with target.open(profile=profile) as api:
            api.device.check_counter()
            for blank in wanted:
                if blank.operation in (*target.suite.operations, *api.kernels):
                    timed.append(self._time(target, api, blank, trials[blank.operation]))
                    yield timed[-1]
                    expansions = list(_take_expansions(api, blank))
                    yield from expansions if timed[-1].status == OK else ()
        if unshared := [record for record in timed if self._lacks_hashing(target, record)]:
            # Timing the hash slows the code, so an image of its own does that and nothing else.
            with replace(target, options=replace(target.options, hashing=True)).open() as api:
                api.device.check_counter()
                for record in unshared:
                    again = self._time(target, api, record, trials[record.operation])
                    failed = again.status == FAILED
                    yield again if failed else replace(record, hash_cycles=again.hash_cycles)

    def _time(self, target: Target, api: Any, blank: Record, trials: Sequence[Trial]) -> Record:
        forms: set[str] = set()

        def run(trial: Trial) -> Cost:
            answer = trial.run(api)
            if 0 in (answer.cost.cycles, answer.cost.instructions):
                raise DeviceError(f"the counter has stopped: it gives 0 for {blank.operation}")
            forms.add(answer.form)
            return answer.cost

        calls: Iterable[Cost] = map(run, trials)
        if self._is_modelled(target, blank):
            calls = pricing.in_batches(calls, target.platform.models, target.image)
        costs, profile = [], Profile()
        try:
            for cost in calls:  # one call's profile can take a megabyte, so only their sum is kept
                profile.add(cost, target.image.prefix)
                costs.append(replace(cost, profile=()))
        except (DoesNotFit, FirmwareFault, WrongOutput) as error:
            return _spoilt(blank, error)

        def known(name: str) -> list[int]:
            return [value for cost in costs if (value := getattr(cost, name)) is not None]

        def summary(name: str) -> Summary | None:
            random = self.plan.iterations is not None
            return Summary.of(known(name), random) if known(name) else None

        record = replace(
            blank,
            cycles=summary("cycles"),
            instructions=summary("instructions"),
            modelled=pricing.means(costs),
            attempts=round(statistics.fmean(trial.attempts for trial in trials), 3) or None,
            stack_bytes=max(known("stack_bytes"), default=None),
            ram_bytes=max(known("ram_bytes"), default=None),
            form=max(forms) or None,
            checked=target.suite.checked(api, blank.operation),
        )
        hashed = summary("hash_cycles")
        if record.is_kernel or hashed is None or record.cycles is None:
            return record
        # A drop-in that seems not to hash may do so under a name that we do not know.
        unknown = hashed.mean == 0 and target.implementation.variant.is_drop_in
        record = replace(record, hash_cycles=None if unknown else hashed.mean)
        return _with_profile(record, target, profile)


def blank_record(target: Target, workload: str) -> Record:
    return Record(
        platform=target.platform.name,
        scheme=target.scheme,
        variant=target.variant,
        operation="",
        status=OK,
        source=target.platform.source,
        build=target.options.name,
        workload=workload,
        constant_time=target.implementation.variant.constant_time(target.platform.core),
        pqmcu=__version__,
        setup=_setup(target.platform),
    )


def _setup(platform: Platform) -> str | None:
    return (platform.get("board_hal") or AS_RESET) if platform.device == "gdb" else None


def with_image(record: Record, target: Target) -> Record:
    image = target.image
    return replace(
        record,
        static_bytes=image.sizes.static_bytes,
        data_bytes=image.sizes.data,
        code_bytes=image.sizes.code_bytes,
        toolchain=image.toolchain,
        flags=image.flags,
        fingerprint=image.fingerprint,
    )


def _with_flash(record: Record, flash: dict[str, int]) -> Record:
    return replace(record, flash_bytes=flash.get(record.operation) or record.flash_bytes)


def _with_profile(record: Record, target: Target, profile: Profile) -> Record:
    if not profile.total:
        return record
    arithmetic = profile.within(target.suite.arithmetic, but=NOT_ARITHMETIC)
    permutations = profile.within(("keccak_permute",), but=())
    return replace(
        record,
        permutation_cycles=round(permutations / profile.runs) or None,
        arithmetic_cycles=round(arithmetic / profile.runs) or None,
        functions={name: round(own / profile.runs) for name, own in profile.own().most_common()},
    )


def _take_expansions(api: Any, blank: Record) -> Iterator[Record]:
    """What it cost to prepare the last operation's key. Only that operation can show it right."""
    costs: dict[str, Cost] = getattr(api, "extra_costs", {})
    while costs:
        name, cost = costs.popitem()
        yield replace(
            blank,
            operation=name,
            cycles=Summary.of([cost.cycles]) if cost.cycles else None,
            stack_bytes=cost.stack_bytes,
            ram_bytes=cost.ram_bytes,
            output_bytes=cost.output_bytes,
            checked="ref",
        )


def _is_expansion_for(record: Record, current: dict[str, Record]) -> bool:
    return record.is_expansion and any(
        (record.key[:-1], provenance(record)) == (other.key[:-1], provenance(other))
        for other in current.values()
    )


def _spoilt(record: Record, error: PqmcuError) -> Record:
    record = replace(record, cycles=None, instructions=None, detail=str(error))
    if isinstance(error, DoesNotFit):
        return replace(
            record, status=DOES_NOT_FIT, needed_bytes=error.needed, needed_memory=error.memory
        )
    return replace(record, status=FAILED)


def provenance(record: Record) -> tuple[object, ...]:
    """Sizes, the compiler's name and the claim can all change under one fingerprint."""
    sizes = record.code_bytes, record.static_bytes, record.data_bytes
    return record.fingerprint, record.method, record.toolchain, record.constant_time, *sizes


def method_of(target: Target, trials: Sequence[Trial]) -> str:
    """Changes with whatever decides a figure besides the image: the inputs, and the timing."""
    digest = hashlib.sha256(timing.version(target.platform).encode())
    for trial in trials:
        digest.update(repr((trial.step.inputs, trial.expected)).encode())
    return digest.hexdigest()[:16]
