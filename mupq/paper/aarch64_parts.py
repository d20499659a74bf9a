"""Measures parts of operations on AArch64. They are stored apart from the benchmarks."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from random import Random

from mupq.device import pricing
from mupq.device.profile import Profile
from mupq.families.dilithium import ablations
from mupq.measure.target import Target
from mupq.measure.trials import Oracle, Plan, Trials
from mupq.paper.lab import Lab, Measured
from mupq.paper.routines import stale
from mupq.results.record import REPRESENTATIVE, Record, Summary
from mupq.suite import expect_equal

PLATFORM = "sim-aarch64"
SCHEME = "dilithium2"
PARTS = {"expand_a": ("sample_uniform",), "ntt": ("ring_",), "all": ("",)}
"""How the names of the functions begin whose cycles, with their callees', make up each part."""


def shares(lab: Lab) -> Measured:
    """Of `ref`, with operations such as "sign expand_a". Only the simulator can tell them."""
    target = Target.named(PLATFORM, SCHEME, "ref")
    if lab.live:
        trials = Oracle(Plan()).trials(target)
        names = [f"{operation} {part}" for operation in trials for part in PARTS]
        if blank := stale(lab, target, REPRESENTATIVE, names, [*chain(*trials.values())]):
            lab.routines.save(list(_shares(target, replace(blank, checked="ref"), trials)))
    return Measured(target.platform, lab.routines.load(PLATFORM))


def stages(lab: Lab) -> Measured:
    """Of `neon-interleaved`, with operations such as "ntt merged"."""
    target = Target.named(lab.platform(PLATFORM).name, SCHEME, "neon-interleaved")
    names = [f"{kernel} {stage}" for kernel in ablations.KERNELS for stage in ablations.STAGES]
    if lab.live and (blank := stale(lab, target, REPRESENTATIVE, names)):
        lab.routines.save(list(_stages(target, replace(blank, checked="ref"))))
    return Measured(target.platform, lab.routines.load(target.platform.name))


def _shares(target: Target, blank: Record, trials: Trials) -> Iterator[Record]:
    prefix = target.image.prefix
    with target.open(profile=True) as api:
        for operation, each in trials.items():
            costs = [trial.run(api).cost for trial in each]
            profiles = {
                core: Profile.of(pricing.priced(costs, [core], target.image), prefix)
                for core in target.platform.models
            }
            for part, names in PARTS.items():
                cycles = {c: round(p.within(names, but=()) / p.runs) for c, p in profiles.items()}
                yield replace(blank, operation=f"{operation} {part}", modelled=cycles)


def _stages(target: Target, blank: Record) -> Iterator[Record]:
    models = target.platform.models
    with target.reference().open() as reference, target.open(profile=bool(models)) as api:
        inputs = reference.kernel_input("intt", Random(0))
        expected = reference.kernel("intt", inputs).value
        for stage in ablations.STAGES:
            for kernel in ablations.KERNELS:
                answer = ablations.run(api.device, stage, kernel, inputs)
                expect_equal(f"the product at stage '{stage}'", answer.value, expected)
                cost = answer.cost
                if models:
                    [cost] = pricing.priced([cost], models, target.image)
                yield replace(
                    blank,
                    operation=f"{kernel} {stage}",
                    cycles=Summary.of([cost.cycles]) if cost.cycles else None,
                    instructions=Summary.of([cost.instructions]) if cost.instructions else None,
                    modelled=cost.modelled,
                )
